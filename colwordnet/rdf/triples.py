"""Triples in memory, indexed by predicate, for the jobs that read a whole graph once."""

import io
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from gzip import BadGzipFile
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from zlib_ng import gzip_ng, zlib_ng

from colwordnet.errors import ColWordNetError
from colwordnet.files import uncollected
from colwordnet.progress import progress
from colwordnet.rdf.iris import PREFIXES

Term = Any  # one of pyoxigraph's terms
Links = dict[Term, list[Term]]
NAMESPACES = PREFIXES | {"sh": "http://www.w3.org/ns/shacl#"}
MAX_NESTING = 1000
SYNTAXES = {
    ".ttl": ox.RdfFormat.TURTLE,
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".nq": ox.RdfFormat.N_QUADS,
    ".trig": ox.RdfFormat.TRIG,
    ".jsonld": ox.RdfFormat.JSON_LD,
    ".json": ox.RdfFormat.JSON_LD,
}


@cache
def named(name: str) -> ox.NamedNode:
    prefix, _, local = name.partition(":")
    return ox.NamedNode(NAMESPACES[prefix] + local)


def short(term: Term) -> str:
    """The term as a message shows it."""
    text = str(term)
    for prefix, namespace in NAMESPACES.items():
        if text.startswith("<" + namespace):
            return f"{prefix}:{term.value.removeprefix(namespace)}"
    return text


class Triples:
    """`triples["skos:broader"]` maps each subject to its objects. Named graphs are merged."""

    def __init__(self, quads: Iterable[ox.Quad]) -> None:
        self.by_predicate: dict[Term, Links] = defaultdict(dict)
        by_predicate, objects = self.by_predicate, {}  # type: ignore[var-annotated]
        subject = None
        with uncollected():
            for quad in quads:
                if (next_subject := quad.subject) != subject:  # equal terms share one object, to spare memory
                    subject = objects.setdefault(next_subject, next_subject)
                value = quad.object
                by_predicate[quad.predicate].setdefault(subject, []).append(objects.setdefault(value, value))
            for links in by_predicate.values():
                links.update({node: list(dict.fromkeys(values)) for node, values in links.items() if len(values) > 1})
        self.size = sum(sum(map(len, links.values())) for links in by_predicate.values())
        self._inverses: dict[Term, Links] = {}
        self._reify()

    def __getitem__(self, predicate: str | Term) -> Links:
        return self.by_predicate.get(_term(predicate), {})

    def values(self, subject: Term, predicate: str) -> list[Term]:
        return self[predicate].get(subject, [])

    def single(self, predicate: str) -> dict[Term, Term]:
        """The object of each subject that has just one."""
        return {subject: values[0] for subject, values in self[predicate].items() if len(values) == 1}

    def inverse(self, predicate: str | Term) -> Links:
        """Each object with its subjects."""
        if (key := _term(predicate)) not in self._inverses:
            inverse = defaultdict(list)
            for subject, values in self[key].items():
                for value in values:
                    inverse[value].append(subject)
            self._inverses[key] = dict(inverse)
        return self._inverses[key]

    def instances(self, kind: str | Term) -> list[Term]:
        """The nodes of the class and of its subclasses."""
        kinds = [_term(kind)]
        for each in kinds:
            kinds += [sub for sub in self.inverse("rdfs:subClassOf").get(each, ()) if sub not in kinds]
        return [node for each in kinds for node in self.inverse("rdf:type").get(each, ())]

    def _reify(self) -> None:
        """Read an RDF 1.2 annotation as the RDF 1.1 statement that it stands for."""
        for node, values in self["rdf:reifies"].items():
            for triple in (value for value in values if isinstance(value, ox.Triple)):
                predicates = ("rdf:subject", "rdf:predicate", "rdf:object", "rdf:type")
                for predicate, value in zip(predicates, (*triple, named("rdf:Statement")), strict=True):
                    known = self.by_predicate[named(predicate)].setdefault(node, [])
                    if value not in known:
                        known.append(value)


class _Shallow(io.RawIOBase):
    """Stops triple terms or JSON objects that are nested so deep that the parser would overflow its stack."""

    def __init__(self, stream: io.BufferedIOBase, path: Path) -> None:
        self._stream, self._path, self._depth, self._tail = stream, path, 0, b""
        self._brackets = (b"{", b"}") if ".json" in path.name.lower() else (b"<<(", b")>>")

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(min(size, 4096))
        opener, closer = self._brackets
        seen = self._tail + data  # a bracket may lie across two reads
        self._tail = seen[len(seen) + 1 - len(opener) :]
        self._depth = max(0, self._depth + seen.count(opener) - seen.count(closer))
        if self._depth > MAX_NESTING:
            raise ColWordNetError(f"{self._path} is nested deeper than the limit of {MAX_NESTING:,} levels.")
        return data


def read_triples(path: Path) -> Triples:
    packed = path.suffix.lower() == ".gz"
    syntax = SYNTAXES.get(Path(path.stem if packed else path).suffix.lower())
    if syntax is None:
        raise ColWordNetError(f"{path} must end in one of {', '.join(SYNTAXES)}, with or without .gz.")
    try:
        with gzip_ng.open(path) if packed else path.open("rb") as stream:
            if stream.peek(3).startswith(b"\xef\xbb\xbf"):
                stream.read(3)
            guarded: Any = _Shallow(stream, path)
            return Triples(progress(ox.parse(guarded, syntax), f"Reading {path.name}"))
    except (SyntaxError, MemoryError) as error:  # the parser's answer to an endless token is a MemoryError
        raise ColWordNetError(f"{path} is not valid {syntax.name}: {error}") from error
    except (EOFError, BadGzipFile, zlib_ng.error) as error:  # type: ignore[misc]
        raise ColWordNetError(f"{path} is truncated or damaged: {error}") from error


def _term(name: str | Term) -> Term:
    return named(name) if isinstance(name, str) else name
