"""Link pairs of words to their senses, and to their edges in a graph."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from pyoxigraph import NamedNode

from colwordnet.graph.graph import Graph
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import lemma_of
from colwordnet.rdf.iris import CWN, edge_name, sense_name
from colwordnet.senses.chooser import load_chooser
from colwordnet.senses.seeds import Triple
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.store.words import Words as StoredWords
from colwordnet.text.candidates import Words
from colwordnet.text.known_pairs import worded

_IMPORTED = """SELECT ?base ?category ?collocate ?pattern WHERE {
  ?activity cwn:origin "imported" .
  ?edge prov:wasGeneratedBy ?activity ; vartrans:category ?category ; cwn:pattern ?pattern ;
    vartrans:source ?source ; vartrans:target ?target .
  ?source cwn:senseKey ?base .
  ?target cwn:senseKey ?collocate .
}"""


class Link(NamedTuple):
    base_sense: str | None = None
    collocate_sense: str | None = None
    edge: str | None = None


class Linker:
    def __init__(self, graph: Graph) -> None:
        self._current, self._namespaces = graph.current, graph.namespaces
        self._stored = StoredWords(self._current.store)
        self._edges: dict[str, set[str]] = {}
        self._links: dict[Triple, Link] = {}

    def link(self, triples: Iterable[Triple]) -> dict[Triple, Link]:
        """A pair that the graph has gets the senses of its most confident edge; the sense chooser does the others."""
        links = {triple: self._links.get(triple) or self._from_graph(triple) for triple in dict.fromkeys(triples)}
        missing = [triple for triple, link in links.items() if not link]
        for triple, choice in zip(missing, load_chooser().choose(missing) if missing else [], strict=True):
            links[triple] = Link(choice.base_sense, choice.collocate_sense) if choice else Link()
        self._links.update((triple, link) for triple, link in links.items() if link)
        return self._links

    def _from_graph(self, triple: Triple) -> Link | None:
        collocates, prefix = _named_senses(triple.collocate, CATEGORIES[triple.category].pos), self._namespaces["edge"]
        links = [
            Link(base_key, collocate_key, iri)
            for base_key, base in _named_senses(triple.base, "n")
            if (edges := self._edges_of(base))
            for collocate_key, collocate in collocates
            if (iri := prefix + edge_name(base, triple.category, collocate)) in edges
        ]
        return max(links, key=self._confidence) if len(links) > 1 else next(iter(links), None)

    def _edges_of(self, sense: str) -> set[str]:
        if sense not in self._edges:
            edges = self._stored.subjects("vartrans:source", NamedNode(self._namespaces["sense"] + sense))
            self._edges[sense] = {edge.value for edge in edges}
        return self._edges[sense]

    def _confidence(self, link: Link) -> float:
        return float(self._stored.objects(NamedNode(str(link.edge)), "wn:confidenceScore")[0].value)


def imported_pairs(graph: Graph) -> dict[Words, set[str]]:
    """Those that the user's own lists brought into the graph, with their categories."""
    pairs: dict[Words, set[str]] = {}
    for row in graph.select(_IMPORTED):
        category = row["category"].removeprefix(CWN)
        words = worded(lemma_of(row["base"]), category, lemma_of(row["collocate"]), row["pattern"])
        pairs.setdefault(words, set()).add(category)
    return pairs


@cache
def _named_senses(word: str, pos: str) -> list[tuple[str, str]]:
    """Each sense's key, and its name in IRIs."""
    wordnet = load_wordnet()
    return [(sense.key, sense_name(wordnet.written(sense.key), sense.synset)) for sense in wordnet.senses(word, pos)]
