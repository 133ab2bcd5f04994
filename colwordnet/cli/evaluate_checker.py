import json
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, emit, graph_option, language_option
from colwordnet.tabular import printable, table_lines


@click.command("checker")
@click.option("--phrases", type=FILE, help="A TSV file with the columns phrase, verdict (good or mistake) and repair.")
@click.option("--marked", type=FILE, help="Paragraphs with mistakes marked as [wrong words=>repair|repair].")
@click.option("--prose", type=click.Path(exists=True, path_type=Path), multiple=True, help="Edited text.")
@click.option("--faults", is_flag=True, help="Also list the cases that went wrong.")
@graph_option
@language_option
@click.option("--format", type=click.Choice(["table", "json"]), default="table", show_default=True)
def command(faults: bool, graph: Path | None, format: str, **options: Any) -> None:
    """Measure `check` on labelled phrases, and `proofread` on marked paragraphs and on edited prose."""
    scores = colwordnet.evaluate_checker(graph=colwordnet.open(graph), **options)
    if format == "json":
        emit([json.dumps([score._asdict() for score in scores], ensure_ascii=False, indent=1), "\n"])
        return
    emit(table_lines(["measure", "count", "of", "rate"], ([*score[:3], f"{score.rate:.3f}"] for score in scores)))
    for score in scores:
        if faults and score.faults:
            emit([f"\n{score.measure}\n", *(f"  {printable(fault)}\n" for fault in score.faults)])
