"""A resource as a page: labels before ids, and its edges in both directions, a page at a time."""

from collections import defaultdict
from typing import Any, NamedTuple

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import Response

from colwordnet.rdf.iris import CWN, PREFIXES
from colwordnet.rdf.triples import named
from colwordnet.store.results import shorten
from colwordnet.web.description import documents
from colwordnet.web.exchange import graph_of, link, page
from colwordnet.web.paging import Page, paged

PER_PAGE = 50
ONTOLOGY = CWN.removesuffix("#")
# The links that lead to a resource and are worth following back, with the heading of their list.
BACKLINKS = {
    "ontolex:canonicalForm": "Entry",
    "ontolex:otherForm": "Entry",
    "ontolex:isSenseOf": "Senses",
    "ontolex:isLexicalizedSenseOf": "Senses",
    "wn:ili": "Synset",
    "skos:exactMatch": "Synset",
    "vartrans:source": "Edges from it",
    "rdf:subject": "Edges from it",
    "vartrans:target": "Edges to it",
    "rdf:object": "Edges to it",
}
_HEADINGS = {named(name): heading for name, heading in BACKLINKS.items()}
_LEADING = [named(name) for name in ("rdfs:label", "cwn:pattern", "cwn:signpost", "skos:definition", "skos:example")]
_WORD = ("ontolex:canonicalForm", "ontolex:writtenRep")
# The ways from a node to its label.
_LABEL_PATHS = (("cwn:pattern",), ("rdfs:label",), _WORD[1:], _WORD, ("ontolex:isSenseOf", *_WORD))


class Cell(NamedTuple):
    text: str
    href: str = ""
    label: str = ""


class Listing(NamedTuple):
    """The values of one property, or the resources that lead here."""

    name: Cell
    page: Page


class ResourcePage:
    def __init__(self, request: Request, iri: str, store: ox.Store | None) -> None:
        self._request, self._iri, self._store, graph = request, iri, store, graph_of(request)
        self._base = graph.current.base_iri
        declared = {prefix: space for file in documents(graph) for prefix, space in file.prefixes.items()}
        self._namespaces = declared | graph.namespaces

    def response(self, triples: list[ox.Triple], is_foreign: bool) -> Response:
        statements: dict[Any, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
        incoming = defaultdict(list)
        for subject, predicate, value in triples:
            if self._store is not None and subject.value != self._iri:
                incoming[self._heading(predicate)].append(subject)
            else:
                statements[subject][predicate].append(value)
        sections = [
            (subject.value.partition("#")[2], self._cell(subject), self._properties(values))
            for subject, values in statements.items()
        ]
        node = ox.NamedNode(self._iri) if triples else None
        is_word = self._iri.startswith((self._namespaces["entry"], self._namespaces["sense"]))
        word = self._label(node) if is_word else None
        return page(
            self._request,
            "resource",
            iri=self._iri,
            title=Cell(shorten(self._iri, self._namespaces), label=self._label_text(node)),
            sections=sections,
            incoming=[self._listing(Cell(name), self._salient_first(nodes)) for name, nodes in incoming.items()],
            word=word,
            is_edge=self._iri.startswith(self._namespaces["edge"]),
            is_foreign=is_foreign,
        )

    def _heading(self, predicate: Any) -> str:
        return "Translations" if self._iri.startswith(self._namespaces["edge"]) else _HEADINGS[predicate]

    def _properties(self, values: dict[Any, list[Any]]) -> list[Listing]:
        """Labels first, and long lists last."""
        order = sorted(values, key=lambda name: ([*_LEADING, name].index(name), len(values[name]) > 5, name.value))
        return [self._listing(self._cell(predicate), values[predicate]) for predicate in order]

    def _listing(self, name: Cell, nodes: list[Any]) -> Listing:
        given = self._request.query_params
        shown = paged(nodes, PER_PAGE, given.get("page") if given.get("list") == name.text else None)
        return Listing(name, shown._replace(items=[self._cell(node) for node in shown.items]))

    def _salient_first(self, nodes: list[Any]) -> list[Any]:
        saliences = {node: self._follow(node, ("cwn:salience",)) for node in nodes}
        return sorted(nodes, key=lambda node: (-float(getattr(saliences[node], "value", 0)), node.value))

    def _follow(self, node: Any, path: tuple[str, ...]) -> Any:
        for name in path:
            if self._store is None or not isinstance(node, ox.NamedNode):
                return None
            node = next((quad.object for quad in self._store.quads_for_pattern(node, named(name), None)), None)
        return node

    def _label(self, node: Any) -> ox.Literal | None:
        return next((label for path in _LABEL_PATHS if (label := self._follow(node, path)) is not None), None)

    def _label_text(self, node: Any) -> str:
        if (label := self._label(node)) is not None:
            signpost = self._follow(node, ("cwn:signpost",))
            return label.value if signpost is None else f"{label.value} ({signpost.value})"
        ends = (self._follow(node, (end, "cwn:pattern")) for end in ("vartrans:source", "vartrans:target"))
        return " = ".join(end.value for end in ends if end is not None)

    def _cell(self, node: Any) -> Cell:
        if not isinstance(node, ox.NamedNode):
            return Cell(node.value if isinstance(node, ox.Literal) else str(node))
        iri, root = node.value, self._request.scope["root_path"]
        text = shorten(iri, self._namespaces)
        if iri.startswith(ONTOLOGY):
            return Cell(text, f"{root}/ontology{iri.removeprefix(ONTOLOGY)}")
        if iri.startswith(self._base):
            return Cell(text, f"{root}/{iri.removeprefix(self._base).lstrip('/')}", self._label_text(node))
        if iri.startswith(PREFIXES["wn30"]):
            return Cell(text, link(self._request, "/resource", iri=iri), self._label_text(node))
        return Cell(text, iri if iri.startswith(("http://", "https://")) else "")
