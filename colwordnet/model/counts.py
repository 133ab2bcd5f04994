"""How often pairs occur in real text: the shipped counts of a language, with those of a user's corpus on top."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS
from colwordnet.files import DATA
from colwordnet.lexicon.records import Source
from colwordnet.model.association import log_dice
from colwordnet.model.shelf import Shelf, write_shelf

Partner = tuple[str, str]  # a construction and a collocate


class Seen(NamedTuple):
    count: int = 0  # type: ignore[assignment]  # in running text; it hides the tuple's method
    sources: int = 0  # a bit for each of `Counts.sources`
    ngram: float = 0  # the n-gram model's decimal logarithm of uses in a billion words; 0 if it lacks the pair


class _Margins(msgspec.Struct):
    sources: list[Source]
    collocates: dict[str, dict[str, int]]  # how often each is one, by construction
    totals: dict[str, int]  # pairs, by construction


class Counts:
    def __init__(self, margins: _Margins, bases: Mapping[str, msgspec.Raw]) -> None:
        """Each of `bases` is a JSON list of [construction, collocate, count, sources, ngram]."""
        self._margins, self._bases, self.sources = margins, bases, margins.sources
        self.of_base = lru_cache(REMEMBERED_WORDS)(self._of_base)
        self._base_totals = lru_cache(REMEMBERED_WORDS)(self._count_base)

    @classmethod
    def of(cls, sources: list[Source], pairs: Mapping[tuple[str, str, str], Seen]) -> "Counts":
        """`pairs` are keyed by base, construction and collocate."""
        bases, collocates = defaultdict(list), defaultdict[str, Counter[str]](Counter)
        for (base, construction, collocate), seen in sorted(pairs.items()):
            bases[base].append((construction, collocate, *seen))
            collocates[construction][collocate] += seen.count
        totals = {construction: counts.total() for construction, counts in collocates.items()}
        rows = {base: msgspec.Raw(msgspec.json.encode(partners)) for base, partners in bases.items()}
        return cls(_Margins(sources, {name: dict(+counts) for name, counts in collocates.items()}, totals), rows)

    def __bool__(self) -> bool:
        return bool(self._bases)

    @property
    def has_own_corpus(self) -> bool:
        """Only a user's corpus is known by its checksum."""
        return any(source.sha256 for source in self.sources)

    def bases(self) -> Iterable[str]:
        return self._bases

    def seen(self, base: str, construction: str, collocate: str) -> Seen:
        return self.of_base(base).get((construction, collocate), Seen())

    def source_names(self, seen: Seen) -> tuple[str, ...]:
        return tuple(source.name for bit, source in enumerate(self.sources) if seen.sources >> bit & 1)

    def expected(self, base: str, construction: str, collocate: str) -> float:
        """How often the pair would occur in the running text if its words chose each other by chance."""
        return self._base_totals(base)[construction] * self.collocate_share(construction, collocate)

    def collocate_share(self, construction: str, collocate: str) -> float:
        """The share of the construction's uses that have this collocate."""
        return self._collocate_total(construction, collocate) / self._margins.totals.get(construction, 1)

    def log_dice(self, base: str, construction: str, collocate: str) -> float:
        """Up to 14; 0 for a pair that the running text lacks."""
        count = self.seen(base, construction, collocate).count
        if not count:
            return 0
        return log_dice(count, self._base_totals(base)[construction], self._collocate_total(construction, collocate))

    def plus(self, source: Source, counted: Mapping[tuple[str, str, str], int]) -> "Counts":
        """These counts and those of another corpus."""
        pairs = {(base, *partner): seen for base in self.bases() for partner, seen in self._of_base(base).items()}
        for pair, count in counted.items():
            old = pairs.get(pair, Seen())
            pairs[pair] = Seen(old.count + count, old.sources | 1 << len(self.sources), old.ngram)
        return Counts.of([*self.sources, source], pairs)

    def write(self, path: Path) -> None:
        write_shelf(path, self._bases, self._margins)

    def _of_base(self, base: str) -> dict[Partner, Seen]:
        rows = msgspec.json.decode(self._bases.get(base, b"[]"))
        return {(row[0], row[1]): tuple.__new__(Seen, row[2:]) for row in rows}  # quicker than its constructor

    def _count_base(self, base: str) -> Counter[str]:
        totals = Counter[str]()
        for (construction, _), seen in self.of_base(base).items():
            totals[construction] += seen.count
        return totals

    def _collocate_total(self, construction: str, collocate: str) -> int:
        return self._margins.collocates.get(construction, {}).get(collocate, 0)


def counts_file(language: str) -> Path:
    return DATA / language / "counts.shelf"


@cache
def shipped_counts(language: str) -> Counts:
    """Empty for a language that has no openly licensed text."""
    if not counts_file(language).exists():
        return Counts.of([], {})
    shelf = Shelf(counts_file(language))
    return Counts(msgspec.json.decode(shelf.header, type=_Margins), shelf)
