from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, FOLDER, corrections_option, end_at_once_on_interrupt
from colwordnet.rdf.iris import BASE_IRI


@click.command("build")
@click.argument("lexicons", nargs=-1, metavar="[LEXICON]...")
@click.option("--out", type=FOLDER, default="output", show_default=True, help="The folder to write.")
@click.option("--definitions/--no-definitions", default=None, help="Add WordNet's definitions (fetches WordNet).")
@click.option("--examples/--no-examples", default=None, help="Add sentences from open corpora (fetches them).")
@click.option("--sentences/--no-sentences", default=None, help="Publish the sentences of your own mined corpora.")
@click.option("--base-iri", help=f"Where edges, senses and entries are named.  [default: {BASE_IRI}]")
@click.option("--babelnet", type=FILE, metavar="MAPPING", help="Link to BabelNet by your own table of ids.")
@click.option("--licence", metavar="IRI", help="For void.ttl.  [default: CC BY 4.0, unless an input has other terms]")
@corrections_option
@click.option("--drop-corrections", multiple=True, metavar="FILE", help="Stop applying a table that the folder has.")
def command(lexicons: tuple[str, ...], out: Path, **options: Any) -> None:
    """Turn lexicons into RDF dumps, dictionaries and a store.

    A new folder gets the release. To build your own lexicon beside it, name both: release mine.cwn

    What you leave out stays as the folder has it, so `build --out FOLDER` rebuilds what the folder is.
    """
    end_at_once_on_interrupt()
    built = colwordnet.build(lexicons, out, **options)
    click.echo(f"Built {built.edges:,} edges over {built.senses:,} senses in {built.folder}")
    if built.private_sentences:
        click.echo(
            f"Left {built.private_sentences:,} sentences of your corpora out of the RDF; --sentences publishes them"
        )
    if built.idle_corrections:
        raise click.ClickException(f"The graph was built, but corrections matched no edge: {built.idle_corrections:,}")
