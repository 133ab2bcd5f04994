"""A second reader chooses the collocate that should head each list: see heads.md."""

from collections import defaultdict
from pathlib import Path

import click

from colwordnet.lexicon.categories import CONSTRUCTIONS, MEANINGLESS
from colwordnet.lexicon.spelling import normal_word
from colwordnet.model.seeds import Seed, Seeds
from labelling.batches import answer_lines, round_argument, write_batches
from labelling.entries import english_headwords

BATCH = 60_000  # characters
SHORTEST_LIST = 3


@click.group()
def heads() -> None:
    """Choose the heads of the English lists."""


@heads.command()
@round_argument
@click.option("--first", default=7000, show_default=True, help="How many headwords, the commonest first.")
def cut(folder: Path, first: int) -> None:
    lists = defaultdict(lambda: defaultdict(set))
    for seed in Seeds.read("en").pairs:
        if seed.accepted and seed.category != MEANINGLESS:
            lists[_headword(seed)][seed.category].add(seed.collocate.replace(" ", "_"))
    items = []
    for word, pos in english_headwords(25_000)[:first]:
        long = {category: words for category, words in lists[f"{word} {pos}"].items() if len(words) >= SHORTEST_LIST}
        if groups := [f"{category}: {' '.join(sorted(words))}" for category, words in long.items()]:
            items.append("|".join([f"{word} {pos}", *groups]))
    write_batches(folder, "heads", items, BATCH)


@heads.command()
@round_argument
def merge(folder: Path) -> None:
    lines = (line.partition(":") for line in answer_lines(folder, "heads"))
    chosen = {(headword, normal_word(word)) for headword, _, words in lines for word in words.split()}
    seeds = Seeds.read("en")
    seeds.pairs = [
        seed._replace(chosen="yes")
        if seed.category != MEANINGLESS and (_headword(seed), seed.collocate) in chosen
        else seed
        for seed in seeds.pairs
    ]
    seeds.write()


def _headword(seed: Seed) -> str:
    return f"{seed.base} {CONSTRUCTIONS[seed.construction].base}"
