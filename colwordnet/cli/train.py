from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.classify import LANGUAGE, METHOD, typology_option
from colwordnet.cli.common import FILE, NEW_FILE


@click.command("train")
@click.argument("files", nargs=-1, type=FILE)
@click.option("--out", type=NEW_FILE, required=True, help="The classifier to write, such as mine.npz.")
@click.option("--language", type=LANGUAGE, default="en", show_default=True)
@click.option("--method", type=METHOD, default="network", show_default=True, help="paper: the 2013 paper's SVMs.")
@typology_option
@click.option("--shipped", is_flag=True, help="Add the data that the shipped classifier learnt from.")
def command(files: tuple[Path, ...], out: Path, **options: Any) -> None:
    """Train the classifier on labelled sentences.

    FILES have the rows of `classify`, each with a lexical_function. A lexicon will do too.
    """
    trained = colwordnet.train_classifier(files, out, **options)
    click.echo(f"Learnt {len(trained.classes)} classes from {trained.rows:,} rows, and wrote {trained.path}")
