"""Turn the rows of a table into edges between senses."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, SALIENT
from colwordnet.lexicon.records import Edge, EdgeKey, Sense, Wording
from colwordnet.lexicon.table import NO_SENSE, Pair, Problem
from colwordnet.model.chooser import Chooser
from colwordnet.model.inventory import Inventory
from colwordnet.model.readings import Reader, RowReading
from colwordnet.progress import progress


class Linked(NamedTuple):
    edges: list[Edge]
    problems: list[Problem]


class Linker:
    """It follows what `known` says of a pair, and otherwise what it says of similar ones."""

    def __init__(self, known: Dictionary) -> None:
        self.known, self.inventory, self.chooser = known, Inventory(known), Chooser(known)
        self.reader = Reader(self.inventory, self.chooser)

    def link_all(self, rows: Sequence[Pair], activity: str) -> Linked:
        """Every row becomes an edge or a problem."""
        edges: dict[EdgeKey, tuple[int, Edge]] = {}
        problems = []
        for row in progress(rows, "Linking rows"):
            try:
                if not row.accepted:
                    raise ColWordNetError("its verdict is reject")
                edge = self.link(row, activity)
                _refuse_clash(edge, edges)
                edges[edge.key] = row.line, edge
            except ColWordNetError as error:
                if isinstance(error.__cause__, ImportError | OSError):  # not the row's fault
                    raise
                problems.append(Problem(row.line, str(error)))
        return Linked([edge for _, edge in edges.values()], problems)

    def link(self, row: Pair, activity: str) -> Edge:
        """Whoever wrote the row vouches for it, so with no confidence it gets 1."""
        reading = self.reader.read(row)
        kind = CONSTRUCTIONS[reading.construction]
        bases = self._senses(reading.base, kind.base, row.base_sense)
        collocates = self._senses(reading.collocate, kind.collocate, row.collocate_sense)
        base, collocate, *_ = self.chooser.senses(bases, kind.name, row.category, collocates)
        wording = row.wording or self._wording(row, reading, base, collocate)
        words = self.inventory.word_of(base.id), self.inventory.word_of(collocate.id)
        listed = self.known.edge((base.id, row.category, collocate.id))
        usual = listed.pattern if listed and listed.wording == wording else ""
        return Edge(
            base.id,
            row.category,
            collocate.id,
            kind.name,
            1.0 if row.confidence is None else row.confidence,
            (listed.salience if listed else SALIENT) if row.salience is None else row.salience,
            wording,
            row.pattern or usual or self.inventory.language.pattern(*words, kind.name, wording),
            activity,
        )

    def _senses(self, lemma: str, pos: str, cell: str) -> list[Sense]:
        found = [] if cell else self.inventory.senses(lemma, pos)
        return [each for each in found if each.lemma == found[0].lemma] or [
            self.inventory.named(lemma, pos, cell or NO_SENSE)
        ]

    def _wording(self, row: Pair, reading: RowReading, base: Sense, collocate: Sense) -> Wording:
        language, word = self.inventory.language, self.inventory.word_of(base.id)
        if row.pattern and (shown := language.read_wording(row.pattern, word, collocate.lemma, reading.construction)):
            return shown
        usual = self.chooser.wording(base, reading.construction, row.category, collocate)
        extra = " ".join(reading.extra_words)
        if not extra or extra == usual.complement:
            return usual
        follows = any(each.position == "after" and each.preposition == extra for each in base.prepositions)
        if (
            extra in language.prepositions
            and not usual.preposition
            and (follows or self.known.pair_edges(*reading[:3]))
        ):
            return replace(usual, complement=extra)
        typed = language.read_wording(
            f"{collocate.lemma} {extra} {word.lemma}", word, collocate.lemma, reading.construction
        )
        if typed is None or typed.determiner:
            return typed or usual
        return replace(usual, preposition=typed.preposition)


def _refuse_clash(edge: Edge, earlier: dict[EdgeKey, tuple[int, Edge]]) -> None:
    if edge.key in earlier:
        line, first = earlier[edge.key]
        differing = f", whose confidence {first.confidence:g} is kept" if first.confidence != edge.confidence else ""
        raise ColWordNetError(f"it repeats line {line}{differing}")
    opposite = edge.base, CATEGORIES[edge.category].opposite or "", edge.collocate
    if opposite in earlier:
        raise ColWordNetError(f"it contradicts line {earlier[opposite][0]}, which has the pair as {opposite[1]}")
