"""Lay out a word's neighbourhood as a tree of meanings and words: to both sides, or to one on a phone."""

from typing import NamedTuple

from colwordnet.dictionary.records import SenseEntry
from colwordnet.graph.graph import Graph
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.web.entries import partners

MAX_LEAVES_PER_BRANCH = 20
MAX_LEAVES = 56
ROW, GAP, MARGIN = 22, 14, 16


class Leaf(NamedTuple):
    word: str
    reverse: bool  # of its own picture
    confidence: float | None  # None for a neighbour in WordNet
    title: str
    y: float = 0


class Branch(NamedTuple):
    label: str
    kind: str
    leaves: list[Leaf]
    side: int = 0  # -1 or 1
    y: float = 0


class Drawing(NamedTuple):
    branches: list[Branch]
    height: float  # half of it above y = 0


def neighbourhood(headword: str, entries: list[SenseEntry], reverse: bool, graph: Graph) -> list[Branch]:
    found = {name: words for name, words in partners(entries, reverse).items() if words}
    branches = [
        Branch(
            CATEGORIES[name].meaning,
            CATEGORIES[name].syntax,
            [Leaf(word, not reverse, edge.confidence, edge.pattern) for word, edge in words.items()],
        )
        for name, words in found.items()
    ]
    related = dict.fromkeys(word for each in entries for word in (*each.sense.synonyms, *each.sense.kind_of))
    related.pop(headword, None)
    if leaves := [Leaf(word, reverse, None, word) for word in related if graph.knows(word, reverse=reverse)]:
        branches.append(Branch("related words", "related", leaves))
    most = MAX_LEAVES // len(branches) if branches else 0
    return [each._replace(leaves=each.leaves[: min(most, MAX_LEAVES_PER_BRANCH)]) for each in branches]


def draw(branches: list[Branch], *, two_sided: bool) -> Drawing:
    cuts = range(len(branches) + 1 if two_sided else 1)
    half = min(cuts, key=lambda cut: abs(_height(branches[:cut]) - _height(branches[cut:])))
    left, right = branches[:half], branches[half:]
    return Drawing(_place(left, -1) + _place(right, 1), max(_height(left), _height(right)) + 2 * MARGIN)


def _height(branches: list[Branch]) -> float:
    return sum(ROW * len(branch.leaves) + GAP for branch in branches)


def _place(branches: list[Branch], side: int) -> list[Branch]:
    placed, top = [], (GAP - _height(branches)) / 2
    for branch in branches:
        leaves = [leaf._replace(y=top + ROW * (row + 0.5)) for row, leaf in enumerate(branch.leaves)]
        placed.append(branch._replace(leaves=leaves, side=side, y=top + ROW * len(leaves) / 2))
        top += _height([branch])
    return placed
