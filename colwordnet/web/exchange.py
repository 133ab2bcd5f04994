"""What every route needs to read a request and to answer it."""

from collections.abc import Iterable
from functools import partial
from typing import Any
from urllib.parse import parse_qs, quote, urlencode

import pyoxigraph as ox
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.entries import corpus_evidence
from colwordnet.dictionary.records import Collocation, CorpusEvidence
from colwordnet.graph.graph import Graph
from colwordnet.graph.recipe import PUBLISHED
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, LEVELS, PARTS_OF_SPEECH, SALIENT
from colwordnet.web.negotiation import HTML, RDF_TYPES, Refusal, named_type, negotiate

KEPT = ("language", "min_confidence")
MAX_BODY_BYTES = 1 << 20
MAX_FIELDS = 100
VARY = {"Vary": "Accept"}
_PAGE_HEADERS = VARY | {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'"}
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(
    CATEGORIES=CATEGORIES, CONSTRUCTIONS=CONSTRUCTIONS, LEVELS=LEVELS, PARTS_OF_SPEECH=PARTS_OF_SPEECH, SALIENT=SALIENT
)


def graph_of(request: Request) -> Graph:
    return request.app.state.graph


def flag(request: Request, name: str) -> bool:
    return request.query_params.get(name, "").lower() not in ("", "0", "false", "no")


def level_of(request: Request) -> str:
    return request.query_params.get("min_confidence") or "medium"


def language_of(request: Request) -> str:
    """English unless the reader chose another, or the graph has none."""
    return load_language(request.query_params.get("language") or graph_of(request).languages[0]).code


def dictionary_of(request: Request) -> Dictionary:
    return graph_of(request).dictionary(language_of(request))


def is_private(request: Request) -> bool:
    """Whether the reader is at the machine that serves, and may see what is not published."""
    return request.scope["private"]


def evidence_of(request: Request, edge: Collocation) -> list[CorpusEvidence]:
    """Others see the sentences of the user's corpora only if the graph was built to publish them."""
    graph = graph_of(request)
    dictionary = graph.dictionary(edge.language)
    found = corpus_evidence(dictionary, edge)
    if not found or is_private(request) or graph.current.recipe.sentences:
        return found
    withheld = {each.corpus.name for each in dictionary.activities.values() if PUBLISHED not in each.settings}
    return [seen._replace(sentences=()) if seen.corpus in withheld else seen for seen in found]


async def read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise Refusal(413, f"A request has at most {MAX_BODY_BYTES:,} bytes.")
    return bytes(body)


def read_fields(encoded: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=MAX_FIELDS)
    except ValueError as error:
        raise Refusal(400, f"The parameters must be UTF-8, and at most {MAX_FIELDS}.") from error


def link(request: Request, path: str, /, **parameters: Any) -> str:
    """A URL of this server. It keeps the language and the confidence level that the reader chose."""
    given = {name: request.query_params.get(name) for name in KEPT} | parameters
    query = urlencode({name: value for name, value in given.items() if value not in (None, "")})
    return f"{request.scope['root_path']}{path}{'?' * bool(query)}{query}"


def page(request: Request, name: str, status: int = 200, /, **values: Any) -> Response:
    root, given = request.scope["root_path"], dict(request.query_params)
    here = request.scope["path"].removeprefix(root)
    kept = link(request, "", language=None).removeprefix(root)  # a collocation's name has its language
    languages = {code: load_language(code).name for code in graph_of(request).languages}
    default = next(iter(languages))
    language = values.get("language") or (given["language"] if given.get("language") in languages else default)
    common = {
        "root": root,
        "here": here,
        "given": given,
        "level": level_of(request),
        "languages": languages,
        "language": language,
        "typed": "",  # what the search box holds
        "link": partial(link, request, language=None if language == default else language),
        "changed": lambda **changes: link(request, quote(here), **(given | {"page": None} | changes)),
        "collocation_link": lambda iri: f"{root}/collocation/{iri.rpartition('/')[2]}{kept}",
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(common | values), status, _PAGE_HEADERS)


def wanted_type(request: Request, default: str = "text/turtle") -> str:
    """HTML or a syntax of RDF. The `format` parameter, a file extension, stands in for Accept in a link."""
    if name := request.query_params.get("format"):
        if (media_type := named_type(name)) not in RDF_TYPES:
            raise Refusal(400, "The format must be ttl, nt, jsonld, rdf or nq.")
        return media_type
    return negotiate(request.headers.get("accept", ""), (default, HTML, *RDF_TYPES))


def rdf_response(request: Request, triples: Iterable[ox.Triple], media_type: str) -> Response:
    body = ox.serialize(triples, format=RDF_TYPES[media_type], prefixes=graph_of(request).namespaces)
    return Response(body, media_type=media_type, headers=VARY)
