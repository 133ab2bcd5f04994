"""How strongly a corpus ties two words, among the pairs of one construction."""

from math import log, log2
from typing import NamedTuple


class Association(NamedTuple):
    log_dice: float
    pmi: float
    log_likelihood: float


def log_dice(together: int, base: int, collocate: int) -> float:
    return 14 + log2(2 * together / (base + collocate))


def association(together: int, base: int, collocate: int, total: int) -> Association:
    """From the counts of the pair, of the pairs with its base, of those with its collocate, and of all."""
    cells = (
        (together, base, collocate),
        (base - together, base, total - collocate),
        (collocate - together, total - base, collocate),
        (total - base - collocate + together, total - base, total - collocate),
    )
    likelihood = 2 * sum(seen * log(seen * total / (row * column)) for seen, row, column in cells if seen)
    scores = log_dice(together, base, collocate), log2(together * total / (base * collocate)), likelihood
    return Association(*(round(score, 6) + 0.0 for score in scores))
