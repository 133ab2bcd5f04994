import json
import shutil
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet import Collocation
from colwordnet.cli.common import emit, graph_option
from colwordnet.store.dictionary import entry_lines
from colwordnet.store.graph import OtherRoleError
from colwordnet.store.results import csv_lines


@click.command("lookup")
@click.argument("word", nargs=-1, required=True)
@graph_option
@click.option("--category", help="Only this category, by name or lexical function.")
@click.option("--reverse", is_flag=True, help="WORD is an adjective or verb: list the nouns that take it.")
@click.option("--min-confidence", default="medium", show_default=True, help="high, medium, all or a number.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    help="Patterns in each group of the text; 0 for all.  [default: 12, or 6 in reverse]",
)
@click.option("--format", type=click.Choice(["text", "json", "csv"]), default="text", show_default=True)
def command(word: tuple[str, ...], graph: Path | None, limit: int | None, format: str, **filters: Any) -> None:
    """Show the collocates of a noun, by sense and meaning.

    WORD may be inflected (Rains), or be a synset name (rain.n.01), a sense key, a synset id, an ILI id or, in a
    graph built with --babelnet, a BabelNet id.
    """
    opened, text = colwordnet.open(graph), " ".join(word)
    if format == "csv":
        emit(csv_lines(Collocation._fields, opened.lookup(text, **filters)))
    elif format == "json":
        found, evidence = opened.lookup(text, **filters), opened.evidence(text, reverse=filters["reverse"])
        rows = [edge._asdict() | {"evidence": [s._asdict() for s in evidence.get(edge.edge, ())]} for edge in found]
        emit([json.dumps(rows, ensure_ascii=False, indent=1), "\n"])
    else:
        try:
            entries = opened.entry(text, **filters)
        except OtherRoleError:
            filters["reverse"] = not filters["reverse"]
            entries = opened.entry(text, **filters)
        limit = (6 if filters["reverse"] else 12) if limit is None else limit
        width = max(60, min(shutil.get_terminal_size((100, 0)).columns, 120))
        page = list(entry_lines(entries, opened.evidence(text, reverse=filters["reverse"]), limit, width))
        emit(page or [f"Nothing is known for {text!r} with these filters. Try --min-confidence all.\n"])
        if not filters["reverse"] and opened.knows(text, reverse=True):
            emit([f"\n{text!r} is also a collocate; --reverse lists the nouns that take it.\n"])
