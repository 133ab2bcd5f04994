"""/sparql: the query operation of the SPARQL 1.1 Protocol, and the service description."""

import asyncio

import pyoxigraph as ox
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response

from colwordnet.rdf.iris import graph_iri
from colwordnet.web.exchange import VARY, graph_of, link, rdf_response, read_body, read_fields, wanted_type
from colwordnet.web.negotiation import HTML, RDF_TYPES, RESULT_TYPES, Refusal, named_type
from colwordnet.web.syntax_errors import READ_ONLY
from colwordnet.web.worker import Answer, Question

FORM, DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_OUR_GRAPH = ("", "urn:x-rdflib:default")  # how forms and rdflib say "the default graph"
_DESCRIPTION = """
@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
<sparql> a sd:Service ; sd:endpoint <sparql> ; sd:supportedLanguage sd:SPARQL11Query ; sd:resultFormat {formats} ;
  sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ; sd:namedGraph {graphs} ] ;
  <http://www.w3.org/2000/01/rdf-schema#seeAlso> <void.ttl> .
"""


async def sparql(request: Request) -> Response:
    fields = read_fields(request.scope["query_string"])
    if request.method == "POST":
        for name, values in (await _posted(request)).items():
            fields.setdefault(name, []).extend(values)
    if "update" in fields:
        raise Refusal(403, READ_ONLY)
    if request.method != "POST" and fields.keys() <= {"format"}:
        return _description(request)
    if len(fields.get("query", ())) != 1:
        raise Refusal(400, "Give exactly one query parameter.")
    accept = ",".join(request.headers.getlist("accept"))
    graphs = (
        [iri for iri in fields.get(name, ()) if iri not in _OUR_GRAPH]
        for name in ("default-graph-uri", "named-graph-uri")
    )
    format = next((named_type(name) for name in fields.get("format", ()) if name), "")
    answer = await _ask(request, Question(fields["query"][0].removeprefix("\ufeff"), accept, format, *graphs))
    return request.app.state.outbox.response(answer)


async def _ask(request: Request, question: Question) -> Answer:
    """The query is stopped if its client goes away."""

    async def stop_when_abandoned() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        wait.reschedule(0)

    try:
        async with asyncio.timeout(None) as wait:
            watcher = asyncio.create_task(stop_when_abandoned())
            try:
                await request.app.state.store.wait()
                return await request.app.state.pool.ask(question)
            finally:
                watcher.cancel()
    except TimeoutError:
        raise ClientDisconnect from None


async def _posted(request: Request) -> dict[str, list[str]]:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "application/sparql-update":
        raise Refusal(403, READ_ONLY)
    if kind not in (FORM, DIRECT):
        raise Refusal(415, f"Post a query as {FORM} or {DIRECT}.")
    body = await read_body(request)
    try:
        return read_fields(body) if kind == FORM else {"query": [body.decode()]}
    except UnicodeDecodeError as error:
        raise Refusal(400, "The query must be UTF-8.") from error


def _description(request: Request) -> Response:
    media_type = wanted_type(request)
    if media_type == HTML:
        return RedirectResponse(link(request, "/query"), 303, VARY)
    iris = {each.iri for each in RESULT_TYPES.values()} | {each.iri for each in RDF_TYPES.values()}
    formats = ", ".join(f"<{iri}>" for iri in sorted(iris))
    current = graph_of(request).current
    graphs = ", ".join(f"[ sd:name <{graph_iri(current.base_iri, code)}> ]" for code in current.languages)
    try:
        text = _DESCRIPTION.format(formats=formats, graphs=graphs)
        quads = ox.parse(text, ox.RdfFormat.TURTLE, base_iri=str(request.url))
    except ValueError as error:
        raise Refusal(400, "The Host header is malformed.") from error
    return rdf_response(request, [quad.triple for quad in quads], media_type)
