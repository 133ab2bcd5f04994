"""Words and their vectors, in memory."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

BLOCK = 4096  # rows handled at once, so that no step needs a second copy of the matrix


class VectorTable:
    """One float32 row for each word. A word that a file lists twice keeps both rows, and the first one counts."""

    def __init__(self, words: list[str], matrix: np.ndarray) -> None:
        self.words, self.matrix = words, matrix

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(reversed(self.words), range(len(self.words) - 1, -1, -1), strict=True))

    def find(self, word: str) -> int | None:
        """The row of a word or phrase: as it is written, with underscores, or in lower case."""
        joined = word.replace(" ", "_")
        return next((self.rows[name] for name in (word, joined, joined.lower()) if name in self.rows), None)

    def only(self, wanted: Callable[[str], bool]) -> "VectorTable":
        rows = [row for row, word in enumerate(self.words) if wanted(word)]
        return VectorTable([self.words[row] for row in rows], self.matrix[rows])

    def blocks(self) -> Iterator[slice]:
        return (slice(start, start + BLOCK) for start in range(0, len(self.words), BLOCK))
