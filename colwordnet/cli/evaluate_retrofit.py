from statistics import mean
from typing import Any

import click
import msgspec

import colwordnet
from colwordnet.cli.common import FILE, emit, graph_option
from colwordnet.cli.retrofit import lexicon_option, vectors_option
from colwordnet.tabular import table_lines
from colwordnet.vectors.settings import TABLE_3


@click.command("retrofit")
@click.argument("gold", type=FILE)
@click.option("--category", multiple=True, default=[",".join(TABLE_3)], show_default=True)
@vectors_option
@lexicon_option
@graph_option
@click.option("--seed", default=0, show_default=True, help="Of the random distractors.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(format: str, **options: Any) -> None:
    """How far retrofitting parts right collocates from random words.

    GOLD is a table of base, collocate and category.
    """
    rows = colwordnet.evaluate_retrofit(**options)
    if format == "json":
        emit([msgspec.json.format(msgspec.json.encode([row._asdict() for row in rows])).decode(), "\n"])
        return
    emit(table_lines(rows[0]._fields, ([*row[:3], *(f"{number:.3f}" for number in row[3:])] for row in rows)))
    before = {row.category: row for row in rows if row.space == "original"}
    click.echo()
    for space in dict.fromkeys(row.space for row in rows if row.space != "original"):
        after = [row for row in rows if row.space == space]
        gain = mean(row.gap - before[row.category].gap for row in after)
        worst = min(row.simlex - before[row.category].simlex for row in after)
        click.echo(f"{space}: the gap changes by {gain:+.3f} on average; SimLex-999 by {worst:+.3f} at worst")
