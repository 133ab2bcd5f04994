import json
from collections.abc import Iterator
from pathlib import Path

import click

import colwordnet
from colwordnet import Collocation, Graph
from colwordnet.checking.translating import translate_by_sense
from colwordnet.cli.common import emit, graph_option
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.tabular import csv_lines, printable


@click.command("translate")
@click.argument("phrase", nargs=-1, required=True)
@click.option("--from", "source", required=True, help="The phrase's language: en, es or fr.")
@click.option("--to", "target", required=True, help="The language to say it in.")
@graph_option
@click.option("--format", type=click.Choice(["text", "json", "csv"]), default="text", show_default=True)
def command(phrase: tuple[str, ...], source: str, target: str, graph: Path | None, format: str) -> None:
    """Say a collocation in another language, by its meaning and not word by word."""
    opened, text = colwordnet.open(graph), " ".join(phrase)
    if format == "text":
        emit(printable(line) + "\n" for line in list(_lines(opened, text, source, target)))
        return
    found = colwordnet.translate(text, source=source, target=target, graph=opened)
    if format == "csv":
        emit(csv_lines(Collocation._fields, found))
    else:
        emit([json.dumps([edge._asdict() for edge in found], ensure_ascii=False, indent=1), "\n"])


def _lines(graph: Graph, phrase: str, source: str, target: str) -> Iterator[str]:
    senses = translate_by_sense(phrase, source=source, target=target, graph=graph)
    for each in senses:
        sense = graph.sense(each.base_sense, language=source)
        which = f"{sense.lemma}: {sense.label}; " if sense.signpost or len(senses) > 1 else ""
        guess = "" if each.pattern else "  This pair is not listed, so these are guesses."
        yield f"{each.pattern or phrase}  ({which}{each.category}: {CATEGORIES[each.category].meaning}){guess}"
        yield "  " + ", ".join(edge.pattern for edge in each.translations)
    if not senses:
        yield f'No translation is known for "{phrase}".'
