import json
from itertools import zip_longest
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, emit, graph_option
from colwordnet.cli.retrofit import lexicon_option, vectors_option
from colwordnet.tabular import table_lines


@click.command("neighbours")
@click.argument("base")
@click.argument("collocate")
@click.option("--category", multiple=True, help="Retrofit for these categories.")
@vectors_option
@click.option("--retrofitted", type=FILE, help="A file that `retrofit` wrote, in place of --category.")
@lexicon_option
@graph_option
@click.option("--count", default=5, show_default=True, help="How many words to show.")
@click.option("--pos", type=click.Choice(["n", "v", "a", "r"]), help="Only this part of speech (fetches WordNet).")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(format: str, **options: Any) -> None:
    """Show the words nearest to a collocation, before and after retrofitting.

    For example: colwordnet neighbours sympathy intense --category intense
    """
    found = colwordnet.neighbours(**options)
    if format == "json":
        spaces = {name: [{"word": w, "cosine": round(c, 4)} for w, c in near] for name, near in found._asdict().items()}
        emit([json.dumps(spaces, indent=1), "\n"])
    else:
        emit(table_lines(found._fields, zip_longest(*([f"{c:.2f} {word}" for word, c in near] for near in found))))
