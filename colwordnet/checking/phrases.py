"""Find the nouns, adjectives and verbs of a short phrase, with no parser: the graph knows their forms."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.spelling import normal_word
from colwordnet.store.words import Words

MAX_WORDS = 12
_LONGEST_LEMMA = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the this that these those my your his her its our their one's someone's some any no")
COPULAS = _words("be am is are was were been being isn't aren't wasn't weren't")
AUXILIARIES = _words("have has had having do does did get gets got")
PARTICLES = _words("up down out off in on over away back through around aside")
_OTHERS = _words(
    "i you he she it we they me him us them someone something of to for with at by from into and or not very so too "
    "quite really much many more most such will would can could should may might must don't doesn't didn't"
)
GRAMMAR_WORDS = DETERMINERS | COPULAS | PARTICLES | _OTHERS


class Span(NamedTuple):
    places: tuple[int, ...]  # of its words; a particle may stand apart
    text: str
    lemmas: frozenset[tuple[str, str]]  # with their parts of speech; none for a word that the graph lacks

    def as_part(self, parts_of_speech: str) -> list[str]:
        return sorted({lemma for lemma, pos in self.lemmas if pos in parts_of_speech})


class Phrase:
    def __init__(self, text: str, words: Words) -> None:
        self.words = re.findall(r"\w+(?:['./-]\w+)*", normal_word(text))
        if not 2 <= len(self.words) <= MAX_WORDS:
            raise ColWordNetError(f'Give a phrase of 2 to {MAX_WORDS} words, such as "strong rain" or "made a photo".')
        texts = {places: " ".join(self.words[i] for i in places) for places in self._places()}
        spans = (Span(places, text, frozenset(words.lemmas(text))) for places, text in texts.items())
        self._spans = sorted((s for s in spans if s.lemmas or len(s.places) == 1), key=lambda s: -len(s.places))

    def nouns(self) -> list[Span]:
        return [span for span in self._spans if span.as_part("n") and span.text not in GRAMMAR_WORDS]

    def around(self, noun: Span) -> list[Span]:
        """The other words in their order, with "let up" as one, and without the "has" of "has made"."""
        taken, found = set(noun.places), []
        for span in self._spans:
            if taken.isdisjoint(span.places) and (span.as_part("av") or len(span.places) == 1):
                taken.update(span.places)
                found.append(span)
        verbs = {span.places[0] for span in found if span.as_part("v")}
        return sorted(s for s in found if not (s.text in AUXILIARIES and self._next_word(s) in verbs))

    def follows_determiner(self, span: Span) -> bool:
        return span.places[0] > 0 and self.words[span.places[0] - 1] in DETERMINERS

    def syntaxes(self, noun: Span, other: Span) -> tuple[str, ...]:
        """How the noun may stand to the other word, to judge by their order."""
        if other < noun:
            if self.follows_determiner(other):
                return ("modifier",)
            between = self.words[other.places[0] + 1 : noun.places[0]]
            return ("modifier", "object") if DETERMINERS.isdisjoint(between) else ("object",)
        if COPULAS.isdisjoint(self.words[noun.places[-1] : other.places[0]]):
            return ("subject",)
        return ("modifier", "subject") if other.text.split()[0].endswith("ing") else ("modifier", "object")

    def _next_word(self, span: Span) -> int:
        later = range(span.places[-1] + 1, len(self.words))
        return next((i for i in later if self.words[i] not in _OTHERS | COPULAS), -1)

    def _places(self) -> Iterator[tuple[int, ...]]:
        count = len(self.words)
        for start in range(count):
            yield from (tuple(range(start, end + 1)) for end in range(start, min(start + _LONGEST_LEMMA, count)))
            if self.words[-1] in PARTICLES and start < count - 2:
                yield start, count - 1  # put the fire out
