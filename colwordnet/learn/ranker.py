"""Rank collocates for nouns, at the level of words, and say which categories suit which of their senses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from colwordnet.learn.frames import base_states
from colwordnet.learn.language_model import LanguageModel
from colwordnet.learn.model import Model
from colwordnet.learn.ranking import candidates
from colwordnet.learn.suitability import Suitability
from colwordnet.learn.votes import SeedTable, Votes, voting_nouns
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.table import Pair
from colwordnet.progress import progress
from colwordnet.senses.patterns import Patterns
from colwordnet.senses.trees import Trees, fit_trees, fold

MAX_TRAINING_NOUNS = 130  # of one category in one fold


class Ranking(NamedTuple):
    # For each noun and category: how likely a lexicographer is to list each collocate, if the category suits.
    collocates: dict[tuple[str, str], dict[str, float]]
    # For each sense key: how likely each category is to suit it.
    suits: dict[str, np.ndarray]


class Ranker:
    def __init__(self, seeds: Sequence[Pair], patterns: Patterns, model: Model | None = None) -> None:
        """Without a `model`, one is fitted on the seeds."""
        self._language_model, self._patterns = LanguageModel(), patterns
        words = voting_nouns(seeds)
        self.model = model or Model.from_states(words, base_states(self._language_model, words))
        self.table = SeedTable(seeds, self._short_vectors)
        self._suitability = Suitability(seeds)
        self._seeded = {(base, category) for base, category, _ in self.table.accepted}
        if not model:
            self._fit(sorted({seed.base for seed in seeds}))

    def rank(self, words: Sequence[str], min_suitability: float) -> Ranking:
        """A category is ranked for a noun if it has seeds there, or a sense that it suits well enough."""
        suitability, ranking = Trees(self.model.suitability_trees), Trees(self.model.ranking_trees)
        result = Ranking({}, {})
        for votes, states in self._folds(words, "Ranking"):
            features = self._suitability.features(votes)
            chances = suitability.probabilities(features.reshape(-1, features.shape[2])).reshape(features.shape[:2])
            wanted = set(self._seeded)
            for key, row in zip(self._suitability.senses(votes.words), chances, strict=True):
                result.suits[key] = row
                wanted.update(
                    (lemma_of(key), name) for name, p in zip(CATEGORIES, row, strict=True) if p >= min_suitability
                )
            for category, nouns, collocates, features in self._candidates(votes, states, wanted):
                scores = ranking.probabilities(features.reshape(-1, features.shape[2])).reshape(collocates.shape)
                for noun, row_words, row_scores in zip(nouns, collocates.tolist(), scores.tolist(), strict=True):
                    result.collocates[noun, category] = dict(zip(row_words, row_scores, strict=True))
        return result

    def _fit(self, seed_bases: list[str]) -> None:
        sense_rows, sense_labels, pair_rows, pair_labels = [], [], [], []
        for votes, states in self._folds(seed_bases, "Training the ranker"):
            features = self._suitability.features(votes)
            sense_rows.append(features.reshape(-1, features.shape[2]))
            sense_labels.append(self._suitability.labels(self._suitability.senses(votes.words)).ravel())
            for category, nouns, collocates, features in self._candidates(
                votes, states, self._seeded, MAX_TRAINING_NOUNS
            ):
                pair_rows.append(features.reshape(-1, features.shape[2]))
                rows = zip(nouns, collocates.tolist(), strict=True)
                pair_labels += [(noun, category, word) in self.table.accepted for noun, row in rows for word in row]
        self.model.suitability_trees = fit_trees(np.vstack(sense_rows), np.hstack(sense_labels), 120, [0, 1])
        self.model.ranking_trees = fit_trees(np.vstack(pair_rows), np.array(pair_labels), 160, [0])

    def _folds(self, words: Sequence[str], label: str) -> Iterator[tuple[Votes, np.ndarray]]:
        groups = defaultdict(list)
        for word in sorted(words, key=lambda word: fold(word, 1 << 32)):  # a fixed shuffle
            groups[fold(word)].append(word)
        for group in progress(groups.values(), label):
            yield Votes(self.table, group), base_states(self._language_model, group)

    def _candidates(
        self, votes: Votes, states: np.ndarray, wanted: set[tuple[str, str]], limit: int | None = None
    ) -> Iterator[tuple[str, list[str], np.ndarray, np.ndarray]]:
        for category in CATEGORIES:
            if rows := [row for row, word in enumerate(votes.words) if (word, category) in wanted][:limit]:
                collocates, features = candidates(
                    votes,
                    np.array(rows),
                    category,
                    states,
                    self.model.mean_states,
                    self._language_model,
                    self._patterns,
                )
                if collocates.size:
                    yield category, [votes.words[row] for row in rows], collocates, features

    def _short_vectors(self, words: Sequence[str]) -> np.ndarray:
        known = dict(zip(self.model.words.tolist(), self.model.short_vectors, strict=True))
        if new := [word for word in words if word not in known]:
            known.update(zip(new, self.model.shorten(base_states(self._language_model, new)), strict=True))
        return np.array([known[word] for word in words])
