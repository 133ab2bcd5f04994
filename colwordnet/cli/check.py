import json
from collections.abc import Iterator
from pathlib import Path

import click

import colwordnet
from colwordnet import CATEGORIES, Collocation
from colwordnet.api.checking import check
from colwordnet.cli.common import emit, graph_option
from colwordnet.store.check import Check
from colwordnet.tabular import printable


@click.command("check")
@click.argument("phrase", nargs=-1, required=True)
@graph_option
@click.option("--min-confidence", default="medium", show_default=True, help="high, medium, all or a number.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(phrase: tuple[str, ...], graph: Path | None, min_confidence: str, format: str) -> None:
    """Say whether a phrase is a known collocation, and what people say instead.

    For example: colwordnet check "made a photo"
    """
    result = check(" ".join(phrase), graph=colwordnet.open(graph), min_confidence=min_confidence)
    if format == "json":
        emit([json.dumps(result.as_dict(), ensure_ascii=False, indent=1), "\n"])
    else:
        emit(printable(line) + "\n" for line in _lines(result))


def _lines(result: Check) -> Iterator[str]:
    pair = f"{result.collocate} + {result.base}" if result.base else "the graph has no collocations for its noun"
    yield f'"{result.phrase}" is {result.verdict} ({pair}).'
    width = max((len(edge.pattern) for edge in (*result.matches, *result.alternatives)), default=0)
    if result.matches and not result.known:
        yield "This part is known:"
    yield from (_edge_line(edge, width) for edge in result.matches)
    if result.spellings:
        yield f"Did you mean {', '.join(result.spellings)}?"
    if result.alternatives:
        yield f"{result.offer}:"
        yield from (_edge_line(edge, width) for edge in result.alternatives)


def _edge_line(edge: Collocation, width: int) -> str:
    return f"  {edge.pattern:{width}}  {edge.confidence:.2f}  {edge.category}: {CATEGORIES[edge.category].meaning}"
