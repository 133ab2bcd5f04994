from pathlib import Path
from typing import Any

import click

from colwordnet.cli.common import NEW_FILE, corrections_option, graph_option
from colwordnet.graph.exporting import EXPORT_FORMATS, export


@click.command("export")
@click.argument("lexicons", nargs=-1, metavar="[LEXICON]...")
@graph_option
@click.option("--out", type=NEW_FILE, help="The file to write; .gz packs it.  [default: standard output]")
@click.option("--format", help=f"{', '.join(EXPORT_FORMATS)}.  [default: by the file's ending, or turtle]")
@click.option("--category", multiple=True, help="Only these categories, by name or lexical function: intense,Oper1")
@click.option("--min-confidence", default="all", show_default=True, help="high, medium, all or a number.")
@click.option("--origin", multiple=True, help="Only these origins: seed, predicted, imported, mined.")
@click.option("--word", multiple=True, help="Only edges with these words or senses, as base or collocate: rain,wind")
@click.option("--base-iri", help="Where edges, senses and entries are named.  [default: as in `build`]")
@click.option("--extends", metavar="ID:VERSION", help="The WordNet 3.0 that wn-lmf extends.  [default: omw-en:1.4]")
@click.option("--language", help="en, es or fr.  [default: en, or the one that the lexicons have]")
@click.option("--sentences", is_flag=True, help="Include the sentences of your own mined corpora.")
@corrections_option
def command(out: Path | None, **options: Any) -> None:
    """Write all or some edges as RDF, CSV, JSON Lines or WN-LMF.

    The edges come from the release, from the LEXICON files, or from the folder given with --graph.
    """
    out = None if out == Path("-") else out
    exported = export(out, **options)
    if out:
        click.echo(f"Wrote {exported.edges:,} edges to {out} ({exported.format})")
