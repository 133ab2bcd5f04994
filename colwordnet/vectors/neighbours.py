"""The words nearest to the mean of some words."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from colwordnet.errors import ColWordNetError
from colwordnet.sources.word_vectors import unit
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.vectors.table import VectorTable


def nearest(table: VectorTable, words: Sequence[str], count: int, pos: str | None = None) -> list[tuple[str, float]]:
    """Other words with their cosines, nearest first. The mean is that of the unit vectors.

    `pos` keeps the words that WordNet lists as that part of speech.
    """
    rows = []
    for word in words:
        if (row := table.find(word)) is None:
            raise ColWordNetError(f"There is no vector for {word!r}.")
        rows.append(row)
    mean = unit(unit(table.matrix[rows]).mean(0))
    cosines = np.concatenate([unit(table.matrix[block]) @ mean for block in table.blocks()])
    others = (row for row in np.argsort(-cosines, kind="stable") if row not in rows)
    if pos:
        others = (row for row in others if load_wordnet().senses(table.words[row].replace("_", " "), pos))
    return [(table.words[row], float(cosines[row])) for row in islice(others, count)]
