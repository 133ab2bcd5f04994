import json
from pathlib import Path
from typing import Any

import click

from colwordnet.api.annotating import AnnotatorScore, evaluate_annotator
from colwordnet.cli.annotate import model_options
from colwordnet.cli.common import FILE, emit
from colwordnet.tabular import table_lines


@click.command("annotator")
@click.argument("sample", type=FILE, required=False)
@click.option("--pairs", is_flag=True, help="Cross-validate the detector on its own labelled pairs instead.")
@model_options
@click.option("--format", type=click.Choice(["table", "json"]), default="table", show_default=True)
def command(sample: Path | None, format: str, **options: Any) -> None:
    """Measure the precision and recall of `annotate`.

    SAMPLE is JSON Lines with `text` and `collocations`. The default is a model-labelled sample of real text.
    """
    scores = evaluate_annotator(sample, **options)
    if format == "json":
        emit([json.dumps([score._asdict() for score in scores], indent=1), "\n"])
    else:
        rows = ([f"{cell:.2f}" if isinstance(cell, float) else cell for cell in score] for score in scores)
        emit(table_lines([name.replace("_", " ") for name in AnnotatorScore._fields], rows))
