"""Read the pairs of a parse as the dictionary would have them, where it has them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from spacy.attrs import LEMMA, LOWER
from spacy.strings import StringStore
from spacy.symbols import NOUN, VERB
from spacy.tokens import Doc, Token

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.lexicon.spelling import folded
from colwordnet.model.pairs import WordPair
from colwordnet.text.annotation import Span
from colwordnet.text.candidates import Candidate, doubtful_candidates, extent, find_candidates, is_reflexive, lemma

_PHRASE_AS_MODIFIER = {NOUN: ("a", "adjective-noun"), VERB: ("r", "adverb-verb")}  # by what it hangs on


class Phrase(NamedTuple):
    """A dictionary word that takes up several tokens, such as "point of view"."""

    lemma: str
    pos: str
    tokens: range


class Match(NamedTuple):
    base: Token
    collocate: Token
    pair: WordPair
    base_phrase: Phrase | None = None
    collocate_phrase: Phrase | None = None

    @property
    def side(self) -> str:
        """Where the collocate stands, if that makes another pair: a race horse is no horse race."""
        if self.pair.construction != "noun-noun":
            return ""
        return "before" if self.collocate.i < self.base.i else "after"

    @property
    def spans(self) -> tuple[Span, Span]:
        return _span(self.base, self.base_phrase), _span(self.collocate, self.collocate_phrase)


class Matcher:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._language = dictionary, load_language(dictionary.language)
        self.edges = lru_cache(REMEMBERED_WORDS)(self._edges)
        self._lemmas = lru_cache(REMEMBERED_WORDS)(self._find_lemmas)
        self._partners, self._lemma_of = lru_cache(REMEMBERED_WORDS)(self._find_partners), cache(lemma_of)
        self._has_reflexives = "reflexive_pronouns" in self._language.settings
        self._spellings = lru_cache(REMEMBERED_WORDS)(_folded_spellings)
        self._phrases: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by folded spelling
        self._openings: set[str] = set()  # their first words, folded
        for phrase, pos in sorted(dictionary.phrases):
            if pos != "v":  # a verb's parts may stand apart, so the parse finds them
                words = [folded(word) for word in re.findall("[^ '-]+", phrase)]
                self._phrases["".join(words)].append((phrase, pos))
                self._openings.update("".join(words[:length]) for length in range(1, len(words)))

    def matches(self, doc: Doc) -> list[Match]:
        """Each pair in the first reading that the dictionary lists, or else as the parser has it."""
        phrases = self._phrases_in(doc)
        listed = [(each, self._listed(each, phrases)) for each in find_candidates(doc)]
        found = [match or self._as_parsed(each) for each, match in listed]
        taken = {(each.base.i, each.collocate.i) for each, match in listed if match}
        doubtful = (each for each in doubtful_candidates(doc) if (each.base.i, each.collocate.i) not in taken)
        others = [*filter(None, (self._listed(each, phrases) for each in doubtful))]
        others += [match for match in _modifying_phrases(doc, phrases) if self.edges(match.pair, "")]
        return list({(each.base.i, each.collocate.i): each for each in (*found, *others)}.values())

    def _edges(self, pair: WordPair, side: str) -> list[Edge]:
        """The pair's edges that have its preposition and its order."""
        return [
            edge
            for edge in self._dictionary.pair_edges(*pair[:3])
            if edge.wording.preposition == pair.preposition
            and side in ("", self._language.position(edge.construction, edge.wording))
        ]

    def _as_parsed(self, candidate: Candidate) -> Match:
        """With the dictionary's lemma, where it does not know the parser's."""
        base, collocate, pair = candidate
        kind = CONSTRUCTIONS[pair.construction]
        bases = self._lemmas(pair.base, base.lower_, kind.base) or [pair.base]
        collocates = self._lemmas(pair.collocate, collocate.lower_, kind.collocate) or [pair.collocate]
        return Match(base, collocate, WordPair(bases[0], kind.name, collocates[0], pair.preposition))

    def _listed(self, candidate: Candidate, phrases: dict[int, list[Phrase]]) -> Match | None:
        base, collocate, pair = candidate
        readings = [(CONSTRUCTIONS[name], word, between) for name, word, between in self._readings(candidate)]
        for pos in dict.fromkeys([kind.base for kind, _, _ in readings]):
            for word, phrase in self._words(base, pair.base, pos, phrases, collocate):
                partners = self._partners(word, pos)
                for kind, typed, preposition in readings:
                    for other, other_phrase in self._words(collocate, typed, kind.collocate, phrases, base):
                        if other in partners and kind.base == pos:
                            reading = WordPair(word, kind.name, other, preposition)
                            if self.edges(
                                reading, (match := Match(base, collocate, reading, phrase, other_phrase)).side
                            ):
                                return match
        return None

    def _find_partners(self, base: str, pos: str) -> frozenset[str]:
        partners = {id for sense in self._dictionary.sense_ids(base, pos) for id in self._dictionary.partners(sense)}
        return frozenset(map(self._lemma_of, partners))

    def _readings(self, candidate: Candidate) -> Iterator[tuple[str, str, str]]:
        """The construction, the collocate and the preposition as parsed, and then what else they may be."""
        base, collocate, (_, construction, word, preposition) = candidate
        yield construction, word, preposition
        if construction == "adjective-noun":
            if collocate.pos == VERB:  # rising prices, a broken promise
                yield "noun-verb" if collocate.lower_.endswith("ing") else "verb-noun", lemma(collocate), ""
            if collocate.i == base.i - 1:
                yield "noun-noun", word, ""
        elif construction == "noun-of-noun":
            yield "noun-noun", word, preposition
        elif construction in ("adverb-verb", "adverb-adjective"):  # a participle may be either: badly injured
            yield "adverb-adjective" if construction == "adverb-verb" else "adverb-verb", word, ""
        elif construction == "verb-noun" and preposition:
            yield construction, f"{word} {preposition}", ""  # turn on a light
            partitive = preposition == "de" and "du" in self._language.articles  # faire du sport
            if partitive or base.dep_ == "obj":  # or the Spanish "a" before a person
                yield construction, word, ""
        elif construction == "verb-noun" and " " in word:
            verb, _, particle = word.rpartition(" ")
            yield construction, verb, particle
        elif construction == "verb-noun" and "du" in self._language.articles and base.left_edge.lower_ in ("du", "de"):
            yield construction, word, "de"  # the parser took it for an article
        elif construction == "verb-noun" and base.i == collocate.i + 1:
            yield "verb-adjective", word, ""
        if construction == "verb-noun" and collocate.tag_ == "VBG" and base.left_edge.i == collocate.i + 1:
            yield "adjective-noun", collocate.lower_, ""  # pay punishing rates
        if construction in ("verb-noun", "noun-verb") and not preposition and self._roles_unclear(base, collocate):
            yield "noun-verb" if construction == "verb-noun" else "verb-noun", word, ""

    def _roles_unclear(self, noun: Token, verb: Token) -> bool:
        """Where subjects may follow their verbs or be left out, the parser mixes them up with objects."""
        if not self._has_reflexives:
            return False
        alone = not any(
            child.dep_ in ("nsubj", "obj") and child.pos == NOUN for child in verb.children if child != noun
        )
        return alone and (noun.i > verb.i or is_reflexive(verb))

    def _words(
        self, token: Token, typed: str, pos: str, phrases: dict[int, list[Phrase]], partner: Token
    ) -> Iterator[tuple[str, Phrase | None]]:
        """The dictionary's words that the token may be, or be part of. The longest come first."""
        for phrase in phrases.get(token.i, ()):
            if phrase.pos == pos and partner.i not in phrase.tokens:
                yield phrase.lemma, phrase
        lemmas = self._lemmas(typed, token.lower_, pos)
        if self._has_reflexives and pos == "v" and is_reflexive(token):
            yield from ((self._language.reflexive(each), None) for each in lemmas or [typed])
        following = token.doc[token.i + 1].lower_ if " " in typed and token.i + 1 < len(token.doc) else ""
        for each in lemmas:
            yield each, Phrase(each, pos, range(token.i, token.i + 2)) if each.endswith(f" {following}") else None

    def _find_lemmas(self, parsed: str, written: str, pos: str) -> list[str]:
        """The parser's lemma, and those of which the dictionary says that the written word is a form."""
        first, _, particle = parsed.partition(" ")
        words = self._dictionary.words(parsed if "-" in first else f"{written} {particle}")
        lemmas = [parsed] * bool(self._dictionary.sense_ids(parsed, pos))
        return list(dict.fromkeys(lemmas + [word.lemma.lower() for word in words if word.pos == pos]))

    def _phrases_in(self, doc: Doc) -> dict[int, list[Phrase]]:
        """By each of their tokens, the longest first."""
        strings = doc.vocab.strings
        spellings = [self._spellings(word, lemma, strings) for word, lemma in doc.to_array([LOWER, LEMMA]).tolist()]
        found = defaultdict(list)
        for first, begun in enumerate(spellings):
            last = first
            while (begun := begun & self._openings) and (last := last + 1) < len(spellings):
                if doc[last].text == ".":
                    break
                begun = {opening + spelling for opening in begun for spelling in spellings[last]}
                for phrase in (each for spelling in sorted(begun) for each in self._phrases.get(spelling, ())):
                    for place in range(first, last + 1):
                        found[place].append(Phrase(*phrase, range(first, last + 1)))
        return {place: sorted(each, key=lambda phrase: -len(phrase.tokens)) for place, each in found.items()}


def _folded_spellings(word: int, lemma: int, strings: StringStore) -> set[str]:
    """From spaCy's numbers for a token's strings, which are much quicker to get than those."""
    return {folded(strings[word]), folded(strings[lemma or word])}


def _modifying_phrases(doc: Doc, phrases: dict[int, list[Phrase]]) -> Iterator[Match]:
    """Phrases that do the work of an adverb or an adjective, as in "rechazar de plano"."""
    for phrase in dict.fromkeys(phrase for each in phrases.values() for phrase in each):
        root = doc[phrase.tokens.start : phrase.tokens.stop].root
        for head in (root.head, root.head.head):  # it may hang on the verb's object by mistake
            pos, construction = _PHRASE_AS_MODIFIER.get(head.pos, ("", ""))
            if pos == phrase.pos and head.i not in phrase.tokens:
                yield Match(head, root, WordPair(lemma(head), construction, phrase.lemma), None, phrase)
                break


def _span(token: Token, phrase: Phrase | None) -> Span:
    if phrase is None:
        return extent(token)
    words = token.doc[phrase.tokens.start : phrase.tokens.stop]
    return words.start_char, words.end_char
