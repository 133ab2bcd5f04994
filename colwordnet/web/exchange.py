"""What every route needs to read a request and to answer it."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qs, urlencode

import pyoxigraph as ox
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from colwordnet.graph.graph import Graph
from colwordnet.lexicon.categories import CATEGORIES, LEVELS
from colwordnet.web.negotiation import HTML, RDF_TYPES, Refusal, negotiate

MAX_BODY_BYTES = 1 << 20
MAX_FIELDS = 100
VARY = {"Vary": "Accept"}
_PAGE_HEADERS = VARY | {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'"}
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(CATEGORIES=CATEGORIES, LEVELS=LEVELS)


def graph_of(request: Request) -> Graph:
    return request.app.state.graph


def flag(request: Request, name: str) -> bool:
    return request.query_params.get(name, "").lower() not in ("", "0", "false", "no")


def level_of(request: Request) -> str:
    return request.query_params.get("min_confidence") or "medium"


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


def link(request: Request, path: str, **parameters: Any) -> str:
    """A URL of this server. It keeps the confidence level that the reader chose."""
    given = {"min_confidence": request.query_params.get("min_confidence")} | parameters
    query = urlencode({name: value for name, value in given.items() if value not in (None, "")})
    return f"{request.scope['root_path']}{path}{'?' * bool(query)}{query}"


def page(request: Request, name: str, status: int = 200, **values: Any) -> Response:
    root = request.scope["root_path"]
    common = {
        "root": root,
        "here": request.scope["path"].removeprefix(root),
        "given": dict(request.query_params),
        "level": level_of(request),
        "link": lambda path, **parameters: link(request, path, **parameters),
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(common | values), status, _PAGE_HEADERS)


def wanted_type(request: Request, default: str = "text/turtle") -> str:
    """HTML or a syntax of RDF. The `format` parameter, a file extension, stands in for Accept in a link."""
    if extension := request.query_params.get("format"):
        named = (kind for kind, syntax in RDF_TYPES.items() if syntax.file_extension == extension)
        if (media_type := next(named, None)) is None:
            raise Refusal(400, "The format must be ttl, nt, jsonld, rdf or nq.")
        return media_type
    return negotiate(request.headers.get("accept", ""), (default, HTML, *RDF_TYPES))


def rdf_response(request: Request, triples: Iterable[ox.Triple], media_type: str) -> Response:
    body = ox.serialize(triples, format=RDF_TYPES[media_type], prefixes=graph_of(request).namespaces)
    return Response(body, media_type=media_type, headers=VARY)
