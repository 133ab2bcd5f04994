"""Collocational sensitivity (Espinosa-Anke et al. 2016, Table 3), and word similarity as a control."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from gensim.test.utils import datapath
from msgspec.structs import replace
from scipy.stats import spearmanr

from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths
from colwordnet.graph.exporting import Names, load_lexicon
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.table import Pair, read_pairs, refuse
from colwordnet.sources.word_vectors import unit
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.vectors import retrofit as fitting
from colwordnet.vectors.commands import named_categories, vectors_or_sample
from colwordnet.vectors.settings import ITERATIONS, TABLE_3, TOP
from colwordnet.vectors.table import VectorTable

DISTRACTORS = 4


class Sensitivity(NamedTuple):
    """The mean cosines of a category's bases with right collocates and with distractors, in one space."""

    category: str
    space: str  # original, retrofitted or bases left out
    pairs: int
    correct: float
    distractors: float
    gap: float
    simlex: float


def evaluate_retrofit(
    gold: PathLike,
    *,
    category: Names = TABLE_3,
    vectors: PathLike | None = None,
    lexicons: Paths = (),
    graph: PathLike | None = None,
    seed: int = 0,
) -> list[Sensitivity]:
    """Each category in the original space, retrofitted, and retrofitted without any edge of the table's bases."""
    categories, (rows, problems) = named_categories(category), read_pairs(Path(gold))
    refuse(Path(gold), problems)
    pairs = [pair for pair in rows if pair.accepted]
    lexicon, table, bases = load_lexicon(lexicons, graph), vectors_or_sample(vectors), {pair.base for pair in pairs}
    without = replace(lexicon, edges=[edge for edge in lexicon.edges if lemma_of(edge.base) not in bases])
    results = []
    for name in categories:
        trials = draw_trials(table, pairs, name, seed)
        for space, edges in {"original": None, "retrofitted": lexicon, "bases left out": without}.items():
            try:
                links = fitting.top_links(table, edges, [name], TOP) if edges else set()
            except ColWordNetError:
                if edges is lexicon:
                    raise
                links = set()  # the lexicon has no other bases, so nothing moves
            undo = fitting.retrofit(table.matrix, links, ITERATIONS).apply(table)
            right, wrong = mean_cosines(table, trials)
            results.append(Sensitivity(name, space, len(trials), right, wrong, right - wrong, simlex(table)))
            undo.apply(table)
    return results


def draw_trials(table: VectorTable, gold: Sequence[Pair], category: str, seed: int) -> np.ndarray:
    """For each pair that has vectors, the rows of its base, of its collocate and of four distractors.

    A distractor is a random word of the collocate's part of speech that the table does not list for the base.
    """
    right = {(table.find(pair.base), table.find(pair.collocate)) for pair in gold}
    wanted = sorted({(pair.base, pair.collocate) for pair in gold if pair.category == category})
    pairs = [rows for words in wanted if None not in (rows := tuple(map(table.find, words)))]
    if not pairs:
        raise ColWordNetError(f"The gold table has no pair of the category {category} whose words both have vectors.")
    construction = CONSTRUCTIONS[CATEGORIES[category].constructions[0]]
    words = sorted(word for word, pos in load_wordnet().words if pos == construction.collocate)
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
