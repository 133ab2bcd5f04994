import json
import sys
from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.checking.records import Flag
from colwordnet.cli.annotate import CORPUS, input_options
from colwordnet.cli.common import emit, graph_option, language_option
from colwordnet.tabular import printable


@click.command("proofread")
@click.argument("files", nargs=-1, type=CORPUS)
@click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is found.")
@graph_option
@language_option
@input_options
def command(files: tuple[Path, ...], format: str, strict: bool, graph: Path | None, **options: Any) -> None:
    """Find wrong collocates, prepositions and articles in a text, and offer repairs.

    FILES are in any format that `annotate` reads, or folders of those. With none, standard input is read.
    """
    count = 0
    for flag in colwordnet.proofread_files(files or "-", graph=colwordnet.open(graph), **options):
        emit([json.dumps(flag.as_dict(), ensure_ascii=False) if format == "jsonl" else _line(flag), "\n"])
        count += 1
    if format == "text":
        click.echo(f"{count or 'No'} mistake{'s' * (count != 1)} found.", err=True)
    if strict and count:
        sys.exit(1)


def _line(flag: Flag) -> str:
    repairs = " or ".join(f'"{each}"' for each in flag.suggestions)
    return printable(f'{flag.document}:{flag.line}:{flag.column}: "{flag.text}" -> {repairs}. {flag.reason}')
