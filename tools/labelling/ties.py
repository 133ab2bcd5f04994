"""Whether listed pairs, drawn as running text has them, are tied or free: see ties.md."""

import random
import re
from pathlib import Path

import click

from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import lemma_of
from colwordnet.model.counts import shipped_counts
from labelling.batches import answer_lines, round_argument, write_batches

BATCH = 30_000  # characters


@click.group()
def ties() -> None:
    """Tell tied pairs from free ones."""


@ties.command()
@round_argument
@click.argument("lexicon_file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--size", default=5000, show_default=True)
def cut(folder: Path, lexicon_file: Path, size: int) -> None:
    edges = sorted(read_lexicon(lexicon_file).edges, key=lambda edge: edge.salience)
    patterns = {(lemma_of(edge.base), edge.construction, lemma_of(edge.collocate)): edge.pattern for edge in edges}
    weights = [shipped_counts("en").seen(*pair).count ** 0.8 for pair in patterns]
    drawn = list(dict.fromkeys(random.Random(0).choices(list(patterns), weights, k=size)))
    write_batches(folder, "ties", (f"{number} {patterns[pair]}" for number, pair in enumerate(drawn, 1)), BATCH)
    (folder / "ties.key").write_text("\n".join(map("\t".join, drawn)), encoding="utf-8")


@ties.command()
@round_argument
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def merge(folder: Path, out: Path) -> None:
    text = " ".join(answer_lines(folder, "ties"))
    pairs = (folder / "ties.key").read_text("utf-8").splitlines()
    rows = [
        f"{pairs[int(number) - 1]}\t{'yes' if code == 't' else 'no'}"
        for number, code in re.findall(r"(\d+)([tf])", text)
    ]
    out.write_text("\n".join(["base\tconstruction\tcollocate\ttied", *rows, ""]), encoding="utf-8")
