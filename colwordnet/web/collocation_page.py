"""/collocation and /translate: all that is known of one collocation, and how other languages say it."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from colwordnet.checking.translating import translate_by_sense
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.entries import distinct_patterns
from colwordnet.dictionary.records import Collocation
from colwordnet.dictionary.translation import Translator
from colwordnet.errors import ColWordNetError
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CATEGORIES, LEVELS, MEANINGLESS
from colwordnet.lexicon.records import Edge
from colwordnet.web import entries
from colwordnet.web.exchange import evidence_of, graph_of, language_of, page
from colwordnet.web.negotiation import Refusal
from colwordnet.web.searching import leads

MAX_RELATED, MAX_TRANSLATIONS = 10, 4


def collocation(request: Request) -> Response:
    """The address ends as the edge's IRI does."""
    graph, name = graph_of(request), request.path_params["name"]
    language = name.partition(".")[0] if "." in name else "en"
    if language not in graph.languages or not (edge := graph.dictionary(language).edge_named(name)):
        raise Refusal(404, "The dictionary has no such collocation. Search for one of its words.")
    dictionary = graph.dictionary(language)
    found, category = dictionary.collocation(edge), CATEGORIES[edge.category]
    siblings = [
        each
        for each in dictionary.collocations([edge.base], floor=LEVELS["medium"])
        if each.construction == edge.construction and each.collocate != found.collocate
    ]
    alike, opposite = (
        distinct_patterns(each for each in siblings if each.category == name)[:MAX_RELATED]
        for name in (None if category.name == MEANINGLESS else category.name, category.opposite)
    )
    others = [code for code in graph.languages if code != language]
    return page(
        request,
        "collocation",
        language=language,
        edge=found,
        record=edge,
        senses=[graph.sense(id, language=language) for id in (edge.base, edge.collocate)],
        alike=alike,
        opposite=opposite,
        mistakes=entries.mistakes_of(dictionary, edge.base).get(found, []),
        evidence=evidence_of(request, found),
        translations={code: _translations(dictionary, graph.dictionary(code), edge) for code in others},
        links_out=partial(entries.links_out, namespaces=dictionary.namespaces),
        pieces=lambda each, reverse: entries.pieces(graph.dictionary(each.language), each, reverse),
    )


def translate(request: Request) -> Response:
    """Into the language that `to` names, or else into every other."""
    graph, given = graph_of(request), request.query_params
    text, source = given.get("q", "").strip(), load_language(given.get("from") or language_of(request)).code
    targets = [code for code in graph.languages if code != source and given.get("to", "") in ("", source, code)]
    found, problem = {}, ""
    try:
        found = {code: translate_by_sense(text, source=source, target=code, graph=graph) for code in targets if text}
    except ColWordNetError as error:
        problem = str(error)
    return page(
        request,
        "translate",
        language=source,
        text=text,
        found=found,
        problem=problem,
        leads=leads(graph, source, text) if text else None,
        sense=partial(graph.sense, language=source),
        pieces=lambda each, reverse: entries.pieces(graph.dictionary(each.language), each, reverse),
    )


def _translations(source: Dictionary, target: Dictionary, edge: Edge) -> list[Collocation]:
    translator = Translator(source, target)
    return translator.wordings(translator.meaning(edge))[:MAX_TRANSLATIONS]
