"""Collocational sensitivity (Espinosa-Anke et al. 2016, Table 3), and word similarity as a control."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from gensim.test.utils import datapath
from scipy.stats import spearmanr

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import Pair
from colwordnet.sources.word_vectors import unit
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.vectors.table import VectorTable

DISTRACTORS = 4


def trials(table: VectorTable, gold: Sequence[Pair], category: str, seed: int) -> np.ndarray:
    """For each pair that has vectors, the rows of its base, of its collocate and of four distractors.

    A distractor is a random word of the collocate's part of speech that the table does not list for the base.
    """
    right = {(table.find(pair.base), table.find(pair.collocate)) for pair in gold}
    wanted = sorted({(pair.base, pair.collocate) for pair in gold if pair.category == category})
    pairs = [rows for words in wanted if None not in (rows := tuple(map(table.find, words)))]
    if not pairs:
        raise ColWordNetError(f"The gold table has no pair of the category {category} whose words both have vectors.")
    words = sorted(word for word, pos in load_wordnet().words if pos == CATEGORIES[category].pos)
    pool, chance, found = [row for row in map(table.find, words) if row is not None], random.Random(seed), []
    for base, collocate in pairs:
        drawn = chance.sample(pool, min(len(pool), 10 * DISTRACTORS))
        wrong = [row for row in drawn if row != base and (base, row) not in right][:DISTRACTORS]
        if len(wrong) < DISTRACTORS:
            raise ColWordNetError(f"The vectors have too few words to draw distractors for {category} from.")
        found.append([base, collocate, *wrong])
    return np.array(found)


def mean_cosines(table: VectorTable, rows: np.ndarray) -> tuple[float, float]:
    """Of the bases with their collocates, and with their distractors."""
    vectors = unit(table.matrix[rows])
    cosines = np.einsum("td,tkd->tk", vectors[:, 0], vectors[:, 1:])
    return float(cosines[:, 0].mean()), float(cosines[:, 1:].mean())


def simlex(table: VectorTable) -> float:
    """Spearman's correlation with SimLex-999, which gensim ships, over the pairs that have vectors."""
    lines = Path(datapath("simlex999.txt")).read_text(encoding="utf-8").splitlines()
    cells = (line.split("\t") for line in lines if not line.startswith("#"))
    rated = [(rows, float(score)) for *words, score in cells if None not in (rows := list(map(table.find, words)))]
    if len(rated) < 3:
        return float("nan")
    vectors = unit(table.matrix[np.array([rows for rows, _ in rated])])
    return float(spearmanr((vectors[:, 0] * vectors[:, 1]).sum(1), [score for _, score in rated]).statistic)
