"""Resolve IRIs: those of the store, of the dataset's description and of the ontology."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import Response

from colwordnet.files import shipped_folder
from colwordnet.graph.graph import Graph
from colwordnet.rdf.iris import CWN, MINTED, lemma_in
from colwordnet.rdf.void import VOID_NAME
from colwordnet.store.results import shorten
from colwordnet.store.words import term
from colwordnet.web.exchange import graph_of, link, page, rdf_response, wanted_type
from colwordnet.web.negotiation import HTML, Refusal

# The links that lead to a resource and are worth following back. Each has few subjects for one object.
BACKLINKS = (
    "ontolex:canonicalForm",
    "ontolex:otherForm",
    "ontolex:isSenseOf",
    "ontolex:isLexicalizedSenseOf",
    "vartrans:source",
)
ONTOLOGY = CWN.removesuffix("#")


class Cell(NamedTuple):
    text: str
    href: str = ""


class _File(NamedTuple):
    triples: list[ox.Triple]
    prefixes: dict[str, str]


def base_path(base_iri: str) -> str:
    """Where a request for the base IRI arrives, without the closing slash. Nowhere for a URN."""
    parts = urlsplit(base_iri)
    return unquote(parts.path).rstrip("/") if parts.netloc else ""


def minted_resource(request: Request) -> Response:
    graph = graph_of(request)
    base, path = graph.current.manifest["base_iri"], request.path_params.get("path", "")
    if path in ("", ".well-known/void"):
        return _describe(request, base, _read(graph.folder / VOID_NAME).triples)
    on_its_host = "{}://{}".format(*urlsplit(base)) + request.scope["path"]
    for iri in (base + path, on_its_host, ONTOLOGY.removesuffix("ontology") + path):
        if triples := _about(graph, iri):
            break
    return _describe(request, iri, triples)


def any_resource(request: Request) -> Response:
    """What the graph says of an IRI that another publisher owns, such as a synset's."""
    iri = request.query_params.get("iri", "")
    return _describe(request, iri, _about(graph_of(request), iri))


def _describe(request: Request, iri: str, triples: list[ox.Triple]) -> Response:
    if not triples:
        raise Refusal(404, "There is nothing at this address.")
    if (media_type := wanted_type(request)) != HTML:
        return rdf_response(request, triples, media_type)
    graph = graph_of(request)
    base = graph.current.manifest["base_iri"]
    namespaces = {prefix: space for file in _files(graph) for prefix, space in file.prefixes.items()} | graph.namespaces
    subjects: dict[Any, dict[Cell, list[Cell]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in triples:
        subjects[subject][_cell(request, predicate, namespaces, base)].append(_cell(request, value, namespaces, base))
    sections = [
        (each.value.partition("#")[2], _cell(request, each, namespaces, base), rows) for each, rows in subjects.items()
    ]
    word = lemma_in(iri) if iri.startswith((namespaces["entry"], namespaces["sense"])) else ""
    return page(request, "resource", iri=iri, title=shorten(iri, namespaces), sections=sections, word=word)


def _about(graph: Graph, iri: str) -> list[ox.Triple]:
    """The files that define the IRI, or else its statements in the store."""
    try:
        node = ox.NamedNode(iri)
    except ValueError:
        return []
    current = graph.current
    stored = [quad.triple for quad in current.store.quads_for_pattern(node, None, None)]
    backlinks = [quad.triple for name in BACKLINKS for quad in current.store.quads_for_pattern(None, term(name), node)]
    if stored and iri.removeprefix(current.manifest["base_iri"]).partition("/")[0] in MINTED:
        return stored + backlinks
    defined = [triple for file in _files(graph) if _defines(file.triples, iri) for triple in file.triples]
    return list(dict.fromkeys(stored + backlinks + defined))


def _defines(triples: Iterable[Any], iri: str) -> bool:
    return any(iri in (triple.subject.value, triple.subject.value.partition("#")[0]) for triple in triples)


def _files(graph: Graph) -> list[_File]:
    return [_read(path) for path in (graph.folder / VOID_NAME, *sorted(shipped_folder("ontology").glob("*.ttl")))]


def _read(path: Path) -> _File:
    return _parsed(path.read_bytes() if path.is_file() else b"")


@lru_cache(16)
def _parsed(turtle: bytes) -> _File:
    parser = ox.parse(turtle, ox.RdfFormat.TURTLE, rename_blank_nodes=True)
    return _File([quad.triple for quad in parser], parser.prefixes)


def _cell(request: Request, node: Any, namespaces: dict[str, str], base: str) -> Cell:
    if not isinstance(node, ox.NamedNode):
        return Cell(node.value if isinstance(node, ox.Literal) else str(node))
    iri, root = node.value, request.scope["root_path"]
    if iri.startswith(ONTOLOGY):
        href = f"{root}/ontology{iri.removeprefix(ONTOLOGY)}"
    elif iri.startswith(base):
        href = f"{root}/{iri.removeprefix(base).lstrip('/')}"
    elif iri.startswith(namespaces["wn30"]):
        href = link(request, "/resource", iri=iri)
    else:
        href = iri if iri.startswith(("http://", "https://")) else ""
    return Cell(shorten(iri, namespaces), href)
