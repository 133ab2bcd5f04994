import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet import CATEGORIES, Check, Collocation
from colwordnet.cli.common import emit, graph_option, language_option
from colwordnet.tabular import printable

_VERDICTS = {"known": ("known", "green"), "mistake": ("a mistake", "red"), "unlisted": ("unlisted", None)}


@click.command("check")
@click.argument("phrase", nargs=-1, required=True)
@graph_option
@language_option
@click.option("--min-confidence", default="medium", show_default=True, help="high, medium, all or a number.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(phrase: tuple[str, ...], graph: Path | None, format: str, **options: Any) -> None:
    """Say whether a phrase is a known collocation, a mistake or unlisted, and repair a mistake.

    For example: colwordnet check "I did a mistake"
    """
    result = colwordnet.check(" ".join(phrase), graph=colwordnet.open(graph), **options)
    if format == "json":
        emit([json.dumps(result.as_dict(), ensure_ascii=False, indent=1), "\n"])
        return
    words, colour = _VERDICTS[result.verdict]
    pair = f" ({result.collocate} + {result.base})" if result.base and result.collocate else ""
    click.echo(printable(f'"{result.phrase}" is ') + click.style(words, fg=colour) + printable(f"{pair}."))
    emit(printable(line) + "\n" for line in _details(result))


def _details(result: Check) -> Iterator[str]:
    width = max((len(edge.pattern) for edge in (*result.matches, *result.alternatives)), default=0)
    if not (result.known and result.matches):
        yield result.reason
    if result.suggestions:
        yield "Write: " + " or ".join(f'"{each}"' for each in result.suggestions)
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
