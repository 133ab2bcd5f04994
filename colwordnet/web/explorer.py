"""The explorer's pages."""

from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from colwordnet.api.checking import check as check_phrase
from colwordnet.errors import UnknownWordError
from colwordnet.store.templates import template, template_names
from colwordnet.web import entries, linked_data
from colwordnet.web.exchange import flag, graph_of, level_of, link, page, wanted_type
from colwordnet.web.negotiation import HTML
from colwordnet.web.picture import draw, neighbourhood

SHOWN_PER_CATEGORY = 24
FEW_EDGES = 12
PHRASE_WORDS = range(2, 7)


def home(request: Request) -> Response:
    """To an RDF client, the root is the dataset."""
    return page(request, "home") if wanted_type(request, HTML) == HTML else linked_data.minted_resource(request)


def word(request: Request) -> Response:
    text, graph = request.query_params.get("q", "").strip(), graph_of(request)
    if not text:
        return RedirectResponse(link(request, "/"), 303)
    if len(text.split()) in PHRASE_WORDS and not entries.sides(graph, text):
        return RedirectResponse(link(request, "/check", q=text), 303)
    values = _entry(request, text)
    category, evidence = request.query_params.get("category"), graph.evidence(text, reverse=values["reverse"])
    return page(
        request,
        "word",
        **values,
        sections=[(each.sense, entries.by_syntax(each, category, evidence)) for each in values["senses"]],
        origins={edge.origin for each in values["senses"] for edges in each.categories.values() for edge in edges},
        shown=None if category else SHOWN_PER_CATEGORY,
        evidence=evidence,
        links_out=lambda sense: entries.links_out(sense, graph.namespaces),
        pieces=entries.pieces,
    )


def picture(request: Request) -> Response:
    values = _entry(request, request.query_params.get("q", "").strip())
    branches = neighbourhood(values["headword"], values["senses"], values["reverse"], graph_of(request))
    return page(
        request, "picture", **values, wide=draw(branches, two_sided=True), narrow=draw(branches, two_sided=False)
    )


def compare(request: Request) -> Response:
    graph, words = graph_of(request), [request.query_params.get(name, "").strip() for name in ("a", "b")]
    if not all(words):
        return page(request, "compare", words=words, rows=None)
    first, second = (_sides(request, each) for each in words)
    sides = [side for side in first if side in second]
    if not sides:
        return page(request, "compare", words=words, rows=[], sides=sides, reverse=False)
    reverse = _side(request, sides, words)
    left, right = (entries.senses(graph, each, reverse, level_of(request)) for each in words)
    rows = entries.contrast(left, right, reverse)
    return page(request, "compare", words=words, rows=rows, sides=sides, reverse=reverse, shown=SHOWN_PER_CATEGORY)


def check(request: Request) -> Response:
    text = request.query_params.get("q", "").strip()
    result = check_phrase(text, graph=graph_of(request), min_confidence=level_of(request)) if text else None
    return page(request, "check", result=result, pieces=entries.pieces)


def editor(request: Request) -> Response:
    chosen = template(request.query_params.get("template") or "collocates")
    templates = [template(name) for name in template_names()]
    return page(request, "editor", chosen=chosen, templates=templates, namespaces=graph_of(request).namespaces)


def _entry(request: Request, text: str) -> dict[str, Any]:
    sides = _sides(request, text)
    reverse = _side(request, sides, [text])
    senses = entries.senses(graph_of(request), text, reverse, level_of(request))
    headword = ", ".join(dict.fromkeys(each.sense.lemma for each in senses)) or text
    return {"text": text, "headword": headword, "sides": sides, "reverse": reverse, "senses": senses}


def _sides(request: Request, text: str) -> list[bool]:
    graph = graph_of(request)
    if sides := entries.sides(graph, text):
        return sides
    raise UnknownWordError(text, list(dict.fromkeys(graph.suggest(text) + graph.suggest(text, reverse=True))))


def _side(request: Request, sides: list[bool], words: list[str]) -> bool:
    """The direction that the reader asked for, if the words have it. "Heavy" is a noun too, but hardly used as one."""
    if len(sides) == 1:
        return sides[0]
    if "reverse" in request.query_params:
        return flag(request, "reverse")
    graph = graph_of(request)
    as_noun = sum(len(graph.lookup(word)) for word in words)
    return as_noun < FEW_EDGES * len(words) and as_noun < sum(len(graph.lookup(word, reverse=True)) for word in words)
