from pathlib import Path

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE, emit
from colwordnet.tabular import table_lines


@click.command("confidence")
@click.argument("judged", type=FILE)
@click.argument("lexicons", nargs=-1, metavar="[LEXICON]...")
@click.option("--plot", type=NEW_FILE, help="Write the calibration plot here, as PNG or SVG.")
def command(judged: Path, lexicons: tuple[str, ...], plot: Path | None) -> None:
    """Compare confidence and salience with a random sample of edges that were judged.

    JUDGED has the columns base_sense, category, collocate_sense and verdict, and optionally printed.
    """
    tables = colwordnet.evaluate_confidence(judged, lexicons, plot)
    for label, rows in zip(("level", "confidence band", "salience band"), tables, strict=True):
        cells = [(*row[:4], *(None if share is None else f"{share:.3f}" for share in row[4:])) for row in rows]
        header = ["origin", label, "edges", "judged", "mean confidence", "precision", "mean salience", "printed"]
        emit([*table_lines(header, cells), "\n"])
