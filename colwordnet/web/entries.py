"""Arrange what the dictionary knows of a word as its pages show it."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.entries import sense_info
from colwordnet.dictionary.records import Collocation, SenseInfo
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.records import EdgeKey
from colwordnet.lexicon.spelling import folded
from colwordnet.web.searching import Role

FEWEST_SHOWN, MOST_SHOWN = 3, 24  # of one list, on a page that shows only the head of each
_PUBLISHERS = {"wn30": "WordNet 3.0", "wn31": "WordNet 3.1", "cili": "Interlingual Index", "bn": "BabelNet"}


class Listed(NamedTuple):
    """The collocations of one sense, construction and category."""

    category: str
    shown: list[Collocation]
    total: int


class Section(NamedTuple):
    sense: SenseInfo
    gloss: str
    constructions: dict[str, list[Listed]]
    mistakes: dict[Collocation, list[str]]


def own_sense(edge: Collocation, reverse: bool) -> str:
    return edge.collocate_sense if reverse else edge.base_sense


def partner(edge: Collocation, reverse: bool) -> str:
    return edge.base if reverse else edge.collocate


def role_edges(dictionary: Dictionary, role: Role, floor: float) -> list[Collocation]:
    """The most salient first. A pattern that holds in several senses of the other word comes once, unless attested."""
    distinct: dict[object, Collocation] = {}
    for edge in dictionary.collocations([sense.id for sense in role.senses], reverse=role.reverse, floor=floor):
        key = own_sense(edge, role.reverse), edge.category, edge.pattern
        if key not in distinct:
            distinct[key] = edge
        elif (edge.base_sense, edge.category, edge.collocate_sense) in dictionary.evidence:
            distinct[edge.edge] = edge
    return list(distinct.values())


def matching(edges: list[Collocation], text: str) -> list[Collocation]:
    wanted = folded(text)
    return [edge for edge in edges if wanted in folded(edge.pattern)] if wanted else edges


def sections(
    dictionary: Dictionary, role: Role, edges: Sequence[Collocation], head: Container[str] | None = None
) -> list[Section]:
    """The edges by sense, construction and category. With `head`, each list is cut to about the edges that it names.

    A base's senses keep their order. A collocate's, which may be dozens, come with the most used first.
    """
    lists: dict[str, dict[tuple[str, str], list[Collocation]]] = defaultdict(lambda: defaultdict(list))
    use: dict[str, float] = defaultdict(float)
    for edge in edges:
        sense_id = own_sense(edge, role.reverse)
        lists[sense_id][edge.construction, edge.category].append(edge)
        use[sense_id] += edge.salience
    is_whole_entry = head is not None and not role.reverse
    senses = [sense for sense in role.senses if sense.id in lists or (sense.prepositions and is_whole_entry)]
    if role.reverse:
        senses.sort(key=lambda sense: -use[sense.id])
    found = []
    for sense in senses:
        info, groups = sense_info(dictionary, sense), lists[sense.id]
        constructions: dict[str, list[Listed]] = defaultdict(list)
        for construction, category in sorted(groups, key=_list_order):
            constructions[construction].append(_listed(category, groups[construction, category], head))
        best = next((group[0].pattern for group in groups.values()), "")
        mistakes = mistakes_of(dictionary, sense.id) if is_whole_entry else {}
        found.append(Section(info, gloss(info, best), constructions, mistakes))
    return found


def gloss(sense: SenseInfo, pattern: str = "") -> str:
    return sense.label or sense.definition or (pattern and f"as in “{pattern}”")


def mistakes_of(dictionary: Dictionary, base_sense: str) -> dict[Collocation, list[str]]:
    """The right pairs, the most salient first, each with the words that people wrongly use in it."""
    known = _mistakes_by_base(dictionary).get(base_sense, {})
    found = {dictionary.collocation(edge): wrong for key, wrong in known.items() if (edge := dictionary.edge(key))}
    return dict(sorted(found.items(), key=lambda each: -each[0].salience))


@lru_cache(6)
def _mistakes_by_base(dictionary: Dictionary) -> dict[str, dict[EdgeKey, list[str]]]:
    found: dict[str, dict[EdgeKey, list[str]]] = defaultdict(lambda: defaultdict(list))
    for mistake in chain.from_iterable(dictionary.mistakes.values()):
        found[mistake.edge[0]][mistake.edge].append(f"{mistake.collocate} {mistake.preposition}".strip())
    return found


def pieces(dictionary: Dictionary, edge: Collocation, reverse: bool) -> tuple[str, str, str]:
    """The pattern cut in three for display, with the word that the reader is looking for in the middle."""
    lemma, kind = partner(edge, reverse), CONSTRUCTIONS[edge.construction]
    before, found, after = f" {edge.pattern} ".partition(f" {lemma} ")
    if found:
        return f"{before} ".lstrip(), lemma, f" {after}".rstrip()
    word = dictionary.word(lemma, kind.base if reverse else kind.collocate)
    forms = sorted({lemma, *(text for text, _ in (word.forms if word else ()))}, key=len, reverse=True)
    for form in (form for form in (*forms, lemma.split()[0]) if form in edge.pattern):
        if match := re.search(rf"\b{re.escape(form)}\b", edge.pattern):
            return edge.pattern[: match.start()], form, edge.pattern[match.end() :]
    return "", edge.pattern, ""


def links_out(sense: SenseInfo, namespaces: Mapping[str, str]) -> list[tuple[str, str]]:
    """A concept of our own has none."""
    iris = (namespaces["wn30"] + sense.synset, *sense.links) if sense.links else ()
    return [(name, iri) for prefix, name in _PUBLISHERS.items() for iri in iris if iri.startswith(namespaces[prefix])]


def _list_order(kind: tuple[str, str]) -> tuple[int, int]:
    return list(CONSTRUCTIONS).index(kind[0]), list(CATEGORIES).index(kind[1])


def _listed(category: str, edges: list[Collocation], head: Container[str] | None) -> Listed:
    if head is None:
        return Listed(category, edges, len(edges))
    count = max(FEWEST_SHOWN, sum(edge.edge in head for edge in edges[:MOST_SHOWN]))
    return Listed(category, edges if len(edges) <= count + 1 else edges[:count], len(edges))
