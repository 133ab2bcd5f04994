"""Retrofitting (Faruqui et al. 2015): draw each word towards the words that the lexicon links it to."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.records import Lexicon
from colwordnet.vectors.table import VectorTable

RowPair = tuple[int, int]  # the rows of a base and of a collocate
STRIP = 100  # dimensions are independent, and a few at a time stay in the processor's cache


class Moved(NamedTuple):
    """The rows that retrofitting changes, and their new vectors."""

    rows: np.ndarray
    vectors: np.ndarray

    def apply(self, table: VectorTable) -> "Moved":
        """Change the table in place. Applying the result changes it back."""
        before = Moved(self.rows, table.matrix[self.rows])
        table.matrix[self.rows] = self.vectors
        return before


def top_links(
    table: VectorTable, lexicon: Lexicon, categories: Collection[str], top: int, floor: float = 0
) -> set[RowPair]:
    """Each base's most salient collocates in each category that have a vector. Ties go to the commoner sense.

    Only nouns count as bases. Verbs and adjectives share a few adverbs, which would draw opposites together.
    """
    senses = {sense.id: sense for sense in lexicon.senses}
    rows = {key: table.find(sense.lemma) for key, sense in senses.items()}
    edges = [edge for edge in lexicon.edges if edge.category in categories and edge.confidence >= floor]
    edges = [edge for edge in edges if senses[edge.base].pos == "n"]
    if not edges:
        wanted = " or ".join(categories) + (f" with a confidence of {floor} or more" if floor else "")
        raise ColWordNetError(f"The lexicon has no edge of a noun in the category {wanted}.")
    chosen: dict[tuple[int, str], set[int]] = defaultdict(set)
    for edge in sorted(edges, key=lambda edge: (-edge.salience, senses[edge.base].number, edge.collocate)):
        base, collocate = rows[edge.base], rows[edge.collocate]
        if base is not None and collocate is not None and base != collocate and len(chosen[base, edge.category]) < top:
            chosen[base, edge.category].add(collocate)
    if not chosen:
        raise ColWordNetError(
            f"The vectors' vocabulary shares no pair of words with the lexicon for {' or '.join(categories)}. "
            f"It starts with {', '.join(map(repr, table.words[:3]))}; "
            f"the lexicon has plain words such as {senses[edges[0].base].lemma!r}."
        )
    return {(base, collocate) for (base, _), collocates in chosen.items() for collocate in collocates}


def retrofit(matrix: np.ndarray, links: Iterable[RowPair], iterations: int) -> Moved:
    """In each round, every linked word moves to halfway between its own first vector and its neighbours' mean.

    The rounds run on unit vectors, as Faruqui's do. Each result is then scaled by its word's first length,
    so that it fits among the words that did not move.
    """
    rows, ends = np.unique(np.fromiter(chain.from_iterable(links), np.int32), return_inverse=True)
    bases, collocates = ends.reshape(-1, 2).astype(np.int32).T
    one_way = sparse.csr_array((np.ones(len(bases), bool), (bases, collocates)), (len(rows), len(rows)))
    linked = one_way + one_way.T
    pull = sparse.diags_array(0.5 / linked.sum(1), dtype=np.float32) @ linked.astype(np.float32)
    vectors = matrix[rows]
    lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
    for start in range(0, vectors.shape[1], STRIP):
        strip = vectors[:, start : start + STRIP] / lengths
        half = strip / 2
        for _ in range(iterations):
            strip = pull @ strip
            strip += half
        np.multiply(strip, lengths, out=vectors[:, start : start + STRIP])
    return Moved(rows, vectors)
