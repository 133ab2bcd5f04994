"""The shipped seeds of a language, as the tables in its `seeds` folder hold them."""

import csv
import hashlib
import io
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from colwordnet.files import DATA, atomic
from colwordnet.lexicon.records import Source, Wording
from colwordnet.lexicon.spelling import folded

T = TypeVar("T", bound=NamedTuple)
MAX_ROWS = 12_000  # in one file


class Seed(NamedTuple):
    """A row of `pairs/`, which is also a table that `import` reads. The most usual collocate of a list comes first.

    A sense is WordNet's number for it, the id of a synset for an added sense, or `none` for a concept of our own.
    """

    base: str
    base_sense: str
    construction: str
    category: str
    collocate: str
    collocate_sense: str = ""
    preposition: str = ""
    determiner: str = ""
    number: str = ""
    complement: str = ""
    position: str = ""
    voice: str = ""
    object: str = ""
    essential: str = ""  # "yes" for a pair that every learner must know
    verdict: str = ""  # "reject" for a guess or a seed that was found wrong
    chosen: str = ""  # "yes" where a second reader would put it at the head of its list

    @property
    def accepted(self) -> bool:
        return self.verdict != "reject"

    @property
    def wording(self) -> Wording:
        plural, passive = self.number == "plural", self.voice == "passive"
        fields: Any = self.preposition, self.determiner, plural, self.complement, self.position, passive, self.object
        return Wording(*fields)

    def worded(self, wording: Wording) -> "Seed":
        return self._replace(
            preposition=wording.preposition,
            determiner=wording.determiner,
            number="plural" * wording.plural,
            complement=wording.complement,
            position=wording.position,
            voice="passive" * wording.passive,
            object=wording.object,
        )


class SenseNote(NamedTuple):
    """A row of `senses/`."""

    word: str
    pos: str
    sense: str
    gender: str = ""
    signpost: str = ""
    prepositions: str = ""  # such as "~ in, on ~"


class Headword(NamedTuple):
    """A row of `headwords/`: a word that a labeller has gone through."""

    word: str
    pos: str
    covers: str  # a set of categories in coverage.toml. Silence in another category says nothing
    free: str = ""  # nominations that were left as free combinations, as in "adjective-noun: new, other; ..."

    def free_pairs(self) -> list[tuple[str, str]]:
        groups = (group.partition(": ") for group in self.free.split("; ") if group)
        return [(construction, word) for construction, _, words in groups for word in words.split(", ")]


class MistakeNote(NamedTuple):
    """A row of `mistakes/`: people say `wrong`, with its preposition, where the seed has `right`."""

    base: str
    construction: str
    wrong: str
    preposition: str
    right: str
    note: str = ""


class Misjudged(NamedTuple):
    """A row of `misjudged/`: an edge, by its sense ids, that a judged sample found wrong. No release has it."""

    base: str
    category: str
    collocate: str


_TABLES = {"pairs": Seed, "senses": SenseNote, "headwords": Headword, "mistakes": MistakeNote, "misjudged": Misjudged}


@dataclass
class Seeds:
    language: str
    pairs: list[Seed] = field(default_factory=list)
    senses: list[SenseNote] = field(default_factory=list)
    headwords: list[Headword] = field(default_factory=list)
    mistakes: list[MistakeNote] = field(default_factory=list)
    misjudged: list[Misjudged] = field(default_factory=list)

    @classmethod
    def read(cls, language: str) -> "Seeds":
        folder = seeds_folder(language)
        return cls(language, *(_read(folder / name, kind) for name, kind in _TABLES.items()))  # type: ignore[arg-type]

    def without(self, bases: Collection[str]) -> "Seeds":
        """As if no labeller had seen these words."""
        tables = {
            name: [row for row in getattr(self, name) if row[0].partition("%")[0] not in bases] for name in _TABLES
        }
        return Seeds(self.language, **tables)

    def write(self) -> None:
        for name in _TABLES:
            _write(seeds_folder(self.language) / name, getattr(self, name))


def seeds_folder(language: str) -> Path:
    return DATA / language / "seeds"


def coverage() -> dict[str, list[str]]:
    """The sets of categories that a headword's seeds can cover."""
    return tomllib.loads((DATA / "coverage.toml").read_text(encoding="utf-8"))


def seeds_source(language: str) -> Source:
    digest = hashlib.sha256()
    for path in sorted(seeds_folder(language).glob("*/*.tsv")):
        digest.update(path.read_bytes())
    return Source("ColWordNet's model-labelled seeds", "CC BY 4.0", digest.hexdigest())


def _read(folder: Path, kind: type[T]) -> list[T]:
    rows: list[T] = []
    for path in sorted(folder.glob("*.tsv")):
        lines = path.read_text(encoding="utf-8-sig").splitlines()[1:]
        rows += (kind(*cells) for cells in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE) if any(cells))  # type: ignore[arg-type]
    return rows


def _write(folder: Path, rows: Sequence[NamedTuple]) -> None:
    """One file for each initial letter, or for each two letters where that would be too long."""
    files = _by_start(sorted(rows, key=lambda row: (folded(row[0]), row[0])), 1)
    for start in [start for start, alike in files.items() if len(alike) > MAX_ROWS]:
        for longer, alike in _by_start(files.pop(start), 2).items():
            files.setdefault(longer, []).extend(alike)
    for start, alike in files.items():
        text = io.StringIO()
        csv.writer(text, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None, lineterminator="\n").writerows(
            [alike[0]._fields, *(_trimmed(row) for row in alike)]
        )
        with atomic(folder / f"{start}.tsv") as draft:
            draft.write_text(text.getvalue(), encoding="utf-8")
    for path in folder.glob("*.tsv"):
        if path.stem not in files:
            path.unlink()


def _by_start(rows: Iterable[T], letters: int) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for row in rows:
        start = folded(row[0])[:letters]
        groups[start if start.isascii() and start.isalpha() else "other"].append(row)
    return dict(groups)


def _trimmed(row: NamedTuple) -> list[str]:
    """Without the empty cells at its end that have defaults."""
    cells, required = list(row), len(row._fields) - len(row._field_defaults)
    while len(cells) > required and not cells[-1]:
        cells.pop()
    return cells
