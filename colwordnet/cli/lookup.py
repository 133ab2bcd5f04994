import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet import Collocation, ColWordNetError, Graph, UnknownWordError
from colwordnet.cli.common import emit, graph_option, language_option
from colwordnet.cli.entry_text import EntryText
from colwordnet.dictionary.search import is_mostly_collocate
from colwordnet.languages import load_language
from colwordnet.tabular import csv_lines


@click.command("lookup")
@click.argument("word", nargs=-1, required=True)
@graph_option
@language_option
@click.option("--category", help="Only this category, by name or lexical function.")
@click.option("--reverse", is_flag=True, help="WORD is a collocate: list the words that take it.")
@click.option("--min-confidence", default="medium", show_default=True, help="high, medium, all or a number.")
@click.option("--limit", type=click.IntRange(0), help="Patterns in each list of the text; 0 for all.  [default: 10]")
@click.option("--scores", is_flag=True, help="Show each pattern's confidence and salience in the text.")
@click.option("--format", type=click.Choice(["text", "json", "csv"]), default="text", show_default=True)
def command(
    word: tuple[str, ...], graph: Path | None, limit: int | None, scores: bool, format: str, **filters: Any
) -> None:
    """Show the collocates of a word, by sense and meaning, the most usual first.

    WORD may be inflected (Rains), or be a synset name (rain.n.01), a sense key, a synset id, an ILI id or, in a
    graph built with --babelnet, a BabelNet id.
    """
    opened, text = colwordnet.open(graph), " ".join(word)
    try:
        _show(opened, text, limit, scores, format, **filters)
    except UnknownWordError as error:
        others = (code for code in opened.languages if code != load_language(filters["language"]).code)
        if code := next((code for code in others if opened.knows(text, language=code)), None):
            raise ColWordNetError(
                f"{error} In {load_language(code).name} it has an entry: add --language {code}"
            ) from error
        raise


def _show(opened: Graph, text: str, limit: int | None, scores: bool, format: str, **filters: Any) -> None:
    if format == "csv":
        emit(csv_lines(Collocation._fields, opened.lookup(text, **filters)))
    elif format == "json":
        found = opened.lookup(text, **filters)
        evidence = opened.evidence(text, reverse=filters["reverse"], language=filters["language"])
        rows = [edge._asdict() | {"evidence": [s._asdict() for s in evidence.get(edge.edge, ())]} for edge in found]
        emit([json.dumps(rows, ensure_ascii=False, indent=1), "\n"])
    else:
        width = max(60, min(shutil.get_terminal_size((100, 0)).columns, 120))
        emit(list(_page(opened, text, EntryText(10 if limit is None else limit, width, scores), **filters)))


def _page(graph: Graph, word: str, text: EntryText, reverse: bool, language: str, **filters: Any) -> Iterator[str]:
    """A word that is mostly a collocate, such as "heavy", is shown in both roles."""
    roles = [role for role in (False, True) if graph.knows(word, reverse=role, language=language)]
    if reverse or len(roles) < 2:
        shown = [True] if reverse and True in roles else roles or [reverse]
    else:
        shown = [True, False] if is_mostly_collocate(graph.dictionary(language), word) else [False]
    entries = {role: graph.entry(word, reverse=role, language=language, **filters) for role in shown}
    for role in (role for role in shown if entries[role]):
        if len(shown) > 1:
            yield f"Words that take {word!r}:\n\n" if role else f"Collocates of {word!r}:\n\n"
        yield from text.lines(entries[role], graph.evidence(word, reverse=role, language=language))
    if not any(entries.values()):
        yield f"Nothing is known for {word!r} with these filters. Try --min-confidence all.\n"
    yield from text.footnotes()
    if True in roles and True not in shown:
        yield f"{word!r} is also a collocate; --reverse lists the words that take it.\n"
