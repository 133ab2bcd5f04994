"""Resolve IRIs: those of the store, of the dataset's description and of the ontology."""

import asyncio
from urllib.parse import urlsplit

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from colwordnet.rdf.iris import CWN, MINTED, PREFIXES
from colwordnet.rdf.triples import named
from colwordnet.web.description import description, documents
from colwordnet.web.exchange import graph_of, page, rdf_response, wanted_type
from colwordnet.web.negotiation import HTML, Refusal
from colwordnet.web.resource_page import BACKLINKS, ResourcePage
from colwordnet.web.store_loading import LOADING

PATIENCE_SECONDS = 2  # of a browser, which is then told that the store is loading
_STORED_PREFIXES = ("wn30", "wn31", "cili", "ili", "pwn", "bn")  # others' IRIs of which the store says something
_NOTHING = "There is nothing at this address."


def dataset(request: Request) -> Response:
    graph = graph_of(request)
    return _respond(request, graph.current.base_iri, description(graph).triples, None)


async def minted_resource(request: Request) -> Response:
    base, path = graph_of(request).current.base_iri, request.path_params["path"]
    if path == ".well-known/void":
        return await run_in_threadpool(dataset, request)
    if path.partition("/")[0] in MINTED:
        return await _from_store(request, base + path)
    on_its_host = "{}://{}".format(*urlsplit(base)) + request.scope["path"]
    iris = base + path, on_its_host, CWN.removesuffix("ontology#") + path
    return await run_in_threadpool(_from_files, request, *iris)


async def any_resource(request: Request) -> Response:
    """What the graph says of any IRI, such as a synset's, which another publisher owns."""
    iri, namespaces = request.query_params.get("iri", ""), graph_of(request).namespaces
    if iri.startswith(tuple(namespaces[prefix] for prefix in (*MINTED, *_STORED_PREFIXES))):
        return await _from_store(request, iri)
    return await run_in_threadpool(_from_files, request, iri)


def _from_files(request: Request, *iris: str) -> Response:
    files = documents(graph_of(request))
    for iri in iris:
        if triples := [triple for file in files if file.defines(iri) for triple in file.triples]:
            return _respond(request, iri, triples, None)
    return _respond(request, iris[0], [], None)


async def _from_store(request: Request, iri: str) -> Response:
    try:
        node = ox.NamedNode(iri)
    except ValueError:
        raise Refusal(404, _NOTHING) from None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS if wanted_type(request) == HTML else None):
            await request.app.state.store.wait()
    except TimeoutError:
        waiting = page(request, "loading", 503, message=LOADING)
        waiting.headers.update({"Retry-After": "5", "Refresh": "5"})
        return waiting
    return await run_in_threadpool(_describe_stored, request, node)


def _describe_stored(request: Request, node: ox.NamedNode) -> Response:
    """From every language's graph."""
    store = graph_of(request).current.store
    patterns = [(node, None, None), *((None, named(name), node) for name in BACKLINKS)]
    triples = dict.fromkeys(quad.triple for pattern in patterns for quad in store.quads_for_pattern(*pattern))
    return _respond(request, node.value, list(triples), store)


def _respond(request: Request, iri: str, triples: list[ox.Triple], store: ox.Store | None) -> Response:
    media_type = wanted_type(request)
    is_foreign = iri.startswith(tuple(space for space in PREFIXES.values() if space != CWN))
    if not (triples or (is_foreign and media_type == HTML)):
        raise Refusal(404, _NOTHING)
    if media_type != HTML:
        return rdf_response(request, triples, media_type)
    return ResourcePage(request, iri, store).response(triples, is_foreign)
