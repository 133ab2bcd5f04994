from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE, language_option


@click.command("import")
@click.argument("table", metavar="LIST", type=FILE)
@click.option("--out", type=NEW_FILE, required=True, help="The lexicon to write.")
@click.option("--strict", is_flag=True, help="Write nothing if any row cannot be used.")
@language_option
@click.option("--licence", default="", help="The table's terms, if they are not CC BY 4.0.")
def command(table: Path, out: Path, **options: Any) -> None:
    """Turn your own table of collocations into a sense-linked lexicon.

    LIST is CSV, TSV or xlsx with the columns base, collocate and category, and optionally construction, base_sense,
    collocate_sense, pattern, confidence and salience.
    """
    written = colwordnet.import_list(table, out, **options)
    for problem in written.problems:
        click.echo(f"{table}, {problem}", err=True)
    left_out = f"; rows left out, as listed: {len(written.problems):,}" if written.problems else ""
    click.echo(f"Wrote {written.edges:,} edges to {written.path}{left_out}")
