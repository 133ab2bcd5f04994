"""The mapping in the RDF syntaxes that only `export` writes."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from colwordnet.rdf.dumps import MARK, NOTICE, document
from colwordnet.rdf.iris import graph_iri
from colwordnet.rdf.mapping import resources
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle


def nquads(plan: GraphPlan, base_iri: str) -> Iterator[bytes]:
    """Every triple in the language's graph. A literal never holds a raw line end."""
    ending = f" <{graph_iri(base_iri, plan.language)}> .\n".encode()
    return (piece.replace(b" .\n", ending) for piece in document(plan, Syntax(base_iri, plan.language)))


def annotated_turtle(plan: GraphPlan, base_iri: str) -> Iterator[bytes]:
    """RDF 1.2: an edge is the reifier of its triple, and the annotation asserts that triple too."""
    t = Turtle(base_iri, plan.language)
    yield f'{MARK}{NOTICE}VERSION "1.2"\n{t.preamble()}'.encode()
    for subject, properties in resources(plan, t):
        if t["rdf:type rdf:Statement"] in properties:
            properties.remove(t["rdf:type rdf:Statement"])
            rest = dict(each.split(" ", 1) for each in properties)
            triple = " ".join(rest.pop(t[f"rdf:{part}"]) for part in ("subject", "predicate", "object"))
            annotation = " ;\n  ".join(each for each in properties if each.partition(" ")[0] in rest)
            yield f"{triple} ~ {subject} {{|\n  {annotation} |}} .\n".encode()
        elif not properties[0].startswith(t["cwn:collocatesWith"]):
            yield t.resource(subject, properties).encode()


class _JsonLd(Syntax):
    """IRIs are prefixed names, and literals are value objects."""

    def iri(self, prefix: str, local: str) -> str:
        return f'"{prefix}:{local}"'

    def text(self, value: str, tag: str = "@en") -> str:
        language = f', "@language": "{tag[1:]}"' if tag else ""
        return f'{{"@value": {json.dumps(value, ensure_ascii=False)}{language}}}'

    def _number(self, digits: str, datatype: str) -> str:
        return f'{{"@value": "{digits}", "@type": {self[datatype]}}}'  # a JSON number would become a double

    def resource(self, subject: str, properties: Iterable[str]) -> str:
        values = defaultdict(list)
        for predicate, value in (each.split(" ", 1) for each in properties):
            if predicate == self["rdf:type"]:
                values['"@type"'].append(value)
            else:
                values[predicate].append(value if value.startswith("{") else f'{{"@id": {value}}}')
        members = (f"{key}: {got[0] if len(got) == 1 else '[' + ', '.join(got) + ']'}" for key, got in values.items())
        return f'{{"@id": {subject}, {", ".join(members)}}}'


def jsonld(plan: GraphPlan, base_iri: str) -> Iterator[bytes]:
    """A node a line, under a context of prefixes alone, so that no reader has anything to fetch."""
    t = _JsonLd(base_iri, plan.language)
    yield f'{{"@context": {json.dumps(t.namespaces, indent=1)},\n"@graph": ['.encode()
    for number, (subject, properties) in enumerate(resources(plan, t)):
        yield ((",\n" if number else "\n") + t.resource(subject, properties)).encode()
    yield b"\n]}\n"
