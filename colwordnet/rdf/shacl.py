"""The part of SHACL Core that our shapes use, run a predicate at a time. Any other part is refused, never skipped."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError
from colwordnet.rdf.triples import NAMESPACES, Links, Term, Triples, named, short

_STRUCTURE = {"targetClass", "targetSubjectsOf", "targetObjectsOf", "property", "path", "inversePath", "message"}
_NUMBERS = {
    named("xsd:integer"): re.compile(r"[+-]?[0-9]+"),
    named("xsd:decimal"): re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)"),
    named("xsd:double"): re.compile(r"[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|INF)|NaN"),
}
_NODE_KINDS = {named("sh:IRI"): ox.NamedNode, named("sh:Literal"): ox.Literal, named("sh:BlankNode"): ox.BlankNode}


class Fault(NamedTuple):
    """One thing that is wrong. `check` is a SHACL constraint, such as sh:minCount, or `link`."""

    check: str
    message: str
    node: str
    path: str = ""
    value: str = ""


def shape_faults(data: Triples, shapes: Triples) -> Iterator[Fault]:
    used = {term.value.removeprefix(NAMESPACES["sh"]) for term in shapes.by_predicate if short(term).startswith("sh:")}
    if unknown := used - _STRUCTURE - {"minCount", "maxCount", "equals", *_VALUE_TESTS}:
        raise ColWordNetError(f"The shapes use sh:{min(unknown)}, which this validator does not run.")
    for shape in shapes.instances("sh:NodeShape"):
        targets = chain(
            *map(data.instances, shapes.values(shape, "sh:targetClass")),
            *(data[predicate] for predicate in shapes.values(shape, "sh:targetSubjectsOf")),
            *map(data.inverse, shapes.values(shape, "sh:targetObjectsOf")),
        )
        nodes = list(dict.fromkeys(targets))
        for part in (shape, *shapes.values(shape, "sh:property")):
            yield from _faults(data, shapes, part, nodes)


def _faults(data: Triples, shapes: Triples, shape: Term, nodes: list[Term]) -> Iterator[Fault]:
    steps = [step for path in shapes.values(shape, "sh:path") for step in _members(shapes, path) or [path]]
    inverted = shapes.single("sh:inversePath")
    links = [data.inverse(inverted[step]) if step in inverted else data[step] for step in steps]
    found = _follow(nodes, links)
    path = "/".join(f"^{short(inverted[step])}" if step in inverted else short(step) for step in steps)
    message = " ".join(text.value for text in shapes.values(shape, "sh:message"))

    def fault(check: str, node: Term, value: Term = None) -> Fault:
        return Fault(f"sh:{check}", message, short(node), path, "" if value is None else short(value))

    counts = set(map(len, found))
    for least in (int(limit.value) for limit in shapes.values(shape, "sh:minCount")):
        if min(counts, default=least) < least:
            yield from (fault("minCount", node) for node, got in zip(nodes, found, strict=True) if len(got) < least)
    for most in (int(limit.value) for limit in shapes.values(shape, "sh:maxCount")):
        if max(counts, default=most) > most:
            yield from (fault("maxCount", node) for node, got in zip(nodes, found, strict=True) if len(got) > most)
    for predicate in shapes.values(shape, "sh:equals"):
        for node, got, others in zip(nodes, found, _follow(nodes, [data[predicate]]), strict=True):
            if got != others:
                yield from (fault("equals", node, value) for value in sorted(set(got) ^ set(others), key=str))
    distinct = set(chain.from_iterable(found))
    for check, make_test in _VALUE_TESTS.items():
        for argument in shapes.values(shape, f"sh:{check}"):
            if bad := distinct.difference(filter(make_test(argument, data, shapes), distinct)):
                for node, got in zip(nodes, found, strict=True):
                    yield from (fault(check, node, value) for value in got if value in bad)


def _follow(nodes: list[Term], steps: list[Links]) -> list[list[Term]]:
    """The values that the path leads to from each node."""
    if not steps:
        return [[node] for node in nodes]
    nothing: list[Term] = []
    found = [steps[0].get(node, nothing) for node in nodes]
    for links in steps[1:]:
        found = [
            links.get(got[0], nothing)
            if len(got) == 1
            else list(dict.fromkeys(value for each in got for value in links.get(each, nothing)))
            for got in found
        ]
    return found


def _members(shapes: Triples, head: Term) -> list[Term]:
    members = []
    while first := shapes.values(head, "rdf:first"):
        members += first
        (head,) = shapes.values(head, "rdf:rest")
    return members


def number(term: Term) -> float:
    """The value of a well-formed numeric literal, or else NaN, which fails every comparison."""
    syntax = _NUMBERS.get(term.datatype) if isinstance(term, ox.Literal) else None
    return float(term.value) if syntax and syntax.fullmatch(term.value) else float("nan")


def _has_datatype(value: Term, datatype: Term) -> bool:
    typed = isinstance(value, ox.Literal) and value.datatype == datatype
    return typed and (datatype not in _NUMBERS or bool(_NUMBERS[datatype].fullmatch(value.value)))


def _matches(value: Term, pattern: str) -> bool:
    return isinstance(value, ox.Literal | ox.NamedNode) and bool(re.search(pattern, value.value))


# Each makes, from a constraint's argument, the test that every value must pass.
_VALUE_TESTS: dict[str, Callable[[Term, Triples, Triples], Callable[[Term], bool]]] = {
    "class": lambda kind, data, _: set(data.instances(kind)).__contains__,
    "in": lambda head, _, shapes: set(_members(shapes, head)).__contains__,
    "nodeKind": lambda kind, *_: lambda value: isinstance(value, _NODE_KINDS[kind]),
    "datatype": lambda datatype, *_: lambda value: _has_datatype(value, datatype),
    "pattern": lambda pattern, *_: lambda value: _matches(value, pattern.value),
    "minInclusive": lambda limit, *_: lambda value: number(value) >= number(limit),
    "maxInclusive": lambda limit, *_: lambda value: number(value) <= number(limit),
}
