"""Long lists, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple


class Page(NamedTuple):
    items: Sequence[Any]
    number: int  # from 1
    last: int
    total: int


def paged(items: Sequence[Any], size: int, wanted: str | None) -> Page:
    """`wanted` is the page's number as the address gives it. Any other text is the nearest page, or the first."""
    last = max(1, ceil(len(items) / size))
    number = min(max(1, int(wanted[:9])), last) if wanted and wanted.isdecimal() else 1
    return Page(items[(number - 1) * size : number * size], number, last, len(items))
