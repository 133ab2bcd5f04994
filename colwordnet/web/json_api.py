"""/api: lookup, check and completion as JSON, in the shapes that the commands print."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from colwordnet.api.checking import check as check_phrase
from colwordnet.web.exchange import flag, graph_of, level_of
from colwordnet.web.negotiation import Refusal


def lookup(request: Request) -> Response:
    graph, word, reverse = graph_of(request), _required(request, "word"), flag(request, "reverse")
    category = request.query_params.get("category") or None
    found = graph.lookup(word, category=category, reverse=reverse, min_confidence=level_of(request))
    evidence = {edge: [each._asdict() for each in seen] for edge, seen in graph.evidence(word, reverse=reverse).items()}
    return JSONResponse([edge._asdict() | {"evidence": evidence.get(edge.edge, [])} for edge in found])


def check(request: Request) -> Response:
    result = check_phrase(_required(request, "phrase"), graph=graph_of(request), min_confidence=level_of(request))
    return JSONResponse(result.as_dict())


def complete(request: Request) -> Response:
    return JSONResponse([each._asdict() for each in request.app.state.completer.complete(_required(request, "prefix"))])


def _required(request: Request, name: str) -> str:
    if not (value := request.query_params.get(name, "").strip()):
        raise Refusal(400, f"Give the parameter {name}.")
    return value
