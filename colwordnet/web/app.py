"""The ASGI application: its routes, its error pages and whom it answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from colwordnet.errors import ColWordNetError, UnknownWordError
from colwordnet.graph.graph import Graph
from colwordnet.store.completion import Completer
from colwordnet.web import downloads, endpoint, explorer, json_api, linked_data, paste_box
from colwordnet.web.exchange import page
from colwordnet.web.limits import Limits
from colwordnet.web.negotiation import HTML, Refusal
from colwordnet.web.pool import Pool

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def create_app(graph: Graph, limits: Limits, *, hosts: tuple[str, ...] | None = LOOPBACK_NAMES) -> Starlette:
    """`hosts` are the names that it answers to. With None it answers to any, and to scripts of other sites."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with Pool(graph.folder, limits) as app.state.pool:
            warming = asyncio.create_task(asyncio.to_thread(app.state.completer.complete, ""))
            yield
            await warming

    routes = [
        Route("/sparql", endpoint.sparql, methods=["GET", "POST"]),
        Route("/", explorer.home),
        Route("/word", explorer.word),
        Route("/compare", explorer.compare),
        Route("/picture", explorer.picture),
        Route("/check", explorer.check),
        Route("/query", explorer.editor),
        Route("/annotate", paste_box.paste_box, methods=["GET", "POST"]),
        Route("/api/lookup", json_api.lookup),
        Route("/api/check", json_api.check),
        Route("/api/complete", json_api.complete),
        Route("/downloads", downloads.listing),
        *(Route(f"/{name}", downloads.download) for name in downloads.NAMES),
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        Route("/resource", linked_data.any_resource),
        Route("/{path:path}", linked_data.minted_resource),
    ]
    middleware = [Middleware(_Door, graph=graph, hosts=hosts)]
    if hosts is None:
        middleware.append(Middleware(CORSMiddleware, ["*"], allow_methods=["GET", "POST"], allow_headers=["*"]))
    handlers = dict.fromkeys((Refusal, ColWordNetError, ClientDisconnect), _error)
    app = Starlette(routes=routes, middleware=middleware, exception_handlers=handlers, lifespan=lifespan)
    app.state.graph, app.state.completer = graph, Completer(graph)
    app.state.annotating = asyncio.Lock()
    return app


class _Door:
    """Serves everything under the base IRI's path as well as at the root, to the host names that are allowed.

    A site that points its own name at 127.0.0.1 could otherwise read a private graph through the user's browser.
    """

    def __init__(self, app: ASGIApp, graph: Graph, hosts: tuple[str, ...] | None) -> None:
        self._app, self._graph, self._hosts = app, graph, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            try:
                self._admit(scope)
            except Refusal as refusal:
                app = PlainTextResponse(f"{refusal}\n", refusal.status)
        await app(scope, receive, send)

    def _admit(self, scope: Scope) -> None:
        try:
            base = self._graph.current.manifest["base_iri"]
        except ColWordNetError as error:
            raise Refusal(503, str(error)) from error
        host = dict(scope["headers"]).get(b"host", b"localhost").decode("latin-1").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if self._hosts is not None and name not in self._hosts and name != urlsplit(base).hostname:
            raise Refusal(421, "This server answers only to its own address. To publish it, start it with --public.")
        root = linked_data.base_path(base)
        if root and f"{scope['path']}/".startswith(f"{root}/"):
            scope["root_path"] = root
            scope["path"] = root + (scope["path"].removeprefix(root) or "/")


def _error(request: Request, error: Exception) -> Response:
    unknown = error if isinstance(error, UnknownWordError) else None
    status = error.status if isinstance(error, Refusal) else 404 if unknown else 400
    path = request.scope["path"].removeprefix(request.scope["root_path"])
    if path.startswith("/api/"):
        return JSONResponse({"error": str(error), "suggestions": unknown.suggestions if unknown else []}, status)
    if path != "/sparql" and HTML in request.headers.get("accept", ""):
        return page(request, "error", status, message=str(error), unknown=unknown)
    return PlainTextResponse(f"{error}\n", status)
