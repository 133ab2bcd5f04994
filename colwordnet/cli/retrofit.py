from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE, graph_option
from colwordnet.vectors.settings import ITERATIONS, TOP, VECTOR_FORMATS

lexicon_option = click.option("--lexicon", "lexicons", multiple=True, help="A lexicon file.  [default: release]")
vectors_option = click.option("--vectors", type=FILE, help="The original vectors.  [default: the Google News sample]")


@click.command("retrofit")
@click.argument("vectors", type=FILE)
@click.option("--category", multiple=True, required=True, help="One or several (intense,perform), or all.")
@click.option("--out", type=NEW_FILE, required=True, help="The file to write; .gz, .bz2 or .xz packs it.")
@click.option(
    "--format",
    type=click.Choice(list(VECTOR_FORMATS)),
    help="[default: by the ending .bin, .glove or .kv; otherwise word2vec's text]",
)
@lexicon_option
@graph_option
@click.option("--top", default=TOP, show_default=True, help="Collocates for each base and category.")
@click.option("--iterations", default=ITERATIONS, show_default=True)
@click.option("--min-confidence", default="all", show_default=True, help="high, medium, all or a number.")
def command(**options: Any) -> None:
    """Draw word vectors towards their collocates.

    VECTORS is a word2vec (text or binary), GloVe or gensim file. Every word is kept.
    """
    done = colwordnet.retrofit(**options)
    click.echo(f"Wrote {done.words:,} vectors to {done.path}; {done.links:,} collocations moved {done.moved:,} of them")
