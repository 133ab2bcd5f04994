"""/api: questions about words as JSON, in the shapes that the commands print."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from colwordnet.checking.translating import translate as translate_phrase
from colwordnet.checking.verdict import check as check_phrase
from colwordnet.web.exchange import dictionary_of, evidence_of, flag, graph_of, language_of, level_of
from colwordnet.web.negotiation import Refusal
from colwordnet.web.searching import completions
from colwordnet.web.store_loading import LOADING
from colwordnet.web.text_tools import read_form


def lookup(request: Request) -> Response:
    found = graph_of(request).lookup(
        _required(request, "word"),
        category=request.query_params.get("category") or None,
        reverse=flag(request, "reverse"),
        min_confidence=level_of(request),
        language=language_of(request),
    )
    return JSONResponse([e._asdict() | {"evidence": [s._asdict() for s in evidence_of(request, e)]} for e in found])


def check(request: Request) -> Response:
    phrase, graph = _required(request, "phrase"), graph_of(request)
    result = check_phrase(phrase, graph=graph, min_confidence=level_of(request), language=language_of(request))
    return JSONResponse(result.as_dict())


def translate(request: Request) -> Response:
    phrase, source, target = (_required(request, name) for name in ("phrase", "from", "to"))
    found = translate_phrase(phrase, source=source, target=target, graph=graph_of(request))
    return JSONResponse([edge._asdict() for edge in found])


async def proofread(request: Request) -> Response:
    form = await read_form(request)
    if "text" not in form:
        raise Refusal(400, "Give the parameter text.")
    language, tools = form.get("language") or language_of(request), request.app.state.text_tools
    flags = await tools.run("proofread", form["text"], graph_of(request), language)
    return JSONResponse([each.as_dict() for each in flags])


def complete(request: Request) -> Response:
    return JSONResponse([each._asdict() for each in completions(dictionary_of(request), _required(request, "prefix"))])


async def status(request: Request) -> Response:
    """The long work that a request may be waiting for, in words for its user."""
    state = request.app.state
    return JSONResponse({"store": LOADING if state.store.is_running else "", "text": state.text_tools.step})


def _required(request: Request, name: str) -> str:
    if not (value := request.query_params.get(name, "").strip()):
        raise Refusal(400, f"Give the parameter {name}.")
    return value


ROUTES = [
    *(Route(f"/api/{answer.__name__}", answer) for answer in (lookup, check, translate, complete, status)),
    Route("/api/proofread", proofread, methods=["GET", "POST"]),
]
