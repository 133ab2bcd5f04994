from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE, emit
from colwordnet.cli.learn import METHODS, vector_options
from colwordnet.tabular import table_lines


@click.command("edges")
@click.argument("gold", type=FILE)
@click.option("--senses", type=FILE, help="A second gold table with base_sense and collocate_sense.  [default: GOLD]")
@click.option("--method", "methods", type=click.Choice(METHODS), multiple=True, default=METHODS)
@click.option("--seeds", type=FILE, help="Your own seeds.")
@click.option("--out", type=NEW_FILE, help="Also write the first method's edges as a lexicon.")
@vector_options
def command(gold: Path, **options: Any) -> None:
    """Score each method's collocates and senses on a gold table, with its bases left out of training."""
    for method, rankings, senses in colwordnet.evaluate_edges(gold, **options):
        rows = [(group, bases, *(f"{value:.3f}" for value in values)) for group, bases, *values in rankings]
        emit([*table_lines([method, "bases", "P@1", "P@5", "MRR", "MAP"], rows), "\n"])
        if senses:
            click.echo(
                f"Senses: both right {senses.both:.3f}, base {senses.base:.3f}, collocate {senses.collocate:.3f}; "
                f"{senses.covered:.3f} of {senses.pairs} pairs covered\n"
            )
