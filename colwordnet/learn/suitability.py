"""Base selection: evidence on whether a noun sense takes collocates of a category at all."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from colwordnet.learn.nouns import frequency, tagged_uses
from colwordnet.learn.votes import Votes
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.table import NO_COLLOCATE, Pair
from colwordnet.senses.features import CATEGORY_NUMBER, sense_facts
from colwordnet.senses.trees import fold
from colwordnet.sources.word_vectors import load_vectors
from colwordnet.sources.wordnet import load_wordnet


class Suitability:
    """A sense of a seed base suits the categories in which it has seeds, and no others."""

    def __init__(self, seeds: Sequence[Pair]) -> None:
        self._wordnet = load_wordnet()
        self._suited: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(CATEGORIES), np.float32))
        for seed in (seed for seed in seeds if seed.accepted or seed.collocate == NO_COLLOCATE):
            for key in [seed.base_sense] if seed.base_sense else self.senses([seed.base]):
                self._suited[key][CATEGORY_NUMBER[seed.category]] += seed.accepted
        self._voters = sorted(self._suited)
        self._folds = np.array([fold(lemma_of(key)) for key in self._voters])
        self._vectors = load_vectors().synsets(self._wordnet.by_key[key].synset for key in self._voters)
        self._votes = self.labels(self._voters)

    def senses(self, words: Sequence[str]) -> list[str]:
        return [sense.key for word in words for sense in self._wordnet.senses(word, "n")]

    def labels(self, keys: Sequence[str]) -> np.ndarray:
        return np.array([self._suited[key] > 0 for key in keys], np.float32)

    def features(self, votes: Votes) -> np.ndarray:
        """By sense of the words, category and feature."""
        keys, voters = self.senses(votes.words), self._folds != fold(votes.words[0])
        row_of = {word: row for row, word in enumerate(votes.words)}
        rows = [row_of[lemma_of(key)] for key in keys]
        synsets = load_vectors().synsets(self._wordnet.by_key[key].synset for key in keys)
        similarity = synsets @ self._vectors[voters].T
        shares = []
        for sharpness in (10, 25):
            nearness = np.exp(sharpness * (similarity - 1))
            shares.append(nearness @ self._votes[voters] / nearness.sum(1, keepdims=True))
        of_word = votes.category_regression[rows]
        per_sense = np.column_stack(
            [
                [sense_facts(key) for key in keys],
                [frequency(lemma_of(key)) for key in keys],
                [tagged_uses(lemma_of(key), "var") for key in keys],
                similarity.max(1),
                (synsets * votes.views[0][rows]).sum(1),
                of_word.sum(1),
                shares[0].sum(1),
            ]
        )
        per_category = np.stack([np.broadcast_to(np.arange(len(CATEGORIES)), of_word.shape), of_word, *shares], axis=2)
        repeated = np.repeat(per_sense[:, None], len(CATEGORIES), axis=1)
        return np.concatenate([per_category[..., :1], repeated, per_category[..., 1:]], axis=2).astype(np.float32)
