"""The RDF that lies in files and needs no store: the dataset's description and the ontology."""

from functools import lru_cache
from typing import NamedTuple

import pyoxigraph as ox

from colwordnet.files import shipped_folder
from colwordnet.graph.graph import Graph
from colwordnet.rdf.iris import LICENCE
from colwordnet.rdf.void import VOID_NAME

# The release has no dumps to describe until it is built into a folder.
_WITHOUT_DUMPS = """
@prefix void: <http://rdfs.org/ns/void#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
<{base}void.ttl> a void:DatasetDescription ; foaf:primaryTopic <{base}void.ttl#all> .
<{base}void.ttl#all> a void:Dataset ; dct:title "ColWordNet"@en ; dct:license <{licence}> ;
  void:uriSpace "{base}" ; void:sparqlEndpoint <{base}sparql> .
"""


class Document(NamedTuple):
    triples: list[ox.Triple]
    prefixes: dict[str, str]

    def defines(self, iri: str) -> bool:
        subjects = (triple.subject.value for triple in self.triples if isinstance(triple.subject, ox.NamedNode))
        return any(iri in (subject, subject.partition("#")[0]) for subject in subjects)


def description_text(graph: Graph) -> bytes:
    if graph.folder is None:
        return _WITHOUT_DUMPS.format(base=graph.current.base_iri, licence=LICENCE).encode()
    path = graph.folder / VOID_NAME
    return path.read_bytes() if path.is_file() else b""


def description(graph: Graph) -> Document:
    return _parsed(description_text(graph))


def documents(graph: Graph) -> list[Document]:
    ontology = sorted(shipped_folder("ontology").glob("*.ttl"))
    return [description(graph), *(_parsed(path.read_bytes()) for path in ontology)]


@lru_cache(16)
def _parsed(turtle: bytes) -> Document:
    parser = ox.parse(turtle, ox.RdfFormat.TURTLE, rename_blank_nodes=True)
    return Document([quad.triple for quad in parser], parser.prefixes)
