"""What the known pairs say of a collocate's function, above all those with a similar base."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

SHARPNESS = 10  # a known pair's vote is exp(SHARPNESS * (cosine of the bases - 1))


class FunctionVotes(NamedTuple):
    features: np.ndarray  # from the collocate's pairs with other bases
    own: np.ndarray  # for each function, whether the pair itself is known to have it


class Voters:
    """`pairs` has a sorted row for each known pair: the numbers of its collocate, tail, base and function."""

    def __init__(self, pairs: np.ndarray, base_vectors: np.ndarray, functions: int) -> None:
        self._collocate, self._tail, self._base, self._function = np.ascontiguousarray(pairs.T, np.int32)
        self._base_vectors, self._functions = base_vectors, functions

    def votes(self, numbers: Sequence[tuple[int, int, int]], vectors: np.ndarray) -> FunctionVotes:
        """For the numbers of each pair's collocate, tail and base (-1 if unknown), and its base's vector."""
        collocates, tails, bases = np.array(numbers, np.int32).T
        first = np.searchsorted(self._collocate, collocates)
        sizes = np.searchsorted(self._collocate, collocates, "right") - first
        asker = np.repeat(np.arange(len(numbers)), sizes)
        voter = np.arange(len(asker)) + np.repeat(first - (sizes.cumsum() - sizes), sizes)
        base, cell = self._base[voter], asker * self._functions + self._function[voter]
        other, same_tail = base != bases[asker], self._tail[voter] == tails[asker]
        nearness = np.exp(SHARPNESS * ((vectors @ self._base_vectors.T)[asker, base] - 1)) * other

        def tally(weights: np.ndarray) -> np.ndarray:
            return np.bincount(cell, weights, len(numbers) * self._functions).reshape(len(numbers), -1)

        columns = []
        for counts, doubt in ((tally(other), 0.5), (tally(nearness), 1e-4), (tally(nearness * same_tail), 1e-4)):
            total = counts.sum(1, keepdims=True)
            columns += [2 * np.sqrt(counts / (total + doubt)), np.log1p(total / doubt) / 5]
        return FunctionVotes(np.hstack(columns).astype(np.float32), tally(~other & same_tail) > 0)
