from pathlib import Path

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE


@click.command("import")
@click.argument("table", metavar="LIST", type=FILE)
@click.option("--out", type=NEW_FILE, required=True, help="The lexicon to write.")
@click.option("--strict", is_flag=True, help="Write nothing if any row cannot be used.")
def command(table: Path, out: Path, strict: bool) -> None:
    """Turn your own table of collocations into a sense-linked lexicon.

    LIST is CSV, TSV or xlsx with the columns base, collocate and category, and optionally base_sense,
    collocate_sense, pattern and confidence.
    """
    written = colwordnet.import_list(table, out, strict=strict)
    for problem in written.problems:
        click.echo(f"{table}, {problem}", err=True)
    left_out = f"; rows left out, as listed: {len(written.problems):,}" if written.problems else ""
    click.echo(f"Wrote {written.edges:,} edges to {written.path}{left_out}")
