"""What a learning method is given, and what it gives back."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.records import Activity, Edge, Source
from colwordnet.lexicon.table import Pair, normal_word
from colwordnet.sources.wordnet import WordNet

Learned = tuple[list[Edge], list[Activity]]


class Task(NamedTuple):
    seeds: Sequence[Pair]
    seed_sources: tuple[Source, ...]
    bases: frozenset[str] | None = None  # noun sense keys; None leaves the choice to the method
    held_out: bool = False  # an evaluation: fit everything on these seeds, and cut no ranking short
    sense_vectors: Path | None = None
    shared_vectors: Path | None = None
    babelnet: Path | None = None


def named_synset(wordnet: WordNet, name: str) -> str | None:
    """The synset with an id such as 11501381-n or a name such as rain.n.01."""
    if name in wordnet.concepts:
        return name
    word, pos, number = (["", "", *name.rsplit(".", 2)])[-3:]
    senses = wordnet.senses(normal_word(word), "a" if pos == "s" else pos)
    return next((sense.synset for sense in senses if number.isdecimal() and sense.number == int(number)), None)


def base_senses(wordnet: WordNet, names: Sequence[str]) -> frozenset[str]:
    """A word stands for its own senses; a synset for itself and all its hyponyms."""
    keys: set[str] = set()
    for name in names:
        if (synset := named_synset(wordnet, name.strip().lower())) and synset.endswith("n"):
            keys.update(sense.key for id in wordnet.closure([synset], "~") for sense in wordnet.members(id))
        elif senses := wordnet.senses(normal_word(name), "n"):
            keys.update(sense.key for sense in senses)
        else:
            raise ColWordNetError(f"The base {name!r} is neither a noun nor a noun synset of WordNet.")
    return frozenset(keys)
