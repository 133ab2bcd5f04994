"""Seed collocations: a table's rows, checked against WordNet."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import DATA
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import Source
from colwordnet.lexicon.table import NO_COLLOCATE, NO_SENSE, Pair, Problem, read_pairs, refuse
from colwordnet.sources.tables import cached_table
from colwordnet.sources.wordnet import WordNet, load_wordnet

SEEDS = DATA / "seeds.tsv"


class Triple(NamedTuple):
    """A collocation of words, with no senses yet."""

    base: str
    category: str
    collocate: str


def triple(pair: Pair) -> Triple:
    return Triple(pair.base, pair.category, pair.collocate)


def checked(wordnet: WordNet, pairs: Iterable[Pair]) -> tuple[list[Pair], list[Problem]]:
    """The rows whose words and senses WordNet has, with each given sense as its key, and the other rows."""

    @cache
    def key(word: str, pos: str, cell: str) -> str:
        if cell == NO_SENSE:
            return cell
        found = wordnet.find(word, pos, cell)
        return cell and found[0].key

    usable, problems = [], []
    for line, base, collocate, category, base_sense, collocate_sense, *rest in pairs:
        try:
            if base_sense == NO_SENSE:
                raise ColWordNetError("the base needs a sense that WordNet has")
            base_key = key(base, "n", base_sense)
            any_collocate = collocate == NO_COLLOCATE
            collocate_key = "" if any_collocate else key(collocate, CATEGORIES[category].pos, collocate_sense)
            usable.append(Pair(line, base, collocate, category, base_key, collocate_key, *rest))  # type: ignore[arg-type]
        except ColWordNetError as error:
            problems.append(Problem(line, str(error)))
    return usable, problems


def read_seeds(path: Path) -> list[Pair]:
    pairs, unreadable = read_pairs(path)
    seeds, unknown = checked(load_wordnet(), pairs)
    refuse(path, unreadable + unknown)
    return seeds


@cache
def shipped_seeds() -> list[Pair]:
    return cached_table(f"seeds-1-{file_source(SEEDS).sha256[:16]}", list[Pair], lambda: read_seeds(SEEDS))


def laid_over(shipped: Sequence[Pair], own: Sequence[Pair]) -> list[Pair]:
    """A user's list for a base and a category replaces the shipped one; a rejected row removes what it names."""
    replaced = {Triple(row.base, row.category, NO_COLLOCATE if row.accepted else row.collocate) for row in own}
    kept = (row for row in shipped if replaced.isdisjoint((triple(row), (row.base, row.category, NO_COLLOCATE))))
    return [*own, *kept]


def file_source(path: Path) -> Source:
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    return (
        Source("ColWordNet's model-labelled seeds", "CC BY 4.0", digest)
        if path == SEEDS
        else Source(path.name, "", digest)
    )
