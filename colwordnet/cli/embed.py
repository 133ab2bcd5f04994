import shlex
from typing import Any

import click

import colwordnet
from colwordnet.cli.common import FOLDER


@click.command("embed")
@click.argument("corpus", nargs=-1, required=True)
@click.option("--out", type=FOLDER, default="vectors", show_default=True, help="Where senses.bin and shared.bin go.")
@click.option("--dimensions", type=click.IntRange(1, 20_000), default=300, show_default=True)
@click.option("--window", type=click.IntRange(1, 1000), default=8, show_default=True, help="Words on each side.")
@click.option("--epochs", type=int, help="[default: 5 for a large corpus, up to 20 for a small one]")
@click.option("--min-count", default=5, show_default=True, help="Rarer words and senses get no vector.")
@click.option("--workers", type=int, help="With 1, a run can be repeated exactly.  [default: every core]")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, show_default=True)
@click.option("--input-format", type=click.Choice(["text", "jsonl", "conllu"]), help="[default: by each file's ending]")
@click.option("--field", default="text", show_default=True, help="The field of JSON Lines that holds the text.")
def command(**options: Any) -> None:
    """Train sense vectors, and vectors of words and synsets together, on a corpus.

    CORPUS is files or folders of English text. SemCor's files keep their own tags; the name semcor fetches them.
    """
    done = colwordnet.embed(**options)
    click.echo(f"Read {done.words:,} words, {done.tagged:,} of them with a sense.")
    click.echo(f"Wrote {done.senses:,} senses to {done.sense_vectors}")
    click.echo(f"Wrote {done.shared:,} words and synsets to {done.shared_vectors}")
    files = shlex.join(["--sense-vectors", str(done.sense_vectors), "--shared-vectors", str(done.shared_vectors)])
    click.echo(f"Next: colwordnet learn --method paper {files} --out mine.cwn")
