from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.classify import METHOD, language_option, typology_option
from colwordnet.cli.common import FILE, NEW_FILE, emit


@click.command("classifier")
@click.argument("file", type=FILE)
@language_option
@typology_option
@click.option("--method", type=METHOD, default="paper", show_default=True, help="The method to cross-validate.")
@click.option("--folds", type=click.IntRange(2), default=10, show_default=True)
@click.option("--shipped", is_flag=True, help="Test the shipped classifier instead.")
@click.option("--model", type=FILE, help="Test a classifier that `train` wrote instead.")
@click.option("--compare", is_flag=True, help="Train both methods on the shipped data, and test them instead.")
@click.option("--min-rows", type=click.IntRange(1), default=1, help="Score only the classes with this many rows.")
@click.option("--picture", type=NEW_FILE, help="Draw the confusion matrices into this .png or .svg file.")
@click.option("--format", type=click.Choice(["table", "json"]), default="table", show_default=True)
def command(file: Path, format: str, **options: Any) -> None:
    """Cross-validate or test the classifier on labelled rows."""
    import msgspec

    runs = colwordnet.evaluate_classifier(file, **options)
    from colwordnet.evaluate.classifier_report import report_lines

    emit([msgspec.json.encode(runs).decode(), "\n"] if format == "json" else report_lines(runs))
