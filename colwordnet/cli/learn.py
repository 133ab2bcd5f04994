from pathlib import Path
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FILE, NEW_FILE, corrections_option, language_option

METHODS = ("ranker", "paper", "analogy")


def vector_options(command: Any) -> Any:
    for option in (
        click.option("--babelnet", type=FILE, help="A mapping from the vectors' BabelNet ids to WordNet."),
        click.option(
            "--shared-vectors", type=FILE, help="The baselines' space of words and synsets, in word2vec format."
        ),
        click.option("--sense-vectors", type=FILE, help="The baselines' space of senses, in word2vec format."),
    ):
        command = option(command)
    return command


@click.command("learn")
@click.option("--out", type=NEW_FILE, required=True, help="The lexicon to write.")
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True)
@click.option("--seeds", type=FILE, help="Your own table of base, collocate and category.")
@click.option("--bases", multiple=True, help="Words, or synsets with their hyponyms: rain,feeling.n.01")
@click.option("--corpus", multiple=True, type=click.Path(exists=True), help="Your own text, as further evidence.")
@language_option
@corrections_option
@vector_options
def command(out: Path, bases: tuple[str, ...], **options: Any) -> None:
    """Learn collocations from seeds, and write a lexicon."""
    names = [name for text in bases for name in text.split(",") if name.strip()]
    written = colwordnet.learn_lexicon(out, bases=names, **options)
    click.echo(f"Wrote {written.edges:,} edges over {written.base_senses:,} base senses to {written.path}")
