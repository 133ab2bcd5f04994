import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import graph_option, language_option
from colwordnet.progress import progress
from colwordnet.text import formats
from colwordnet.text.annotation import INPUT_FORMATS, SHIPPED, THRESHOLD

CORPUS = click.Path(exists=True, allow_dash=True, path_type=Path)
WRITERS: dict[str, Callable] = {
    "text": formats.highlighted,
    "jsonl": formats.json_lines,
    "json": formats.json_lines,
    "turtle": formats.rdf,
    "rdf": formats.rdf,
    "ntriples": partial(formats.rdf, turtle=False),
}
_THRESHOLD_HELP = "Pairs less likely than this to be collocations count as free combinations."
_CLASSIFIER_HELP = f"Find each function in its sentence, with a model that `train` wrote or with `{SHIPPED}`."


def model_options(function: Callable) -> Callable:
    chance = click.FloatRange(0, 1)
    threshold = click.option("--threshold", type=chance, default=THRESHOLD, show_default=True, help=_THRESHOLD_HELP)
    classifier = click.option("--classifier", metavar="FILE", help=_CLASSIFIER_HELP)
    return language_option(threshold(classifier(function)))


def input_options(function: Callable) -> Callable:
    format = click.option("--input-format", type=click.Choice(INPUT_FORMATS), help="[default: by suffix]")
    field = click.option("--field", default="text", show_default=True, help="The field of JSON Lines with the text.")
    return format(field(function))


@click.command("annotate")
@click.argument("files", nargs=-1, type=CORPUS)
@click.option("--format", type=click.Choice(list(WRITERS)), default="text", show_default=True)
@graph_option
@input_options
@model_options
def command(files: tuple[Path, ...], format: str, graph: Path | None, **options: Any) -> None:
    """Find and classify the collocations in a text.

    FILES are text, Markdown, HTML, Word, PDF, JSON Lines or CoNLL-U, or folders of those.
    With none, standard input is read.
    """
    passages = colwordnet.annotate_files(files or "-", graph=colwordnet.open(graph) if graph else None, **options)
    for piece in WRITERS[format](passages if sys.stdout.isatty() else progress(passages, "Passages")):
        click.echo(piece, nl=False)
