"""The dumps and their description, as files."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from colwordnet.rdf.dumps import DUMP_NAMES
from colwordnet.rdf.void import VOID_NAME
from colwordnet.web.exchange import graph_of, page
from colwordnet.web.negotiation import Refusal

NAMES = (*DUMP_NAMES, VOID_NAME)


def listing(request: Request) -> Response:
    folder = graph_of(request).folder
    sizes = {name: (folder / name).stat().st_size for name in NAMES if (folder / name).is_file()}
    return page(request, "downloads", sizes=sizes)


def download(request: Request) -> Response:
    return _Download(graph_of(request).folder / request.scope["path"].rpartition("/")[2])


class _Download(Response):
    """Opens the file once, so that its length and its bytes agree even if a build replaces it meanwhile."""

    def __init__(self, path: Path) -> None:
        self._path = path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._path.is_file():
            raise Refusal(404, f"The graph's folder has no {self._path.name}.")
        kind, name = ("text/turtle", None) if self._path.name == VOID_NAME else ("application/gzip", self._path.name)
        with self._path.open("rb") as stream:
            file = FileResponse(f"/dev/fd/{stream.fileno()}", media_type=kind, filename=name)
            await file(scope, receive, send)
