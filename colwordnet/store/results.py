"""Query results and records as text: tables, CSV, JSON and RDF."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError
from colwordnet.store.graph import Results, evaluating, plain_value

RDF_FORMATS = {"turtle": ox.RdfFormat.TURTLE, "ntriples": ox.RdfFormat.N_TRIPLES, "jsonld": ox.RdfFormat.JSON_LD}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def render(results: Results, format: str | None, prefixes: Mapping[str, str]) -> Iterator[str]:
    """With no format, rows become a table and triples become Turtle."""
    with evaluating():
        yield from _render(results, format, prefixes)


def _render(results: Results, format: str | None, prefixes: Mapping[str, str]) -> Iterator[str]:
    if isinstance(results, ox.QueryTriples):
        if format not in ("table", "csv"):
            syntax = RDF_FORMATS[{None: "turtle", "json": "jsonld"}.get(format, str(format))]
            yield (ox.serialize(results, format=syntax, prefixes=dict(prefixes)) or b"").decode()
            return
        header, rows = ["subject", "predicate", "object"], ([plain_value(term) for term in row] for row in results)
    elif format in RDF_FORMATS:
        raise ColWordNetError(f"Only CONSTRUCT and DESCRIBE give RDF; use table, csv or json instead of {format}.")
    elif format == "json":
        yield (results.serialize(format=ox.QueryResultsFormat.JSON) or b"").decode() + "\n"
        return
    elif isinstance(results, ox.QueryBoolean):
        yield f"{str(bool(results)).lower()}\n"
        return
    else:
        header = [variable.value for variable in results.variables]
        rows = ([plain_value(term) for term in row] for row in results)
    if format == "csv":
        yield from csv_lines(header, rows)
    else:
        yield from table_lines(header, ([shorten(cell, prefixes) for cell in row] for row in rows))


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


def shorten(cell: Any, prefixes: Mapping[str, str]) -> Any:
    if isinstance(cell, str) and "/" in cell:
        for prefix, namespace in prefixes.items():
            if cell.startswith(namespace):
                return f"{prefix}:{cell.removeprefix(namespace)}"
    return cell
