"""A user's verdicts on edges, applied to a lexicon."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.files import sha256_of
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.identifiers import names_sense
from colwordnet.lexicon.merging import with_facts_of
from colwordnet.lexicon.records import Activity, Edge, EdgeKey, Lexicon, Source, added_sense_id, lemma_of
from colwordnet.lexicon.spelling import folded
from colwordnet.lexicon.table import NO_COLLOCATE, Pair, Problem, read_pairs, refuse
from colwordnet.model.linking import Linker
from colwordnet.progress import log

CORRECTIONS = Activity("corrections", "imported", "Accepted in the user's corrections")


class Corrections(NamedTuple):
    """A table of verdicts. A row with no language is English."""

    path: Path
    source: Source
    rows: list[Pair]

    def of_language(self, language: str) -> list[Pair]:
        return [row for row in self.rows if load_language(row.language or "en").code == language]


def read_corrections(path: Path, name: str = "") -> Corrections:
    if not path.exists():
        raise ColWordNetError(f"The corrections file {path} is missing. Restore it, or name another.")
    rows, problems = read_pairs(path, ["verdict"], may_be_empty=True)
    refuse(path, problems)
    return Corrections(path, Source(name or path.name, "", sha256_of(path)), [row for row in rows if row.reviewed])


def correct(lexicon: Lexicon, tables: Sequence[Corrections]) -> tuple[Lexicon, dict[Path, list[Problem]]]:
    """Apply the verdicts in order, so that a later one wins. Also gives each table's rows that changed nothing."""
    tables = [table for table in tables if table.of_language(lexicon.language)]
    if not tables:
        return lexicon, {}
    corrector = _Corrector(lexicon, {row.base for table in tables for row in table.rows})
    idle = {table.path: corrector.apply(table) for table in tables}
    return replace(corrector.result(), corrections=[*lexicon.corrections, *(each.source for each in tables)]), idle


def correct_and_report(lexicon: Lexicon, tables: Sequence[Corrections]) -> tuple[Lexicon, dict[Path, list[Problem]]]:
    """`correct`, which tells the user what it did."""
    corrected, idle = correct(lexicon, tables)
    for path, problems in idle.items():
        log.info("Applied the corrections in %s", path)
        for problem in problems:
            log.warning("%s, %s", path, problem)
    return corrected, idle


class _Corrector:
    def __init__(self, lexicon: Lexicon, bases: set[str]) -> None:
        """Only the edges of the `bases` are looked at, so that a few corrections are quick on any lexicon."""
        self._lexicon = lexicon
        self._linker: Linker | None = None
        self._new_edges: list[Edge] = []
        self._senses = {sense.id: sense for sense in lexicon.senses}
        self._concepts = {concept.id: concept for concept in lexicon.concepts}
        self._words = {(word.lemma, word.pos): word for word in lexicon.words}
        self._rejected = set(lexicon.rejected)
        self._bases: set[str] = set()
        self._edges: dict[EdgeKey, Edge] = {}
        self._by_spelling: dict[str, list[Edge]] = defaultdict(list)
        spellings = set(map(folded, bases))
        named = {key for key, word in self._words.items() if not spellings.isdisjoint(word.spellings())}
        self._take_edges_of({sense.id for sense in lexicon.senses if (sense.lemma, sense.pos) in named})

    def apply(self, table: Corrections) -> list[Problem]:
        idle: dict[int, Problem | None] = {}  # a row for any category is one for each, and one match is enough
        for row in table.of_language(self._lexicon.language):
            try:
                (self._accept if row.accepted else self._reject)(row)
                idle[row.line] = None
            except ColWordNetError as error:
                if row.accepted:
                    raise ColWordNetError(f"{table.path}, line {row.line}: {error}") from error
                idle.setdefault(row.line, Problem(row.line, str(error)))
        return list(filter(None, idle.values()))

    def result(self) -> Lexicon:
        lexicon, edges = self._lexicon, [edge for key, edge in self._edges.items() if key not in self._rejected]
        if self._linker:
            lexicon = with_facts_of(lexicon, self._linker.inventory.lexicon(self._new_edges, []))
        kept = [edge for edge in lexicon.edges if edge.base not in self._bases]
        activities = [each for each in lexicon.activities if each.name != CORRECTIONS.name]
        used = any(edge.activity == CORRECTIONS.name for edge in (*edges, *kept))
        return replace(
            lexicon,
            activities=activities + [CORRECTIONS] * used,
            evidence=[seen for seen in lexicon.evidence if seen.edge not in self._rejected],
            mistakes=[mistake for mistake in lexicon.mistakes if mistake.edge not in self._rejected],
            rejected=sorted(self._rejected),
            edges=kept + edges,
        )

    def _reject(self, row: Pair) -> None:
        pair = self._pair_edges(row)
        found = [edge for edge in pair if edge.category == row.category]
        if row.collocate != NO_COLLOCATE:
            found = _in_one_construction(found, row)
        self._rejected.update(edge.key for edge in found)
        if found:
            return
        if row.collocate != NO_COLLOCATE and not pair:  # so that no model finds the pair in a text, either
            self._rejected.add((added_sense_id(row.base, ""), row.category, added_sense_id(row.collocate, "")))
        lists = self._by_spelling[folded(row.base)]
        near = get_close_matches(row.collocate, {lemma_of(edge.collocate) for edge in lists}, 3, 0.75)
        hints = [
            f"{edge.pattern} ({edge.category})" for edge in pair or lists if pair or lemma_of(edge.collocate) in near
        ]
        raise ColWordNetError("there is no such edge" + (f"; near it: {', '.join(hints[:3])}" if hints else ""))

    def _accept(self, row: Pair) -> None:
        allowed = CATEGORIES[row.category].constructions
        pair = [edge for edge in self._pair_edges(row) if edge.construction in allowed]
        if pair:
            found = max(pair, key=lambda edge: (edge.category == row.category, edge.salience))
            self._rejected.add(found.key)  # in another category, the edge moves
        else:
            found = self._new_edge(row)
        wording = found.wording
        if row.pattern:
            base, language = self._senses[found.base], load_language(self._lexicon.language)
            word, collocate = self._words[base.lemma, base.pos], lemma_of(found.collocate)
            wording = language.read_wording(row.pattern, word, collocate, found.construction) or wording
        edge = replace(
            found,
            category=row.category,
            confidence=1.0 if row.confidence is None else row.confidence,
            salience=found.salience if row.salience is None else row.salience,
            wording=wording,
            pattern=row.pattern or found.pattern,
            activity=CORRECTIONS.name,
        )
        self._edges[edge.key] = edge
        self._remember(edge)
        self._rejected -= {edge.key, (added_sense_id(row.base, ""), row.category, added_sense_id(row.collocate, ""))}

    def _new_edge(self, row: Pair) -> Edge:
        self._linker = self._linker or Linker(release_dictionary(self._lexicon.language))
        edge, inventory = self._linker.link(row, CORRECTIONS.name), self._linker.inventory
        for sense in map(inventory.sense, (edge.base, edge.collocate)):
            self._senses.setdefault(sense.id, sense)
            self._concepts.setdefault(sense.concept, inventory.concept(sense.concept))
            self._words.setdefault((sense.lemma, sense.pos), inventory.word_of(sense.id))
        self._new_edges.append(edge)
        self._take_edges_of({edge.base} - self._bases)
        return edge

    def _take_edges_of(self, bases: set[str]) -> None:
        self._bases |= bases
        for edge in (edge for edge in self._lexicon.edges if edge.base in bases) if bases else ():
            self._edges[edge.key] = edge
            self._remember(edge)

    def _remember(self, edge: Edge) -> None:
        for spelling in self._spellings(edge.base):
            self._by_spelling[spelling].append(edge)

    def _spellings(self, sense_id: str) -> set[str]:
        sense = self._senses[sense_id]
        return self._words[sense.lemma, sense.pos].spellings()

    def _pair_edges(self, row: Pair) -> list[Edge]:
        """The edges of the row's two words in any category. A dictionary form goes before an inflected one."""
        found = [
            self._edges[edge.key]
            for edge in self._by_spelling[folded(row.base)]
            if (row.collocate == NO_COLLOCATE or folded(row.collocate) in self._spellings(edge.collocate))
            and row.construction in ("", edge.construction)
            and self._names(row.base_sense, edge.base)
            and self._names(row.collocate_sense, edge.collocate)
        ]
        exact = [
            e for e in found if lemma_of(e.base) == row.base and row.collocate in (NO_COLLOCATE, lemma_of(e.collocate))
        ]
        return exact or found

    def _names(self, cell: str, sense_id: str) -> bool:
        sense = self._senses[sense_id]
        return names_sense(cell, sense, self._concepts[sense.concept])


def _in_one_construction(edges: list[Edge], row: Pair) -> list[Edge]:
    """The words of "hard rain" also make "rain hard", and one row is not a verdict on both."""
    chosen = next((name for name in CONSTRUCTIONS if any(edge.construction == name for edge in edges)), "")
    if other := next((edge for edge in edges if edge.construction != chosen), None):
        log.info(
            'Line %s leaves "%s". To reject that, give its construction, %s',
            row.line,
            other.pattern,
            other.construction,
        )
    return [edge for edge in edges if edge.construction == chosen]
