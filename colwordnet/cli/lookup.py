import json
import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

import colwordnet
from colwordnet import CATEGORIES, Collocation, SenseEntry
from colwordnet.cli.common import emit, graph_option
from colwordnet.store.results import csv_lines, printable

_GLUE = "\u00a0"  # keeps a pattern on one line with its score


@click.command("lookup")
@click.argument("word", nargs=-1, required=True)
@graph_option
@click.option("--category", help="Only this category, by name or lexical function.")
@click.option("--reverse", is_flag=True, help="WORD is an adjective or verb: list the nouns that take it.")
@click.option("--min-confidence", default="medium", show_default=True, help="high, medium, all or a number.")
@click.option("--format", type=click.Choice(["text", "json", "csv"]), default="text", show_default=True)
def command(
    word: tuple[str, ...], graph: Path | None, category: str | None, reverse: bool, min_confidence: str, format: str
) -> None:
    """Show the collocates of a noun, by sense and meaning.

    WORD may be inflected (Rains), or be a synset name (rain.n.01), a sense key, a synset id or an ILI id.
    """
    opened, text = colwordnet.open(graph), " ".join(word)
    if format == "text":
        entries = opened.entry(text, category=category, reverse=reverse, min_confidence=min_confidence)
        nothing = f"Nothing is known for {text!r} with these filters. Try --min-confidence all.\n"
        emit([line for entry in entries for line in _entry_lines(entry)][:-1] or [nothing])
        return
    found = opened.lookup(text, category=category, reverse=reverse, min_confidence=min_confidence)
    if format == "csv":
        emit(csv_lines(Collocation._fields, found))
    else:
        emit([json.dumps([edge._asdict() for edge in found], ensure_ascii=False, indent=1), "\n"])


def _entry_lines(entry: SenseEntry) -> Iterator[str]:
    sense, width = entry.sense, max(60, min(shutil.get_terminal_size((100, 0)).columns, 120))
    kind = f"a kind of {', '.join(sense.kind_of[:2])}" if sense.kind_of else ""
    about = "; ".join(filter(None, [", ".join(sense.synonyms[:4]), sense.definition or kind]))
    yield printable(f"{sense.lemma} {sense.number} ({sense.name})  {about}").rstrip() + "\n"
    for name, edges in entry.categories.items():
        items = ", ".join(f"{printable(edge.pattern)} {edge.confidence:.2f}".replace(" ", _GLUE) for edge in edges)
        yield f"  {name}: {CATEGORIES[name].meaning}\n"
        lines = textwrap.wrap(items, width - 6, break_on_hyphens=False, break_long_words=False)
        yield from (f"      {line.replace(_GLUE, ' ')}\n" for line in lines)
    yield "\n"
