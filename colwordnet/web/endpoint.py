"""/sparql: the query operation of the SPARQL 1.1 Protocol, and the service description."""

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from colwordnet.web.exchange import VARY, link, rdf_response, read_body, read_fields, wanted_type
from colwordnet.web.negotiation import HTML, RDF_TYPES, RESULT_TYPES, Refusal
from colwordnet.web.worker import Question

FORM, DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_READ_ONLY = "This endpoint is read-only."
_OUR_GRAPH = ("", "urn:x-rdflib:default")  # how forms and rdflib say "the default graph"
_DESCRIPTION = """
@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
<sparql> a sd:Service ; sd:endpoint <sparql> ; sd:supportedLanguage sd:SPARQL11Query ; sd:resultFormat {formats} ;
  sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ] ;
  <http://www.w3.org/2000/01/rdf-schema#seeAlso> <void.ttl> .
"""


async def sparql(request: Request) -> Response:
    fields = read_fields(request.scope["query_string"])
    if request.method == "POST":
        for name, values in (await _posted(request)).items():
            fields.setdefault(name, []).extend(values)
    if "update" in fields:
        raise Refusal(403, _READ_ONLY)
    if request.method != "POST" and fields.keys() <= {"format"}:
        return _description(request)
    if len(fields.get("query", ())) != 1:
        raise Refusal(400, "Give exactly one query parameter.")
    accept = ",".join(request.headers.getlist("accept"))
    graphs = (
        [iri for iri in fields.get(name, ()) if iri not in _OUR_GRAPH]
        for name in ("default-graph-uri", "named-graph-uri")
    )
    answer = await request.app.state.pool.ask(Question(fields["query"][0].removeprefix("\ufeff"), accept, *graphs))
    return Response(answer.body, answer.status, VARY, answer.media_type)


async def _posted(request: Request) -> dict[str, list[str]]:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "application/sparql-update":
        raise Refusal(403, _READ_ONLY)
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
    try:
        quads = ox.parse(_DESCRIPTION.format(formats=formats), ox.RdfFormat.TURTLE, base_iri=str(request.url))
    except ValueError as error:
        raise Refusal(400, "The Host header is malformed.") from error
    return rdf_response(request, [quad.triple for quad in quads], media_type)
