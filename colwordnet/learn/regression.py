"""What the seeds of similar bases predict for a base, by kernel ridge regression.

A base hears only from the folds other than its own, whether or not it has seeds. So the trees are trained on the
same kind of evidence that they later judge, and a base's result does not depend on what else is being learned.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from colwordnet.learn.trees import fold
from colwordnet.learn.views import Views, kernel

MIN_USES = 2  # a collocate gets a column in a list once this many seed bases have it there
MAX_VOTERS = 7000  # the regression takes cubic time in them
KERNEL_SHARPNESS = 2.0
KERNEL_RIDGE = 0.5
NEARNESS_SHARPNESS = 14.0
OWN_PARTS = 3  # a base's seeds are dealt into parts, and each collocate is judged by the other parts


class Column(NamedTuple):
    construction: str
    category: str
    collocate: str


class SeedTable:
    """The seeds of one part of speech, as a matrix of bases by columns. A list is a construction and a category."""

    def __init__(
        self, pos: str, seeds: Mapping[str, set[Column]], covered: Mapping[str, set[str]], views: Views
    ) -> None:
        """`covered` has the categories for which each base's silence counts."""
        self.pos, self.seeds, self.covered, self._views = pos, seeds, covered, views
        self.words = sorted(sorted(seeds, key=lambda word: (-len(seeds[word]), word))[:MAX_VOTERS])
        self.folds = np.array([fold(word) for word in self.words])
        uses = Counter(column for word in self.words for column in seeds[word])
        self.columns = sorted(column for column, count in uses.items() if count >= MIN_USES)
        self.column_of = {column: number for number, column in enumerate(self.columns)}
        self.lists = sorted({column[:2] for column in self.columns})
        self.list_of = np.array([self.lists.index(column[:2]) for column in self.columns], int)
        self.alike: dict[tuple[str, str], list[int]] = defaultdict(list)  # a collocate's columns in a construction
        for number, column in enumerate(self.columns):
            self.alike[column[::2]].append(number)
        self.part_of = np.array([fold(column.collocate, OWN_PARTS) for column in self.columns], int)
        self.matrix = self.rows(self.words)
        self.has_list = (self.matrix @ _one_hot(self.list_of) > 0).toarray().astype(np.float32)
        self.covers = np.array([[name in covered[word] for _, name in self.lists] for word in self.words], np.float32)
        collocates = _one_hot(np.unique([column[::2] for column in self.columns], axis=0, return_inverse=True)[1])
        self.same_collocate = collocates @ collocates.T
        self.views = self.views_of(self.words)

    def views_of(self, words: Sequence[str]) -> dict[str, np.ndarray]:
        return self._views.of_bases(words, self.pos)

    def rows(self, words: Sequence[str]) -> sparse.csr_array:
        rows = [sorted(self.column_of[c] for c in self.seeds.get(word, ()) if c in self.column_of) for word in words]
        columns, starts = np.array([c for row in rows for c in row], int), np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), len(self.columns)))


class Fold:
    """The seed bases outside one fold, ready to predict for the words inside it."""

    def __init__(self, table: SeedTable, number: int) -> None:
        voters = np.flatnonzero(table.folds != number)
        self.table, self._views = table, {name: view[voters] for name, view in table.views.items()}
        self._matrix, self._has, self._covers = table.matrix[voters], table.has_list[voters], table.covers[voters]
        self.uses, self.list_uses = self._matrix.sum(0), self._has.sum(0)
        gram = kernel(self._views, self._views, KERNEL_SHARPNESS)
        gram[np.diag_indices_from(gram)] += KERNEL_RIDGE
        self._factor = linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)

    def predict(self, words: Sequence[str]) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Named predictions by word and column, and the chance of each list by word."""
        views, table = self.table.views_of(words), self.table
        weights = linalg.cho_solve(self._factor, kernel(self._views, views, KERNEL_SHARPNESS), check_finite=False).T
        weights += (1 - weights.sum(1, keepdims=True)) / weights.shape[1]
        coverage = np.maximum(weights @ self._covers, 0.2)  # silence where nobody looked is no vote against
        regression = weights @ self._matrix / coverage[:, table.list_of]
        predictions = {"regression": regression, "any_category": regression @ table.same_collocate}
        for name, view in views.items():
            nearness = np.exp(NEARNESS_SHARPNESS * (view @ self._views[name].T - 1))
            predictions[f"near_{name}"] = nearness @ self._matrix / (nearness @ self._has + 1e-9)[:, table.list_of]
        return predictions | {"own_seeds": self._by_own_seeds(words)}, weights @ self._has / coverage

    def _by_own_seeds(self, words: Sequence[str]) -> np.ndarray:
        """The mean of the bases that share rare collocates with the word."""
        own, rarity = self.table.rows(words), np.log(len(self._has) / (self.uses + 1)).astype(np.float32)
        sizes, predicted = np.sqrt(self._matrix.sum(1) + 5), np.zeros(own.shape, np.float32)
        for part in range(OWN_PARTS):
            judged = self.table.part_of == part
            shared = ((own * (rarity * ~judged)) @ self._matrix.T).toarray() / sizes
            nearness = shared**3
            predicted[:, judged] = nearness @ self._matrix[:, judged] / (nearness.sum(1, keepdims=True) + 1e-9)
        return predicted


def _one_hot(groups: np.ndarray) -> sparse.csr_array:
    return sparse.eye_array(groups.max(initial=0) + 1, dtype=np.float32).tocsr()[groups.ravel()]
