"""The dumps and their description, as files."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from colwordnet.files import wordnet_notice
from colwordnet.graph.graph import Graph
from colwordnet.languages import language_codes
from colwordnet.rdf.dumps import dump_names
from colwordnet.rdf.iris import LICENCE
from colwordnet.rdf.void import VOID_NAME
from colwordnet.web.description import description, description_text
from colwordnet.web.exchange import graph_of, page
from colwordnet.web.negotiation import Refusal

NAMES = (*(name for code in language_codes() for name in dump_names(code)), VOID_NAME)
NO_DUMPS = "The release is served without dumps. To write them, run: colwordnet build --out output"


class Dump(NamedTuple):
    name: str
    edges: int
    size: int
    sha256: str
    licence: str  # an IRI; empty if none is stated


def listing(request: Request) -> Response:
    graph = graph_of(request)
    dictionaries = [graph.dictionary(code) for code in graph.languages]
    used = (source for each in dictionaries for activity in each.activities.values() for source in activity.sources)
    sources = {each.name: each.licence for each in (*used, *(c for each in dictionaries for c in each.corpora))}
    dumps = _described_dumps(graph)
    return page(
        request,
        "downloads",
        is_release=not graph.folder,
        dumps=dumps,
        sources=sources,
        our_licence=LICENCE,
        notice=wordnet_notice(),
    )


def download(request: Request) -> Response:
    graph, name = graph_of(request), request.scope["path"].rpartition("/")[2]
    if graph.folder:
        return _Download(graph.folder / name)
    if name == VOID_NAME:
        return Response(description_text(graph), media_type="text/turtle")
    raise Refusal(404, NO_DUMPS)


def _described_dumps(graph: Graph) -> list[Dump]:
    said: dict[tuple[str, str], list[str]] = defaultdict(list)  # by subject, and by the predicate's local name
    for subject, predicate, value in description(graph).triples:
        said[subject.value, predicate.value.replace("#", "/").rpartition("/")[2]].append(value.value)

    def first(node: str, name: str) -> str:
        return next(iter(said.get((node, name), ())), "")

    dumps = []
    for dataset in [subject for subject, name in said if name == "distribution"]:
        parts = said.get((dataset, "classPartition"), ())
        edges = sum(int(first(part, "entities")) for part in parts if first(part, "class").endswith("#SenseRelation"))
        for file in said[dataset, "distribution"]:
            checksum = first(first(file, "checksum"), "checksumValue")
            dumps.append(
                Dump(first(file, "title"), edges, int(first(file, "byteSize")), checksum, first(file, "license"))
            )
    return [dump for name in NAMES for dump in dumps if dump.name == name]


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
