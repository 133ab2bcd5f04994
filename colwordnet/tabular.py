"""Rows as CSV or as a table for the terminal, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """CSV whose cells stay text: one that a spreadsheet would run as a formula gets a leading apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(header)
    for row in rows:
        writer.writerow(
            [f"'{c}" if isinstance(c, str) and c.lstrip().startswith(("=", "+", "-", "@")) else c for c in row]
        )
        if buffer.tell() > 1 << 16:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def table_lines(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    cells = [list(header), *([printable("" if cell is None else str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return ("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells)


def printable(text: str) -> str:
    """The text without characters that a terminal would obey."""
    return _CONTROL.sub(" ", text)
