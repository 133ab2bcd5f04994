"""The likely parts of speech of a short phrase's words, with no parser."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import log

from colwordnet.checking.grammar import Grammar
from colwordnet.checking.phrases import split_phrase, word_spans
from colwordnet.checking.usage import Usage
from colwordnet.checking.uses import Term
from colwordnet.dictionary.cache import release_dictionary
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.lexicon.records import Word
from colwordnet.lexicon.spelling import normal_word

BEAM = 48
_RARE = -4.0  # the logarithm of the chance that a grammar word is a content word, or a participle an adjective
_START, _END = "start", "end"
# What it costs for one kind of word to follow another. Pairs that are not named cost nothing.
_COSTS: dict[str, dict[str, float]] = {
    _START: {"n": 1, "aux": 2, "modal": 1},
    "det": {"v": 9, "r": 1, "prep": 6, "modal": 9, "aux": 9, "be": 6, "pronoun": 6, "det": 2, _END: 6},
    "pronoun": {"n": 3, "a": 1},
    "modal": {"n": 6, "a": 6, "det": 8, "prep": 8, "pronoun": 3, "name": 6, _END: 4},
    "aux": {"n": 8, "a": 8, "det": 8, "prep": 8, "pronoun": 3, _END: 8},
    "prep": {"v": 3, "modal": 6, _END: 1},
    "be": {"n": 1},
    "a": {"v": 4, "det": 4, "pronoun": 4, "a": 1, "r": 2, "be": 3},
    "n": {"n": 1.5, "a": 2.5, "det": 3, "pronoun": 2, "v": 0.5, "r": 1},
    "v": {"v": 5, "be": 4, "modal": 1},
    "r": {"n": 4},
}
_ENDINGS = {"ly": "r", "ous": "a", "ful": "a", "ive": "a", "ic": "a", "al": "a", "ed": "va", "ing": "van"}
Option = tuple[float, int, Term]  # the logarithm of its chance, and the token at which it ends


class Tagger:
    def __init__(self, dictionary: Dictionary, grammar: Grammar, usage: Usage) -> None:
        self._dictionary, self._grammar, self._usage = dictionary, grammar, usage
        self._dictionaries = dict.fromkeys([dictionary, release_dictionary(dictionary.language)])  # for its words

    def taggings(self, phrase: str) -> list[tuple[float, list[Term]]]:
        """The likeliest ways to take the phrase, with the logarithms of their chances."""
        options = self._options(phrase)
        beams: list[list[tuple[float, list[Term]]]] = [[(0, [])], *([] for _ in options)]
        for start, choices in enumerate(options):
            for score, terms in nlargest(BEAM, beams[start]):
                for chance, end, term in choices:
                    cost = self._cost(terms, term.pos) + (end == len(options)) * self._cost([*terms, term], _END)
                    beams[end].append((score + chance - cost, [*terms, self._in_context(term, terms)]))
        return nlargest(BEAM, beams[-1])

    def _cost(self, terms: list[Term], pos: str) -> float:
        last = terms[-1].pos if terms else _START
        if [term.pos for term in terms[-2:]] == ["det", "a"] and pos not in ("n", "a", "other"):
            return _COSTS["det"][_END]
        if (last, pos) == ("n", "a") and self._grammar.is_romance:
            return 0
        return _COSTS.get(last, {}).get(pos, 0)

    def _in_context(self, term: Term, earlier: list[Term]) -> Term:
        """After "be" or "have", a form such as "made" or "put" is the participle."""
        helper = next((each.pos for each in reversed(earlier) if each.pos != "r"), "")
        participle = term.pos == "v" and helper in ("be", "aux") and not term.tag and not term.text.endswith("s")
        return term._replace(tag="VBN") if participle else term

    def _options(self, phrase: str) -> list[list[Option]]:
        matches = split_phrase(phrase)
        tokens = [normal_word(match[0]) for match in matches]
        words: list[dict[tuple[int, Word], float]] = [{} for _ in tokens]
        spans = (span for each in self._dictionaries for span in word_spans(each, tokens))
        for start, end, word in {(*span[:2], span.word.lemma.lower(), span.word.pos): span for span in spans}.values():
            if end - start == 1 or not word.lemma.isalpha():  # "a part" is not "apart"
                words[start][end, word] = self._frequency(word)

        def term(start: int, end: int, lemma: str, pos: str, tag: str = "") -> Term:
            first, last = matches[start].start(), matches[end - 1].end()
            return Term(first, last, phrase[first:last], lemma.lower(), pos, tag)

        options: list[list[Option]] = []
        for start, token in enumerate(tokens):
            roles = list(self._roles(token))
            found = [(0.0, start + 1, term(start, start + 1, token, role)) for role in roles]
            alone = sum(count for (end, _), count in words[start].items() if end == start + 1)
            for (end, word), count in words[start].items():
                text = " ".join(tokens[start:end])
                chance = log(count / alone) if end == start + 1 else -1
                if end == start + 1 and set(roles) - {"aux", "modal"}:
                    chance += _RARE
                found.append((chance, end, term(start, end, word.lemma, word.pos, _tag(word, text))))
                if word.pos == "v" and any(form == text and "participle" in has for form, has in word.forms):
                    found.append((chance + _RARE / 2, end, term(start, end, text, "a")))
            if token in self._grammar.amounts and tokens[start + 1 : start + 2] == ["of"]:
                found.append((2, start + 2, term(start, start + 2, f"{token} of", "det")))
            if singular := self._grammar.false_plurals.get(token):
                found.append((0, start + 1, term(start, start + 1, singular, "n", "NNS")))
            if not any(end == start + 1 for _, end, _ in found):
                guesses = self._guessed_parts(token)
                found += [(-place, start + 1, term(start, start + 1, token, pos)) for place, pos in enumerate(guesses)]
            options.append(found)
        return options

    def _guessed_parts(self, token: str) -> Sequence[str]:
        """Of a word that no dictionary has, the likeliest first."""
        counted = {pos: total for pos in "navr" if (total := self._usage.of(token, pos).total)}
        by_ending = (parts for ending, parts in _ENDINGS.items() if token.endswith(ending))
        return sorted(counted, key=lambda pos: -counted[pos]) or next(by_ending, "nav")

    def _frequency(self, word: Word) -> float:
        return 1 + self._usage.of(word.lemma.lower(), word.pos).total + self._dictionary.commonness(word)

    def _roles(self, token: str) -> Iterator[str]:
        grammar = self._grammar
        roles = {
            "be": token in grammar.copulas,
            "aux": token in grammar.auxiliaries,
            "modal": token in grammar.modals,
            "prep": token in grammar.language.prepositions or token in grammar.particles,
            "pronoun": token in grammar.pronouns or token in grammar.subjects,
            "r": token in grammar.degrees,
            "other": token in grammar.others,
            "name": token in grammar.names,
        }
        possessive = token.endswith("'s") and not any(roles.values())
        roles["det"] = token in grammar.determiners or possessive or token[0].isdigit()
        return (role for role, has in roles.items() if has)


def _tag(word: Word, text: str) -> str:
    """A past tense is told from a participle later."""
    if word.pos == "n" and text != word.lemma.lower():
        return "NNS" if any(form.lower() == text for form, _ in word.forms) else ""
    return "VBG" if (text, "present participle") in word.forms else ""
