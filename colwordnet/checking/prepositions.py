"""Judge the preposition that goes with a word, or with a pair."""

from collections.abc import Iterable
from functools import lru_cache

from colwordnet.checking.grammar import Grammar, PrepositionRule
from colwordnet.checking.repairs import Finding, Repair, Repairer, replacing, with_preposition
from colwordnet.checking.usage import Usage, WordUsage
from colwordnet.checking.uses import OTHER, Link, Term, Use
from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.lexicon.categories import SALIENT
from colwordnet.lexicon.records import Edge

LISTED_CONFIDENCE, COUNTED_CONFIDENCE = 0.9, 0.7
PLACES = ("in", "on", "at")
CONFUSED = frozenset(("of", "on", "in", "to", "for", "with", "at", "about", "from"))
MIN_WORD_USES, MIN_PAIR_USES = 25, 8  # below these, that the counts lack a preposition says nothing
GOVERNED = 0.3  # the share of a word's uses from which a preposition is the word's own
STRAY = 0.005  # the share up to which uses are taken for noise


def _share(usage: WordUsage, preposition: str) -> float:
    """Of the word's uses that the preposition follows, by whichever source has more."""
    heard = usage.heard_after.get(preposition, 0) / max(sum(usage.heard_after.values()), 1)
    return max(usage.after.get(preposition, 0) / max(usage.total, 1), heard / 2)


def _named(prepositions: Iterable[str]) -> str:
    return " or ".join(f'"{word}"' if word else "no preposition" for word in prepositions)


class PrepositionJudge:
    def __init__(self, dictionary: Dictionary, grammar: Grammar, usage: Usage) -> None:
        self._dictionary, self._grammar, self._usage = dictionary, grammar, usage
        self._repairer = Repairer(dictionary)
        self._governed = lru_cache(REMEMBERED_WORDS)(self._governed_by)

    def patterns(self, lemma: str, pos: str, position: str) -> dict[str, str]:
        """The dictionary's patterns of a word, by their prepositions."""
        found = (each for sense in self._dictionary.senses(lemma, pos) for each in sense.prepositions)
        return {each.preposition: each.pattern for each in found if each.position == position}

    def of_link(self, link: Link) -> Finding | None:
        head, used = link.head, link.word
        for rule in self._grammar.preposition_rules.get((head.lemma, head.pos, link.place), ()):
            if used in rule.wrong and self._applies(rule, link):
                return self._finding(link, rule.right, listed=True)
        if link.place == "before":
            return self._of_place(link)
        if link.place != "after" or used not in CONFUSED or self._is_adjunct(used, link.object):
            return None
        usage = self._usage.of(head.lemma, head.pos)
        if head.pos == "n" or usage.total < MIN_WORD_USES or _share(usage, used) > STRAY:
            return None
        right = self._governed(head.lemma, head.pos)
        if not right or used in self.patterns(head.lemma, head.pos, "after"):
            return None
        return self._finding(link, right, listed=False)

    def _of_place(self, link: Link) -> Finding | None:
        """A noun that has one of "in", "on" and "at" often, and never this one: "in the beach"."""
        noun, used = link.head, link.word
        if used not in PLACES or noun.pos != "n" or noun.tag == "NNS" or link.qualified or link.between != "the":
            return None
        if link.object and link.object.pos != "v":  # after a noun, it may belong to a word further back
            return None
        before = self._usage.of(noun.lemma, "n").before
        counts = {word: before.get(word, 0) for word in PLACES}
        right = [word for word in sorted(PLACES, key=lambda word: -counts[word]) if counts[word] >= MIN_WORD_USES]
        if not right or counts[used] > 4 * STRAY * counts[right[0]] or self._is_governed(link):
            return None
        return self._finding(link, right, listed=False) if counts[right[0]] >= GOVERNED * sum(before.values()) else None

    def _is_governed(self, link: Link) -> bool:
        """Whether the word before the preposition may be what calls for it."""
        if (word := link.object) is None:
            return False
        usage = self._usage.of(word.lemma, word.pos)
        often = usage.after.get(link.word, 0) > GOVERNED / 3 * usage.total
        return often or link.word in self.patterns(word.lemma, word.pos, "after")

    def of_pair(self, use: Use, edges: list[Edge]) -> Finding | None:
        """A listed verb and noun with a preposition that none of their edges has: "fall on love"."""
        noun, _, verb, used = use.pair
        edge = next((edge for edge in edges if edge.wording.preposition and not edge.wording.passive), None)
        if not edge or edge.salience < SALIENT / 2 or (used and used not in CONFUSED):
            return None
        right_uses = self._together(use, edge.wording.preposition)
        if self._is_adjunct(used, use.base) or self._together(use, used) >= 4 * STRAY * right_uses:
            return None
        of_verb, of_noun = self._usage.of(verb, "v"), self._usage.of(noun, "n")
        verb_refuses = of_verb.total >= MIN_WORD_USES and _share(of_verb, used) <= 4 * STRAY and not use.other_object
        shape = use.phrase.shape if use.phrase and not use.phrase.modified else None
        least = max(2 * MIN_PAIR_USES, 4 * STRAY * of_noun.total) if used else MIN_PAIR_USES
        fixed = right_uses >= least and bool(used or not use.other_object)
        if not (verb_refuses and right_uses >= 1) and not (
            fixed and shape in self._usage.shapes(noun, verb, edge.wording.preposition)
        ):
            return None
        repair = self._repairer.with_collocate(use, edge)
        reason = f'With "{noun}", "{verb}" takes {_named([edge.wording.preposition])}: "{edge.pattern}".'
        return repair and Finding("preposition", reason, COUNTED_CONFIDENCE, [repair], noun, use)

    def of_complement(self, use: Use, edges: list[Edge]) -> Finding | None:
        """The preposition after a listed pair: "pay attention on"."""
        noun, _, verb, _ = use.pair
        if not use.complement or (used := use.complement.lemma) not in CONFUSED:
            return None
        link = Link(use.base, "after", use.complement, use.complement_object)
        rules = self._grammar.preposition_rules.get((f"{verb} {noun}", "v", "after"), ())
        listed = next((rule.right[0] for rule in rules if used in rule.wrong and self._applies(rule, link)), "")
        if not (right := listed or self._counted_complement(use, used, edges)):
            return None
        edge = max(edges, key=lambda edge: edge.wording.complement == right)
        reason = f'"{edge.pattern.removesuffix(f" {right}").capitalize()}" takes "{right}", not "{used}".'
        repair = Repair((replacing(use.complement, right),), edge)
        confidence = LISTED_CONFIDENCE if listed else COUNTED_CONFIDENCE
        return Finding("preposition", reason, confidence, [repair], noun, use, bool(listed))

    def _counted_complement(self, use: Use, used: str, edges: list[Edge]) -> str:
        """The preposition that the pair's edge has and most of its uses have, if the noun all but never has this."""
        noun, _, verb, preposition = use.pair
        if use.phrase and use.phrase.determiner == OTHER:
            return ""
        counts, of_noun = self._usage.complements(noun, verb), self._usage.of(noun, "n")
        right, allowed = max(counts, key=counts.__getitem__, default=""), {edge.wording.complement for edge in edges}
        if right not in allowed or used in allowed or used in counts or self._is_adjunct(used, use.complement_object):
            return ""
        usual = counts.get(right, 0) >= max(MIN_PAIR_USES, self._usage.together(noun, verb, preposition) / 2)
        return right if usual and of_noun.after.get(used, 0) <= 2 * STRAY * of_noun.total else ""

    def _together(self, use: Use, preposition: str) -> float:
        noun, _, verb, _ = use.pair
        return sum(self._usage.together(noun, verb, preposition, heard=heard) for heard in (False, True))

    def _governed_by(self, lemma: str, pos: str) -> list[str]:
        """The prepositions that a word seldom goes without. Where the dictionary is silent, it takes more."""
        usage, listed = self._usage.of(lemma, pos), self.patterns(lemma, pos, "after")
        shares = {word: count / usage.total for word, count in usage.after.items() if word in CONFUSED}
        own = sorted((word for word in shares if shares[word] >= GOVERNED / 3), key=lambda word: -shares[word])
        return own if own and shares[own[0]] >= (GOVERNED if own[0] in listed else 2 * GOVERNED) else []

    def _is_adjunct(self, preposition: str, noun: Term | None) -> bool:
        return noun is not None and (noun.lemma in self._grammar.adjuncts.get(preposition, ()) or not noun.pos)

    def _applies(self, rule: PrepositionRule, link: Link) -> bool:
        other = link.object
        if link.place == "before":
            plain = link.head.tag not in ("NNS", "NNPS") and not link.qualified
            return plain and (link.between or "-") in rule.only and not self._is_governed(link)
        if other is None:
            return not rule.only and bool(link.preposition)
        marks = {other.lemma, other.text.lower(), "-ing" * (other.tag == "VBG"), "-name" * (other.pos == "name")}
        marks.add(f"{link.between or '-'} {other.lemma}")
        if link.head.tag == "JJS":
            return False
        if rule.only:
            return not marks.isdisjoint(rule.only) and not (other.pos == "name" and self._is_adjunct(link.word, other))
        return marks.isdisjoint(rule.unless) and not self._is_adjunct(link.word, other)

    def _suiting(self, prepositions: list[str], head: Term, noun: Term) -> list[str]:
        if listed := self._dictionary.pair_edges(noun.lemma, "verb-noun", head.lemma):
            listed_words = {edge.wording.preposition for edge in listed}
            prepositions = [word for word in prepositions if word in listed_words] or prepositions
        before = self._usage.of(noun.lemma, "n").before if set(prepositions) <= {"at", "in", "on"} else {}
        return sorted(prepositions, key=lambda word: -before.get(word, 0))

    def _finding(self, link: Link, right: Iterable[str], *, listed: bool) -> Finding:
        head, words = link.head, list(right)
        if link.place != "before" and link.object and len(words) > 1:  # "arrive at the station", but "in the city"
            words = self._suiting(words, head, link.object)
        if link.place == "before":
            phrase = " ".join(filter(None, [words[0], link.between, head.text]))
            reason = f'People say "{phrase}", not "{link.word}".'
        else:
            used = f', not "{link.word}"' if link.word and words[0] else ""
            reason = f'Here "{head.lemma}" takes {_named(words)}{used}.'
        repairs = [Repair((with_preposition(head, link.preposition, word),)) for word in words]
        confidence = LISTED_CONFIDENCE if listed else COUNTED_CONFIDENCE
        return Finding("preposition", reason, confidence, repairs, head.lemma, listed=listed)
