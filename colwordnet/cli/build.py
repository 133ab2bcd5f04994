from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, FOLDER, corrections_option, end_at_once_on_interrupt
from colwordnet.rdf.iris import BASE_IRI, LICENCE


@click.command("build")
@click.argument("lexicons", nargs=-1, metavar="[LEXICON]...")
@click.option("--out", type=FOLDER, default="output", show_default=True, help="The folder to write.")
@click.option("--definitions", is_flag=True, help="Add WordNet's definitions and examples (fetches WordNet).")
@click.option("--base-iri", default=BASE_IRI, show_default=True, help="Where edges, senses and entries are named.")
@click.option("--babelnet", type=FILE, metavar="MAPPING", help="Link to BabelNet by your own table of ids.")
@click.option(
    "--licence", default=LICENCE, metavar="IRI", help="The licence that void.ttl states.  [default: CC BY 4.0]"
)
@corrections_option
def command(lexicons: tuple[str, ...], out: Path, **options: Any) -> None:
    """Turn lexicons into RDF dumps and a store.

    With no LEXICON, the release is built. To build your own beside it, name it too: release mine.cwn
    """
    end_at_once_on_interrupt()
    built = colwordnet.build(lexicons, out, **options)
    click.echo(f"Built {built.edges:,} edges over {built.senses:,} senses in {built.folder}")
