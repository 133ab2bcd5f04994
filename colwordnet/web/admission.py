"""What every request passes through first: the check of its host name, and the base IRI's path."""

import traceback
from urllib.parse import unquote, urlsplit

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.progress import log
from colwordnet.web.negotiation import Refusal

FRAMES_LOGGED = 8
_PROXY_HEADERS = (b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto", b"x-real-ip")


class Admission:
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
            base = urlsplit(self._graph.current.base_iri)
        except ColWordNetError as error:
            raise Refusal(503, str(error)) from error
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"localhost").decode("latin-1").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        scope["private"] = name in (self._hosts or ()) and headers.keys().isdisjoint(_PROXY_HEADERS)
        if self._hosts is not None and name not in self._hosts and name != base.hostname:
            raise Refusal(421, "This server answers only to its own address. To publish it, start it with --public.")
        root = unquote(base.path).rstrip("/") if base.netloc else ""  # a URN has no path here
        if root and f"{scope['path']}/".startswith(f"{root}/"):
            scope["root_path"] = root
            scope["path"] = root + (scope["path"].removeprefix(root) or "/")


class DiscreetFaults:
    """Logs where a fault of ours arose, but not its message, which may quote what a user sent."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_begun = False

        async def noting(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except Exception as error:
            log.error(
                "A request failed with %s:\n%s",
                type(error).__name__,
                "".join(traceback.format_tb(error.__traceback__, -FRAMES_LOGGED)),
            )
            if not has_begun:
                await PlainTextResponse("The server failed on this request.\n", 500)(scope, receive, send)
