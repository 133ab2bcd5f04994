"""Judge the article and the number of a noun."""

from colwordnet.checking.grammar import Grammar
from colwordnet.checking.records import Kind
from colwordnet.checking.repairs import Finding, Repairer, replacing
from colwordnet.checking.usage import MODIFIED, Frequencies, Usage
from colwordnet.checking.uses import OTHER, NounPhrase, Use, shape_of
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.lexicon.records import Edge

UNCOUNTABLE_CONFIDENCE, COUNTED_CONFIDENCE = 0.9, 0.7
MIN_USES = 12  # below this, that the counts lack a shape says nothing
FIXED = 0.85  # the share of a pair's uses from which its shape is fixed
STRAY = 0.05  # the share up to which uses are taken for noise, such as headlines
_FOR_MASS = {"many": "much", "few": "little", "fewer": "less", "several": "some", "these": "this", "those": "that"}


def _share(tally: Frequencies, shape: str) -> float:
    return tally.get(shape, 0) / (sum(tally.values()) or 1)


class ArticleJudge:
    def __init__(self, dictionary: Dictionary, grammar: Grammar, usage: Usage) -> None:
        self._grammar, self._usage, self._repairer = grammar, usage, Repairer(dictionary)

    def of_noun(self, phrase: NounPhrase) -> Finding | None:
        """An uncountable noun with "a", or in the plural."""
        noun = phrase.noun
        if noun.lemma not in self._grammar.never_counted:
            return None
        seldom, plural = noun.lemma in self._grammar.seldom_counted, noun.text.lower() != noun.lemma
        if plural and noun.lemma not in self._grammar.rare_plurals:
            repair = self._repairer.with_shape(phrase._replace(plural=True), None, False)
            if phrase.article and (mass := _FOR_MASS.get(phrase.article.lemma)):
                repair = repair._replace(edits=(*repair.edits, replacing(phrase.article, mass)))
            reason = f'"{noun.lemma.capitalize()}" is uncountable, so it has no plural.'
            return Finding("number", reason, UNCOUNTABLE_CONFIDENCE, [repair], noun.lemma)
        if phrase.determiner == "a" and not seldom:
            repairs = [self._repairer.with_shape(phrase, word, phrase.plural) for word in ("", "some")]
            reason = f'"{noun.lemma.capitalize()}" is uncountable, so it takes no "a" or "an".'
            return Finding("article", reason, UNCOUNTABLE_CONFIDENCE, repairs, noun.lemma)
        return None

    def of_pair(self, use: Use, edges: list[Edge]) -> Finding | None:
        """A verb and a noun with an article or a number that neither their edges nor the counts have."""
        noun, _, verb, preposition = use.pair
        phrase, shapes = use.phrase, {shape_of(e.wording.determiner, e.wording.plural): e for e in reversed(edges)}
        if not phrase or phrase.shape in shapes or phrase.determiner in (OTHER, "one's"):
            return None
        free = (MODIFIED, OTHER, shape_of(OTHER, True))
        seen = {shape: n for shape, n in self._usage.shapes(noun, verb, preposition).items() if shape not in free}
        heard = self._usage.shapes(noun, verb, preposition, heard=True)
        if _share(seen, phrase.shape) > STRAY or (_share(heard, phrase.shape) > 2 * STRAY and not preposition):
            return None
        fixed = [shape for shape in shapes if sum(seen.values()) >= MIN_USES and _share(seen, shape) >= FIXED]
        if (
            fixed
            and not phrase.modified
            and _share(seen, phrase.shape) <= STRAY / 2
            and self._is_telling(use, phrase, fixed[0])
        ):
            right = [shapes[fixed[0]]]
        elif self._lacks_article(use, phrase) or self._counts_a_mass(use, phrase):
            right = list(shapes.values())[::-1]
        else:
            return None
        right = [edge for edge in right if edge.wording.determiner in (("a",) if phrase.modified else ("", "a", "the"))]
        if not right:
            return None
        repairs = [
            self._repairer.with_shape(phrase, shape_of(each.determiner, each.plural).rstrip("+"), each.plural, edge)
            for edge in right
            for each in [edge.wording]
        ]
        if not phrase.shape and right[0].wording.determiner == "a":
            repairs.append(self._repairer.with_shape(phrase, "the", False, right[0]))
        kind: Kind = "number" if right[0].wording.plural != phrase.plural else "article"
        reason = f'The {kind} is wrong: people say "{right[0].pattern}".'
        return Finding(kind, reason, COUNTED_CONFIDENCE, repairs, noun, use)

    def _is_telling(self, use: Use, phrase: NounPhrase, fixed: str) -> bool:
        """Where the usual shape is "a", others are a matter of meaning, and so is "the" where it is a plural."""
        if not phrase.shape:
            return True
        return (fixed == "" and phrase.shape != "the+") or (
            fixed in ("the", "+") and phrase.shape == "a" and not use.complement
        )

    def _lacks_article(self, use: Use, phrase: NounPhrase) -> bool:
        shapes = self._usage.of(use.pair.base, "n").shapes
        countable = sum(shapes.values()) >= MIN_USES and _share(shapes, "") <= STRAY
        return not phrase.shape and not use.pair.preposition and countable

    def _counts_a_mass(self, use: Use, phrase: NounPhrase) -> bool:
        shapes = self._usage.of(use.pair.base, "n").shapes
        mass = sum(shapes.values()) >= 2 * MIN_USES and _share(shapes, "") >= 0.3 and _share(shapes, "a") <= STRAY / 2
        return phrase.shape == "a" and not phrase.modified and not use.complement and mass
