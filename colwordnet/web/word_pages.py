"""/word and /picture: a word's entry, as lists or as a tree."""

from functools import partial
from itertools import accumulate
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.records import Collocation
from colwordnet.lexicon.categories import confidence_floor, find_category
from colwordnet.lexicon.spelling import MAX_WORD_LENGTH
from colwordnet.web import entries
from colwordnet.web.exchange import dictionary_of, evidence_of, flag, graph_of, language_of, level_of, link, page
from colwordnet.web.paging import paged
from colwordnet.web.searching import Role, leads, roles

PER_PAGE = 200
FILTERS = ("category", "construction", "sense", "filter")
MAX_BRANCHES, MAX_LEAVES, MAX_LEAVES_PER_BRANCH = 12, 48, 16


class Branch(NamedTuple):
    construction: str
    category: str
    leaves: list[Collocation]


def word(request: Request) -> Response:
    """The salient head of each list or, once the reader narrows the entry, all of it in pages."""
    dictionary, given = dictionary_of(request), request.query_params
    if not (found := _roles(request)):
        return _no_entry(request)
    role, edges = _role_and_edges(request, found)
    is_narrowed = any(given.get(name) for name in FILTERS)
    shown = paged(_narrowed(request, edges, role), PER_PAGE, given.get("page") if is_narrowed else None)
    if is_narrowed:
        sections = entries.sections(dictionary, role, shown.items)
    else:
        sections = entries.sections(dictionary, role, edges, {edge.edge for edge in shown.items})
    return page(
        request,
        "word",
        typed=given["q"],
        roles=found,
        role=role,
        sections=sections,
        shown=shown,
        is_narrowed=is_narrowed,
        edges=edges,
        evidence=partial(evidence_of, request) if dictionary.evidence else None,
        links_out=partial(entries.links_out, namespaces=dictionary.namespaces),
        pieces=partial(entries.pieces, dictionary),
    )


def picture(request: Request) -> Response:
    """One sense at a time."""
    dictionary, given = dictionary_of(request), request.query_params
    if not (found := _roles(request)):
        return _no_entry(request)
    role, edges = _role_and_edges(request, found)
    sections = entries.sections(dictionary, role, edges)
    section = next((each for each in sections if each.sense.key == given.get("sense")), next(iter(sections), None))
    branches = _branches(section) if section else []
    rows = list(accumulate(len(branch.leaves) + 1 for branch in branches))
    half = min(range(len(rows)), key=lambda place: abs(2 * rows[place] - rows[-1]), default=0) + 1
    return page(
        request,
        "picture",
        typed=given["q"],
        roles=found,
        role=role,
        sections=sections,
        section=section,
        sides=(branches[:half], branches[half:]),
        related=_related(dictionary, section) if section else [],
        pieces=partial(entries.pieces, dictionary),
    )


def _roles(request: Request) -> list[Role]:
    text = request.query_params.get("q", "").strip()
    return roles(dictionary_of(request), text) if 0 < len(text) <= MAX_WORD_LENGTH else []


def _role_and_edges(request: Request, found: list[Role]) -> tuple[Role, list[Collocation]]:
    """The role that the address asks for, as far as the word has it, and its edges at the reader's level."""
    given = request.query_params
    if given.get("pos"):
        found = [role for role in found if role.word.pos == given["pos"]] or found
        found = [role for role in found if role.word.lemma == given["q"]] or found
    if "reverse" in given:
        found = [role for role in found if role.reverse == flag(request, "reverse")] or found
    return found[0], entries.role_edges(dictionary_of(request), found[0], confidence_floor(level_of(request)))


def _narrowed(request: Request, edges: list[Collocation], role: Role) -> list[Collocation]:
    category, construction, sense, text = (request.query_params.get(name, "") for name in FILTERS)
    category = category and find_category(category).name
    return [
        edge
        for edge in entries.matching(edges, text)
        if category in ("", edge.category)
        and construction in ("", edge.construction)
        and sense in ("", entries.own_sense(edge, role.reverse))
    ]


def _no_entry(request: Request) -> Response:
    """A phrase goes on to be checked, unless it looks like a misspelt headword."""
    if not (text := request.query_params.get("q", "").strip()):
        return RedirectResponse(link(request, "/"), 303)
    found = leads(graph_of(request), language_of(request), text)
    is_phrase = len(text.split()) > 1
    if is_phrase and len(found.words) > 1 and not any(" " in each for each in found.spellings) and not found.languages:
        return RedirectResponse(link(request, "/check", q=text), 303)
    return page(request, "no_entry", 404, typed=text, leads=found, is_phrase=is_phrase)


def _branches(section: entries.Section) -> list[Branch]:
    """The meanings with the most salient collocations, in the entry's order."""
    every = [Branch(name, each.category, each.shown) for name, lists in section.constructions.items() for each in lists]
    best = sorted(every, key=lambda branch: -sum(edge.salience for edge in branch.leaves[:3]))[:MAX_BRANCHES]
    most = min(MAX_LEAVES // max(1, len(best)), MAX_LEAVES_PER_BRANCH)
    return [branch._replace(leaves=branch.leaves[:most]) for branch in every if branch in best]


def _related(dictionary: Dictionary, section: entries.Section) -> list[str]:
    """The words of the same concept and, in English, of the broader ones."""
    sense = section.sense
    same = [each.lemma for each in dictionary.senses_of_concept(sense.synset)]
    words = dict.fromkeys((*sense.synonyms, *sense.kind_of) if sense.language == "en" else same)
    return [word for word in words if word != sense.lemma and roles(dictionary, word)]
