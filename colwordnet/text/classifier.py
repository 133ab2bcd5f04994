"""Label a base and a collocate of a parsed text with a lexical function."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Token

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import read_pairs
from colwordnet.senses.seeds import SEEDS


class Prediction(NamedTuple):
    function: str
    category: str | None  # one of the sixteen, if the function belongs to one
    confidence: float  # in the function, given that the pair is a collocation


class Classifier:
    """The category that the seeds give the pair, or else its collocate, in this syntax."""

    def __init__(self) -> None:
        self._votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for seed in read_pairs(SEEDS)[0]:
            if seed.accepted:
                key = CATEGORIES[seed.category].syntax, seed.collocate, seed.base
                for length in (1, 2, 3):
                    self._votes[key[:length]][seed.category] += 1

    def predict(self, pairs: Sequence[tuple[Token, Token]]) -> list[Prediction]:
        """One prediction for each (base, collocate)."""
        return [self._predict(*pair) for pair in pairs]

    def _predict(self, base: Token, collocate: Token) -> Prediction:
        modifies = collocate.pos_ == "ADJ" or collocate.dep_ == "amod"
        syntax = "modifier" if modifies else "subject" if base.dep_ == "nsubj" else "object"
        key = syntax, collocate.lemma_.lower(), base.lemma_.lower()
        votes = self._votes.get(key) or self._votes.get(key[:2]) or self._votes[key[:1]]
        category, count = votes.most_common(1)[0]
        return Prediction(CATEGORIES[category].functions[0], category, count / votes.total())


@cache
def load_classifier(language: str, path: Path | None = None) -> Classifier:
    return Classifier()
