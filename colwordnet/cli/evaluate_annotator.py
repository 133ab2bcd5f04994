import json
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.annotate import model_options
from colwordnet.cli.common import FILE, emit, graph_option
from colwordnet.tabular import table_lines


@click.command("annotator")
@click.argument("sample", type=FILE)
@click.option("--construction", "constructions", multiple=True, help="One that the sample marks.  [default: all]")
@graph_option
@model_options
@click.option("--direct-objects", is_flag=True, help="The sample marks no verb with a preposition before its noun.")
@click.option("--format", type=click.Choice(["table", "json"]), default="table", show_default=True)
def command(sample: Path, format: str, graph: Path | None, **options: Any) -> None:
    """Measure the precision and recall of `annotate`.

    SAMPLE is JSON Lines with `text` and `collocations`.
    """
    scores = colwordnet.evaluate_annotator(sample, graph=colwordnet.open(graph) if graph else None, **options)
    if format == "json":
        emit([json.dumps([score._asdict() for score in scores], indent=1), "\n"])
    else:
        rows = ([f"{cell:.2f}" if isinstance(cell, float) else cell for cell in score] for score in scores)
        emit(table_lines([name.replace("_", " ") for name in scores[0]._fields], rows))
