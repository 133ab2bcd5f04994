"""Read a table's row as people type it: which lemmas it names, and in which construction."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, PARTS_OF_SPEECH
from colwordnet.lexicon.table import Pair
from colwordnet.model.chooser import Chooser
from colwordnet.model.inventory import Inventory

CLEAR_LEAD = 3  # a construction is settled if the collocate has it this many times as often as any other


class RowReading(NamedTuple):
    base: str
    construction: str
    collocate: str
    extra_words: tuple[str, ...] = ()  # typed after the collocate: the "to" of "pay to"


class Reader:
    def __init__(self, inventory: Inventory, chooser: Chooser) -> None:
        self._inventory, self._chooser, self._known = inventory, chooser, inventory.known
        self._lemma = cache(self._find_lemma)

    def read(self, row: Pair) -> RowReading:
        allowed = CATEGORIES[row.category].constructions
        if row.construction and row.construction not in allowed:
            raise ColWordNetError(f"{row.category} is for {', '.join(allowed)}, not for {row.construction}")
        names = [row.construction] if row.construction else list(allowed)
        if listed := [each for each in self._readings(row, names, False) if self._known.pair_edges(*each[:3])]:
            return max(listed, key=lambda each: self._listed_in(each, row.category))
        for thorough in (False, True):
            options = list(self._readings(row, names, thorough))
            if options and (thorough or options[0].construction == names[0] or self._uses(options[0], row.category)):
                return self._likeliest(row, options, names)
        return self._with_new_word(row, names)

    def _readings(self, row: Pair, constructions: list[str], thorough: bool) -> Iterator[RowReading]:
        """Those in which both words are known: to the dictionary or, if `thorough`, to WordNet too."""
        for name in constructions:
            if base := self._lemma(row.base, CONSTRUCTIONS[name].base, thorough):
                for collocate, extra in self._splits(row.collocate):
                    if lemma := self._lemma(collocate, CONSTRUCTIONS[name].collocate, thorough):
                        yield RowReading(base, name, lemma, extra)

    def _splits(self, collocate: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The collocate whole, then without each article or preposition at its end."""
        words, language = collocate.split(), self._inventory.language
        words = words[1:] if len(words) > 1 and words[0] in language.articles else words
        for length in range(len(words), 0, -1):
            yield " ".join(words[:length]), tuple(words[length:])
            if words[length - 1] not in language.articles and words[length - 1] not in language.prepositions:
                return

    def _find_lemma(self, text: str, pos: str, thorough: bool) -> str | None:
        if self._known.word(text, pos) or (thorough and self._inventory.senses(text, pos)):
            return text
        return next((word.lemma.lower() for word in self._known.words(text) if word.pos == pos), None)

    def _listed_in(self, reading: RowReading, category: str) -> tuple[bool, float]:
        return max((edge.category == category, edge.salience) for edge in self._known.pair_edges(*reading[:3]))

    def _uses(self, reading: RowReading, category: str) -> int:
        senses = self._known.sense_ids(reading.collocate, CONSTRUCTIONS[reading.construction].collocate)
        return sum(self._chooser.habits(id).uses[reading.construction, category] for id in senses)

    def _likeliest(self, row: Pair, options: list[RowReading], constructions: list[str]) -> RowReading:
        by_construction = list({each.construction: each for each in reversed(options)}.values())[::-1]
        ranked = sorted(by_construction, key=lambda each: -self._uses(each, row.category))
        best, uses = ranked[0], self._uses(ranked[0], row.category)
        if CATEGORIES[row.category].functions:
            # Most words are nouns too, so only the dictionary's own uses may suggest a compound.
            if uses or best.construction != "noun-noun" or len(constructions) == 1:
                return best
            return self._with_new_word(row, constructions)
        if row.pattern:
            ranked = [each for each in ranked if self._order_fits(each, row.pattern)] or ranked
        if len(ranked) > 1 and self._uses(ranked[0], row.category) <= CLEAR_LEAD * self._uses(ranked[1], row.category):
            raise ColWordNetError(
                f"give its construction, which could be {' or '.join(r.construction for r in ranked)}"
            )
        return ranked[0]

    def _order_fits(self, reading: RowReading, pattern: str) -> bool:
        """Whether the base ends the pattern as it would in this construction."""
        base_is_last = pattern.lower().rfind(reading.base[:-1]) > pattern.lower().find(reading.collocate[:2])
        return base_is_last != (reading.construction == "noun-verb") or "verb" not in reading.construction

    def _with_new_word(self, row: Pair, constructions: list[str]) -> RowReading:
        """A word that nothing knows takes any part of speech. A known one takes a new one only if the row says so."""

        def lemma(text: str, pos: str, vouched: bool) -> str | None:
            if found := self._lemma(text, pos, True):
                return found
            other_parts = {other for other in PARTS_OF_SPEECH if self._lemma(text, other, True)}
            participle = pos == "a" and "v" in other_parts and not self._inventory.senses(text, "v")
            return text if vouched or participle or not other_parts else None

        for name in constructions:
            kind, (typed, extra) = CONSTRUCTIONS[name], list(self._splits(row.collocate))[-1]
            typed, extra = (typed, extra) if kind.collocate == "v" else (row.collocate, ())
            base = lemma(row.base, kind.base, bool(row.construction or row.base_sense) or name == constructions[0])
            collocate = lemma(typed, kind.collocate, bool(row.construction or row.collocate_sense))
            if base and collocate and (name != "noun-noun" or len(constructions) == 1):
                return RowReading(base, name, collocate, extra)
        kind = CONSTRUCTIONS[constructions[0]]
        word, pos = (row.collocate, kind.collocate) if self._lemma(row.base, kind.base, True) else (row.base, kind.base)
        raise ColWordNetError(f"there is no {PARTS_OF_SPEECH[pos]} {word!r}; to add it, give the row's construction")
