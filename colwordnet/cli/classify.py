from pathlib import Path

import click

import colwordnet
from colwordnet.cli.common import FILE, emit
from colwordnet.languages import language_codes

LANGUAGE = click.Choice(language_codes(), case_sensitive=False)
METHOD = click.Choice(["network", "paper"])
language_option = click.option("--language", type=LANGUAGE, help="[default: the model's, or en]")
typology_option = click.option(
    "--typology",
    type=click.Choice(["functions", "general", "subcategories"]),
    default="functions",
    show_default=True,
    help="Lexical functions, or the 2013 paper's five general categories, or their subcategories.",
)


@click.command("classify")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@language_option
@click.option("--model", type=FILE, help="A classifier that `train` wrote.  [default: the shipped one]")
def command(file: Path, language: str | None, model: Path | None) -> None:
    """Label marked pairs with lexical functions.

    FILE is JSON Lines (- for standard input) or a table. Each row has text, base_span and collocate_span,
    or else base and collocate, and is printed as a line of JSON with `predicted` added.
    """
    import msgspec

    emit(msgspec.json.encode(row).decode() + "\n" for row in colwordnet.classify(file, language=language, model=model))
