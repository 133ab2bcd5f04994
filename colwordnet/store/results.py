"""Query results and records as text: tables, CSV, JSON and RDF."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError
from colwordnet.tabular import csv_lines, table_lines

Results = ox.QuerySolutions | ox.QueryTriples | ox.QueryBoolean
RDF_FORMATS = {"turtle": ox.RdfFormat.TURTLE, "ntriples": ox.RdfFormat.N_TRIPLES, "jsonld": ox.RdfFormat.JSON_LD}
_CONVERTERS = {"decimal": float, "double": float, "float": float, "integer": int, "boolean": "true".__eq__}


@contextmanager
def evaluating() -> Iterator[None]:
    """Around the reading of a query's results, where Oxigraph reports an unknown function or a damaged store."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise ColWordNetError(f"The query failed: {error}") from error


def plain_value(term: Any) -> str | float | bool | None:
    if term is None or isinstance(term, ox.Triple):
        return None if term is None else str(term)
    kind = term.datatype.value.rpartition("XMLSchema#")[2] if isinstance(term, ox.Literal) else ""
    try:
        return _CONVERTERS.get(kind, str)(term.value)  # type: ignore[operator]
    except ValueError:
        return term.value


def plain_rows(results: Results) -> list[dict[str, Any]]:
    if not isinstance(results, ox.QuerySolutions):
        del results
        raise ColWordNetError("select takes a SELECT query; use query for the other forms.")
    names = [variable.value for variable in results.variables]
    with evaluating():
        return [dict(zip(names, map(plain_value, row), strict=True)) for row in results]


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


def shorten(cell: Any, prefixes: Mapping[str, str]) -> Any:
    if isinstance(cell, str) and "/" in cell:
        for prefix, namespace in prefixes.items():
            if cell.startswith(namespace):
                return f"{prefix}:{cell.removeprefix(namespace)}"
    return cell
