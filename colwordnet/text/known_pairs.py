"""The collocations that are known in a language, and how much another pair resembles them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import log1p

import numpy as np

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.senses.seeds import shipped_seeds
from colwordnet.sources.word_vectors import load_vectors, unit
from colwordnet.text.candidates import Words
from colwordnet.text.functions import syntax_of
from colwordnet.text.parsing import load_parser
from colwordnet.text.training_data import written_pairs

Vectors = Callable[[Sequence[str]], np.ndarray]  # words to unit rows
NEAREST = 5
_PREPOSITIONS = re.compile(
    r"(?: (?:about|across|after|against|around|at|behind|by|down|for|from|in|into|of|off|on|onto|out|over|through|to"
    r"|under|up|upon|with|within)(?= ))*"
)


class KnownPairs:
    def __init__(self, known: Iterable[Words], vectors: Vectors) -> None:
        self._vectors = vectors
        pairs = sorted({(words.base, words.syntax, words.lead, words.collocate) for words in known})
        self._pairs = {pair[:3] for pair in pairs}
        self._heads = {(base, syntax, collocate.partition(" ")[0]) for base, syntax, _, collocate in pairs}
        vocabulary = sorted({word for base, _, _, collocate in pairs for word in (base, collocate)})
        row = {word: number for number, word in enumerate(vocabulary)}
        self._table = vectors(vocabulary)
        bases, collocates = defaultdict(list), defaultdict(list)
        for base, syntax, lead, collocate in pairs:
            bases[syntax, lead].append(row[base])
            collocates[syntax, base].append(row[collocate])
        self._bases = {key: np.array(rows) for key, rows in bases.items()}
        self._collocates = {key: np.array(rows) for key, rows in collocates.items()}

    def __contains__(self, pair: Words) -> bool:
        return (pair.base, pair.syntax, pair.lead) in self._pairs

    def features(self, pairs: Sequence[Words]) -> np.ndarray:
        """A row for each pair: sixteen measures, then the two words' vectors. No row depends on the other pairs."""
        bases, collocates = self._vectors([p.base for p in pairs]), self._vectors([p.collocate for p in pairs])
        measures = [
            [
                pair in self,
                (pair.base, pair.syntax, pair.collocate.partition(" ")[0]) in self._heads,
                pair.syntax == "modifier",
                pair.syntax == "subject",
                bool(pair.preposition),
                base @ collocate,
                *self._likeness(base, self._bases.get((pair.syntax, pair.lead))),
                *self._likeness(collocate, self._collocates.get((pair.syntax, pair.base))),
            ]
            for pair, base, collocate in zip(pairs, bases, collocates, strict=True)
        ]
        return np.hstack([np.array(measures, np.float64), bases, collocates])

    def _likeness(self, word: np.ndarray, partners: np.ndarray | None) -> tuple[float, ...]:
        """Of a word to the known partners of the pair's other word."""
        if partners is None:
            return 0, 0, 0, 0, 0
        cosines = self._table.take(partners, 0) @ word
        cosines.sort()
        return 1, log1p(len(partners)), cosines[-1], cosines[-NEAREST:].sum() / NEAREST, cosines.sum() / len(cosines)


@cache
def load_known_pairs(language: str) -> KnownPairs:
    if language == "en":
        seeds = (seed for seed in shipped_seeds() if seed.accepted)
        return KnownPairs((worded(s.base, s.category, s.collocate, s.pattern) for s in seeds), load_vectors().words)
    vocab = load_parser(language).vocab
    mean = unit(vocab.vectors.data).mean(0)

    def vectors(words: Sequence[str]) -> np.ndarray:
        rows = unit(np.array([vocab.get_vector(word) for word in words]))
        return unit(rows - mean * rows.any(1, keepdims=True))

    return KnownPairs(_listed_pairs(language), vectors)


def worded(base: str, category: str, collocate: str, pattern: str) -> Words:
    """The words of a lexicon's entry, with the preposition that its pattern shows."""
    syntax = CATEGORIES[category].syntax
    found = syntax == "object" and _PREPOSITIONS.match(pattern, len(collocate))
    return Words(base, syntax, collocate, found[0].strip() if found else "")


def _listed_pairs(language: str) -> Iterator[Words]:
    for pair in written_pairs(language):
        if syntax := syntax_of(pair.function):
            collocate, *rest = (word for word in pair.collocate.split() if word != "se")
            yield Words(pair.base, syntax, collocate, " ".join(rest))
