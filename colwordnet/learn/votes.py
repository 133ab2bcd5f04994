"""What the seeds of similar nouns say about a noun.

A noun hears only from the folds other than its own, whether or not it has seeds. So the trees are trained on the
same kind of evidence that they later judge, and a noun's result does not depend on what else is being learned.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy import linalg, sparse

from colwordnet.learn.projection import fit_matrix
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import Pair
from colwordnet.senses.features import CATEGORY_NUMBER, sense_facts
from colwordnet.senses.seeds import triple
from colwordnet.senses.trees import fold
from colwordnet.sources.word_vectors import load_vectors, unit
from colwordnet.sources.wordnet import load_wordnet

MIN_USES = 2  # a collocate is a candidate in a category once this many seed bases have it there
MAX_VOTERS = 8000  # the regression takes cubic time in them
VIEW_WEIGHTS = (0.3, 0.3, 0.4)  # word vector, WordNet senses, language model
KERNEL_SHARPNESS = 2.0
KERNEL_RIDGE = 0.5
VOTE_SHARPNESS = 14.0
Views = list[np.ndarray]


def voting_nouns(seeds: Sequence[Pair]) -> list[str]:
    """The seed bases with the most collocates."""
    counts = Counter(seed.base for seed in seeds if seed.accepted)
    return sorted(sorted(counts, key=lambda noun: (-counts[noun], noun))[:MAX_VOTERS])


class SeedTable:
    """The seeds as a matrix of bases by (category, collocate) columns."""

    def __init__(self, seeds: Sequence[Pair], short_vectors: Callable[[Sequence[str]], np.ndarray]) -> None:
        self._short_vectors = short_vectors
        self.accepted = {triple(seed) for seed in seeds if seed.accepted}
        self.words = voting_nouns(seeds)
        self.folds = np.array([fold(word) for word in self.words])
        row_of = {word: row for row, word in enumerate(self.words)}
        voting = [words for words in self.accepted if words.base in row_of]
        uses = Counter((category, collocate) for _, category, collocate in voting)
        self.columns = sorted(column for column, count in uses.items() if count >= MIN_USES)
        self.column_of = {column: number for number, column in enumerate(self.columns)}
        self.has_category = np.zeros((len(self.words), len(CATEGORIES)), np.float32)
        self.matrix = sparse.lil_array((len(self.words), len(self.columns)), dtype=np.float32)
        for base, category, collocate in voting:
            self.has_category[row_of[base], CATEGORY_NUMBER[category]] = 1
            if (category, collocate) in self.column_of:
                self.matrix[row_of[base], self.column_of[category, collocate]] = 1
        self.matrix = self.matrix.tocsr()
        self.categories = np.array([CATEGORY_NUMBER[category] for category, _ in self.columns])
        self.collocate_vectors = load_vectors().words(collocate for _, collocate in self.columns)
        _, word = np.unique([CATEGORIES[name].pos + collocate for name, collocate in self.columns], return_inverse=True)
        one_hot = sparse.eye_array(word.max() + 1, dtype=np.float32).tocsr()[word]
        self.same_collocate = one_hot @ one_hot.T
        self.views = self.views_of(self.words)
        self.kernel = kernel(self.views, self.views)

    def views_of(self, words: Sequence[str]) -> Views:
        vectors, wordnet = load_vectors(), load_wordnet()
        mixes = [
            np.array([sense_facts(sense.key).share for sense in senses], np.float32)
            @ vectors.synsets(sense.synset for sense in senses)
            for senses in (wordnet.senses(word, "n") for word in words)
        ]
        return [vectors.words(words), unit(np.array(mixes)), unit(self._short_vectors(words).astype(np.float32))]


def kernel(left: Views, right: Views) -> np.ndarray:
    joined = np.hstack([weight * view for weight, view in zip(VIEW_WEIGHTS, left, strict=True)])
    return np.exp(KERNEL_SHARPNESS * (joined @ np.hstack(right).T - 1))


class Votes:
    """Evidence for words of one fold. Each array has a row for each word."""

    def __init__(self, table: SeedTable, words: Sequence[str]) -> None:
        self.table, self.words, self.views = table, words, table.views_of(words)
        voters = np.flatnonzero(table.folds != fold(words[0]))
        self._matrix, self._has = table.matrix[voters], table.has_category[voters]
        self._voter_views = [view[voters] for view in table.views]
        self.uses = self._matrix.sum(0)
        self.category_uses = self._has.sum(0)
        # Kernel ridge regression, of every column and every category at once.
        gram = table.kernel[np.ix_(voters, voters)]
        gram[np.diag_indices_from(gram)] += KERNEL_RIDGE
        factor = linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)
        weights = linalg.cho_solve(factor, kernel(self._voter_views, self.views), check_finite=False).T
        weights += (1 - weights.sum(1, keepdims=True)) / len(voters)
        self.regression = weights @ self._matrix
        self.category_regression = weights @ self._has
        self.any_category = self.regression @ table.same_collocate
        self.neighbours = []
        for mine, theirs in zip(self.views, self._voter_views, strict=True):
            nearness = np.exp(VOTE_SHARPNESS * (mine @ theirs.T - 1))
            self.neighbours.append(nearness @ self._matrix / (nearness @ self._has + 1e-9)[:, table.categories])

    def projection(self, columns: np.ndarray) -> np.ndarray:
        """The paper's matrix for one category: the cosine of each projected base with each collocate."""
        targets = self._matrix[:, columns] @ self.table.collocate_vectors[columns]
        seeded = targets.any(1)
        matrix = fit_matrix(self._voter_views[0][seeded], unit(targets[seeded]), 3.0)
        return unit(self.views[0] @ matrix) @ self.table.collocate_vectors[columns].T
