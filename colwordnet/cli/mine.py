from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.annotate import CORPUS, input_options, model_options
from colwordnet.cli.common import NEW_FILE, corrections_option
from colwordnet.text.annotation import MIN_FREQUENCY


@click.command("mine")
@click.argument("corpus", nargs=-1, required=True, type=CORPUS)
@click.option("--out", type=NEW_FILE, help="The lexicon to write.")
@click.option("--pairs", type=NEW_FILE, help="A CSV table to write: every pair with its scores, free ones too.")
@click.option("--min-frequency", type=click.IntRange(1), default=MIN_FREQUENCY, show_default=True)
@click.option("--name", help="The corpus's name in the graph.  [default: that of the file or folder]")
@click.option("--licence", default="", help="The corpus's licence. The lexicon quotes its sentences.")
@click.option("--workers", type=click.IntRange(1), help="Local processes.  [default: one a core, as memory allows]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@corrections_option
@input_options
@model_options
def command(corpus: tuple[Path, ...], out: Path | None, pairs: Path | None, **options: Any) -> None:
    """Find the collocations of a corpus, and write them as a lexicon with evidence.

    CORPUS is files of any kind that `annotate` reads, or folders of those. To resume a stopped run, repeat it.
    """
    mined = colwordnet.mine(corpus, out, pairs=pairs, **options)
    click.echo(f"Read {mined.words:,} words: {mined.pairs:,} distinct pairs, {mined.collocations:,} collocations")
    if pairs:
        click.echo(f"Wrote the pairs to {pairs}")
    if out:
        click.echo(f"Wrote {mined.edges:,} edges to {out}")
