from pathlib import Path

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE, emit
from colwordnet.store.results import table_lines


@click.command("confidence")
@click.argument("judged", type=FILE)
@click.argument("lexicons", nargs=-1, metavar="[LEXICON]...")
@click.option("--plot", type=NEW_FILE, help="Write the calibration plot here, as PNG or SVG.")
def command(judged: Path, lexicons: tuple[str, ...], plot: Path | None) -> None:
    """Compare confidences with a random sample of edges that were judged right or wrong.

    JUDGED has the columns base, base_sense, category, collocate, collocate_sense and verdict.
    """
    for label, rows in zip(("level", "band"), colwordnet.evaluate_confidence(judged, lexicons, plot), strict=True):
        cells = [(*row[:4], f"{row.confidence:.3f}", f"{row.precision:.3f}") for row in rows]
        emit([*table_lines(["origin", label, "edges", "judged", "mean confidence", "precision"], cells), "\n"])
