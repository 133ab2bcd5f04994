"""/compare: what two words share, and what only one of them is known with."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.records import Collocation
from colwordnet.lexicon.categories import CATEGORIES, confidence_floor, find_category
from colwordnet.lexicon.spelling import MAX_WORD_LENGTH, folded
from colwordnet.web import entries
from colwordnet.web.exchange import dictionary_of, flag, graph_of, language_of, level_of, page
from colwordnet.web.paging import paged
from colwordnet.web.searching import Role, leads, roles

HEAD, PER_PAGE = 12, 100
Item = tuple[Collocation, ...]  # one word's edge with a partner, or both words'


class Contrast(NamedTuple):
    only_first: list[Item]
    both: list[Item]
    only_second: list[Item]


def compare(request: Request) -> Response:
    dictionary, given = dictionary_of(request), request.query_params
    words = [given.get(name, "").strip()[:MAX_WORD_LENGTH] for name in "ab"]
    found = [roles(dictionary, text) if text else [] for text in words]
    unknown = {
        name: leads(graph_of(request), language_of(request), text)
        for name, text, known in zip("ab", words, found, strict=True)
        if text and not known
    }
    views = _views(*found)
    if not views:
        return page(request, "compare", 404 if unknown else 200, words=words, unknown=unknown, views=views)
    wanted = [each for each in views if given.get("pos", each[0].word.pos) == each[0].word.pos] or views
    view = next(
        (each for each in wanted if "reverse" in given and each[0].reverse == flag(request, "reverse")), wanted[0]
    )
    rows = contrast(dictionary, *view, confidence_floor(level_of(request)))
    category, text = given.get("category") and find_category(given["category"]).name, folded(given.get("filter", ""))
    size, number = (PER_PAGE, given.get("page")) if category else (HEAD, None)
    cells = {
        name: [
            paged([item for item in items if not text or text in folded(item[0].pattern)], size, number)
            for items in row
        ]
        for name, row in rows.items()
        if category in (None, "", name)
    }
    longest = max((cell for row in cells.values() for cell in row), key=lambda cell: cell.total, default=None)
    return page(
        request,
        "compare",
        words=words,
        unknown=unknown,
        views=views,
        view=view,
        rows={name: row for name, row in cells.items() if any(cell.total for cell in row)},
        longest=longest,
        edges=[edge for row in cells.values() for cell in row for item in cell.items for edge in item],
        pieces=partial(entries.pieces, dictionary),
    )


def contrast(dictionary: Dictionary, first: Role, second: Role, floor: float) -> dict[str, Contrast]:
    """By category, the fullest first; in each list, the most salient first.

    A partner is one word's alone only if the other has no edge with it, at any confidence and in any category.
    """
    reverse = first.reverse
    edges = [dictionary.collocations([sense.id for sense in role.senses], reverse=reverse) for role in (first, second)]
    best = [{entries.partner(edge, reverse): edge for edge in reversed(each)} for each in edges]
    rows: dict[str, Contrast] = defaultdict(lambda: Contrast([], [], []))
    placed: set[str] = set()
    sided = [(edge, side) for side in (0, 1) for edge in edges[side] if edge.confidence >= floor]
    for edge, side in sorted(sided, key=lambda each: -each[0].salience):
        if (word := entries.partner(edge, reverse)) not in placed:
            placed.add(word)
            if other := best[1 - side].get(word):
                rows[edge.category].both.append((other, edge) if side else (edge, other))
            else:
                rows[edge.category][2 * side].append((edge,))
    names = [name for name in CATEGORIES if name in rows]
    return {name: rows[name] for name in sorted(names, key=lambda name: -sum(map(len, rows[name])) * reverse)}


def _views(first: list[Role], second: list[Role]) -> list[tuple[Role, Role]]:
    """The roles that both words have, those that are common for both first."""
    pairs = sorted((i + j, i, j) for i in range(len(first)) for j in range(len(second)))
    views: dict[tuple[str, bool], tuple[Role, Role]] = {}
    for one, other in ((first[i], second[j]) for _, i, j in pairs):
        if (one.word.pos, one.reverse) == (other.word.pos, other.reverse):
            views.setdefault((one.word.pos, one.reverse), (one, other))
    return list(views.values())
