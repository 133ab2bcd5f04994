"""Arrange what the graph knows of a word as the pages of a dictionary show it."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from colwordnet.dictionary.records import Collocation, SenseEntry, SenseInfo
from colwordnet.graph.graph import Graph
from colwordnet.lexicon.categories import CATEGORIES, find_category

Categories = dict[str, list[Collocation]]
_SYNTAXES = ("modifier", "object", "subject")
ORDER = sorted(CATEGORIES, key=lambda name: _SYNTAXES.index(CATEGORIES[name].syntax))
_PUBLISHERS = {"wn30": "WordNet 3.0", "wn31": "WordNet 3.1", "cili": "Interlingual Index", "bn": "BabelNet"}


class Contrast(NamedTuple):
    category: str
    only_first: list[Collocation]
    both: list[Collocation]
    only_second: list[Collocation]


def sides(graph: Graph, text: str) -> list[bool]:
    """The values of `reverse` with which the graph knows the word: as a noun, as a collocate, or both."""
    return [reverse for reverse in (False, True) if graph.knows(text, reverse=reverse)]


def senses(graph: Graph, text: str, reverse: bool, level: str) -> list[SenseEntry]:
    """A noun's senses in WordNet's order; a collocate's, which may be dozens, with the most used first."""
    return _senses(graph, graph.current.target, text, reverse, level)


@lru_cache(64)  # a common verb has thousands of edges, and its readers move between several views of them
def _senses(graph: Graph, build: str, text: str, reverse: bool, level: str) -> list[SenseEntry]:
    found = graph.entry(text, reverse=reverse, min_confidence=level)
    return sorted(found, key=lambda entry: -sum(map(len, entry.categories.values()))) if reverse else found


def by_syntax(entry: SenseEntry, category: str | None, attested: Container[str]) -> dict[str, Categories]:
    """A pattern that holds in several senses of the other word comes once, unless a corpus attests more."""
    groups: dict[str, Categories] = {}
    for name in [find_category(category).name] if category else ORDER:
        if edges := entry.categories.get(name):
            best = {edge.pattern: edge for edge in reversed(edges)}
            shown = [edge for edge in edges if best[edge.pattern] is edge or edge.edge in attested]
            groups.setdefault(CATEGORIES[name].syntax, {})[name] = shown
    return groups


def partners(entries: list[SenseEntry], reverse: bool) -> dict[str, dict[str, Collocation]]:
    """For each category, the words at the other end with their best edge, whatever the sense. The best come first."""
    found: dict[str, dict[str, Collocation]] = {name: {} for name in ORDER}
    edges = (edge for entry in entries for group in entry.categories.values() for edge in group)
    for edge in sorted(edges, key=lambda edge: -edge.confidence):
        found[edge.category].setdefault(edge.base if reverse else edge.collocate, edge)
    return found


def contrast(first: list[SenseEntry], second: list[SenseEntry], reverse: bool) -> list[Contrast]:
    left, right = partners(first, reverse), partners(second, reverse)
    return [
        Contrast(
            name,
            [edge for word, edge in left[name].items() if word not in right[name]],
            [edge for word, edge in left[name].items() if word in right[name]],
            [edge for word, edge in right[name].items() if word not in left[name]],
        )
        for name in ORDER
        if left[name] or right[name]
    ]


def pieces(edge: Collocation, reverse: bool) -> tuple[str, str, str]:
    """The pattern cut in three, with the word that the reader is looking for in the middle."""
    if not reverse and CATEGORIES[edge.category].syntax == "subject":  # the verb is inflected, and comes last
        words, count = edge.pattern.split(" "), edge.collocate.count(" ") + 1
        return " ".join([*words[:-count], ""]), " ".join(words[-count:]), ""
    word = edge.base if reverse else edge.collocate
    found = re.search(rf"\b{re.escape(word.removesuffix('y'))}\w{{0,3}}\b", edge.pattern, re.IGNORECASE)
    return (edge.pattern[: found.start()], found[0], edge.pattern[found.end() :]) if found else ("", edge.pattern, "")


def links_out(sense: SenseInfo, namespaces: Mapping[str, str]) -> list[tuple[str, str]]:
    iris = (namespaces["wn30"] + sense.synset, *sense.links)
    return [(name, iri) for prefix, name in _PUBLISHERS.items() for iri in iris if iri.startswith(namespaces[prefix])]
