"""The ASGI application: its routes and its error pages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from colwordnet.errors import ColWordNetError, UnknownWordError
from colwordnet.graph.graph import Graph
from colwordnet.web import (
    collocation_page,
    comparison,
    downloads,
    editor,
    endpoint,
    json_api,
    languagetool,
    linked_data,
    word_pages,
    writing,
)
from colwordnet.web.admission import Admission, DiscreetFaults
from colwordnet.web.exchange import page, wanted_type
from colwordnet.web.limits import Limits
from colwordnet.web.negotiation import HTML, Refusal
from colwordnet.web.outbox import Outbox
from colwordnet.web.pool import Pool
from colwordnet.web.store_loading import StoreLoading
from colwordnet.web.text_tools import TextTools

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def create_app(graph: Graph, limits: Limits, *, hosts: tuple[str, ...] | None = LOOPBACK_NAMES) -> Starlette:
    """`hosts` are the names that it answers to. With None it is public, also to scripts of other sites."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        if graph.current.has_store:
            app.state.pool.grow()
        try:
            yield
        finally:
            await app.state.store.close()
            await app.state.pool.close()

    routes = [
        Route("/sparql", endpoint.sparql, methods=["GET", "POST"]),
        Route("/", home),
        Route("/word", word_pages.word),
        Route("/picture", word_pages.picture),
        Route("/compare", comparison.compare),
        Route("/collocation/{name}", collocation_page.collocation),
        Route("/translate", collocation_page.translate),
        *(Route(path, writing.writing, methods=["GET", "POST"]) for path in ("/check", "/annotate")),
        Route("/query", editor.editor),
        *json_api.ROUTES,
        *languagetool.ROUTES,
        Route("/downloads", downloads.listing),
        *(Route(f"/{name}", downloads.download) for name in downloads.NAMES),
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        Route("/resource", linked_data.any_resource),
        Route("/{path:path}", linked_data.minted_resource),
    ]
    middleware = [Middleware(DiscreetFaults), Middleware(Admission, graph=graph, hosts=hosts)]
    if hosts is None:
        middleware.append(Middleware(CORSMiddleware, ["*"], allow_methods=["GET", "POST"], allow_headers=["*"]))
    handlers = dict.fromkeys((Refusal, ColWordNetError, ClientDisconnect), _error)
    app = Starlette(routes=routes, middleware=middleware, exception_handlers=handlers, lifespan=lifespan)
    app.state.graph, app.state.text_tools = graph, TextTools()
    app.state.store, app.state.pool = StoreLoading(graph), Pool(graph.folder, limits)
    app.state.outbox = Outbox(limits.megabytes)
    return app


def home(request: Request) -> Response:
    """To an RDF client, the root is the dataset."""
    return page(request, "home") if wanted_type(request, HTML) == HTML else linked_data.dataset(request)


def _error(request: Request, error: Exception) -> Response:
    unknown = error if isinstance(error, UnknownWordError) else None
    status = error.status if isinstance(error, Refusal) else 404 if unknown else 400
    path = request.scope["path"].removeprefix(request.scope["root_path"])
    if path.startswith("/api/"):
        return JSONResponse({"error": str(error), "suggestions": unknown.suggestions if unknown else []}, status)
    if not path.startswith(("/sparql", "/v2/")) and HTML in request.headers.get("accept", ""):
        return page(request, "error", status, message=str(error), typed=request.query_params.get("q", ""))
    return PlainTextResponse(f"{error}\n", status)
