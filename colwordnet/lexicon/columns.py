"""Edges as columns of numbers, which is how the lexicon file and the dictionary keep them."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from colwordnet.lexicon.records import Edge, Lexicon, Name, Probability, Row, Sense, Wording

Number = Annotated[int, Meta(ge=0, lt=1 << 32)]


class Kind(Row, frozen=True):
    """The fields that many edges share."""

    category: str
    construction: str
    wording: Wording
    activity: Name
    attested_in: tuple[str, ...]


class EdgeColumns(Struct, frozen=True):
    """An edge is the same place in each list but `kinds`. Senses and kinds are given by their places."""

    kinds: list[Kind]
    base: Sequence[Number]
    collocate: Sequence[Number]
    kind: Sequence[Number]
    confidence: Sequence[Probability]
    salience: Sequence[Probability]
    count: Sequence[Number]
    pattern: Sequence[str]

    def __len__(self) -> int:
        return len(self.base)

    def rows(self) -> Iterator[tuple[int, int, int, float, float, int, str]]:
        """Each edge's values, in the order of the fields."""
        return zip(*astuple(self)[1:], strict=True)


def to_columns(lexicon: Lexicon) -> EdgeColumns:
    edges, place_of = lexicon.edges, {sense.id: place for place, sense in enumerate(lexicon.senses)}
    kinds: dict[tuple, int] = {}
    kind = [kinds.setdefault(shared, len(kinds)) for shared in map(attrgetter(*Kind.__struct_fields__), edges)]
    return EdgeColumns(
        [Kind(*shared) for shared in kinds],
        [place_of[edge.base] for edge in edges],
        [place_of[edge.collocate] for edge in edges],
        kind,
        [edge.confidence for edge in edges],
        [edge.salience for edge in edges],
        [edge.count for edge in edges],
        [edge.pattern for edge in edges],
    )


def only_rows(columns: EdgeColumns, rows: Sequence[int]) -> EdgeColumns:
    kinds, *others = astuple(columns)
    return EdgeColumns(kinds, *([column[row] for row in rows] for column in others))


def to_edges(columns: EdgeColumns, senses: list[Sense]) -> list[Edge]:
    ids, kinds = [sense.id for sense in senses], columns.kinds
    return [
        edge_of(ids[base], ids[collocate], kinds[kind], pattern, confidence, salience, count)
        for base, collocate, kind, confidence, salience, count, pattern in columns.rows()
    ]


def edge_of(
    base: str, collocate: str, kind: Kind, pattern: str, confidence: float, salience: float, count: int
) -> Edge:
    return Edge(
        base,
        kind.category,
        collocate,
        kind.construction,
        confidence,
        salience,
        kind.wording,
        pattern,
        kind.activity,
        kind.attested_in,
        count,
    )
