"""Which prepositions, determiners and numbers words have in real text. `tools/checker.py usage` counts them."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS
from colwordnet.files import DATA
from colwordnet.model.shelf import Shelf

MODIFIED = "*"  # the shape of a noun that has a modifier, which frees its determiner
Frequencies = dict[str, float]


class WordUsage(msgspec.Struct, omit_defaults=True):
    """Counts in the open corpora. What the n-gram model `heard` is given as uses in a text of the same size."""

    total: int = 0
    after: Frequencies = {}  # the prepositions that follow it; "" is a bare object
    heard_after: Frequencies = {}
    before: Frequencies = {}
    shapes: Frequencies = {}  # of a noun that is a verb's object
    verbs: dict[str, Frequencies] = {}  # of a noun, by verb: "preposition|shape", and ">preposition" for what follows
    heard_verbs: dict[str, Frequencies] = {}


class Usage:
    def __init__(self, words: Mapping[str, msgspec.Raw]) -> None:
        self._words, self._decode = words, msgspec.json.Decoder(WordUsage).decode
        self.of = lru_cache(REMEMBERED_WORDS)(self._of)

    def __bool__(self) -> bool:
        return bool(self._words)

    def shapes(self, noun: str, verb: str, preposition: str, *, heard: bool = False) -> Frequencies:
        """How often the noun has each shape after the verb and the preposition."""
        usage, start = self.of(noun, "n"), f"{preposition}|"
        tally = (usage.heard_verbs if heard else usage.verbs).get(verb, {})
        return {key.removeprefix(start): count for key, count in tally.items() if key.startswith(start)}

    def together(self, noun: str, verb: str, preposition: str, *, heard: bool = False) -> float:
        return sum(self.shapes(noun, verb, preposition, heard=heard).values())

    def complements(self, noun: str, verb: str) -> Frequencies:
        return {key[1:]: count for key, count in self.of(noun, "n").verbs.get(verb, {}).items() if key[0] == ">"}

    def _of(self, lemma: str, pos: str) -> WordUsage:
        return self._decode(self._words.get(f"{lemma}.{pos}", b"{}"))


def usage_file(language: str) -> Path:
    return DATA / language / "usage.shelf"


@cache
def shipped_usage(language: str) -> Usage:
    """Empty for a language that has no openly licensed text."""
    return Usage(Shelf(usage_file(language)) if usage_file(language).exists() else {})
