"""How terms and resources are spelled in N-Triples and in Turtle."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from pyoxigraph import Literal

from colwordnet.rdf.iris import BASE_IRI, is_synset_id, namespaces

Properties = Iterable[tuple[str, str]]  # predicate and object, both spelled
# The confidence of the best edge that needs the statements, their subject, and their properties.
Resource = tuple[float, str, Properties]


class Table(NamedTuple):
    """Resources of one shape, by column, which is much quicker to spell. An object is one for all, or one for each."""

    levels: list[float]
    subjects: list[str]
    columns: list[tuple[str, str | list[str]]]

    def resources(self) -> Iterator[Resource]:
        columns = [zip(repeat(predicate), _each(objects)) for predicate, objects in self.columns]
        return zip(self.levels, self.subjects, zip(*columns, strict=False), strict=False)


class Syntax(dict[str, str]):
    """N-Triples. `syntax["rdf:type"]` is a prefixed name as this syntax spells it."""

    suffix = "nt"
    _between: str | None = None  # what joins two properties of one subject, if the syntax has that

    def __init__(self, base_iri: str = BASE_IRI, language: str = "en") -> None:
        self.namespaces = namespaces(base_iri)
        self.base_iri = base_iri
        self._tag = f"@{language}"

    def __missing__(self, name: str) -> str:
        self[name] = self.iri(*name.split(":", 1))
        return self[name]

    def iri(self, prefix: str, local: str) -> str:
        return f"<{self.namespaces[prefix]}{local}>"

    def iris(self, prefix: str, locals: Iterable[str]) -> list[str]:
        before, after = self.iri(prefix, "\0").split("\0")
        return [f"{before}{local}{after}" for local in locals]

    def concept(self, id: str) -> str:
        return self.iri("wn30" if is_synset_id(id) else "concept", id)

    def written(self, value: str) -> str:
        """Text in the lexicon's language. All other text is English."""
        return self.text(value, self._tag)

    def text(self, value: str, tag: str = "@en") -> str:
        plain = value.isprintable() and '"' not in value and "\\" not in value
        return f'"{value}"{tag}' if plain else f"{Literal(value)}{tag}"

    def string(self, value: str) -> str:
        return self.text(value, "")

    def integer(self, value: int) -> str:
        return self._number(str(value), "xsd:integer")

    def decimal(self, value: float) -> str:
        """Canonical, and never with an exponent, which would load and then fail every FILTER."""
        digits = f"{round(value, 6) + 0.0:.6f}".rstrip("0")
        return self._number(digits + "0" * digits.endswith("."), "xsd:decimal")

    def _number(self, digits: str, datatype: str) -> str:
        return f'"{digits}"^^{self[datatype]}'

    def preamble(self) -> str:
        return ""

    def resource(self, subject: str, properties: Properties) -> str:
        between = self._between or f" .\n{subject} "
        return f"{subject} {between.join(map(' '.join, properties))} .\n"

    def table(self, table: Table) -> str:
        """The same text as `resource` gives for each row."""
        between: list[str | list[str]] = [self._between] if self._between else [" .\n", table.subjects, " "]
        cells = [cell for predicate, objects in table.columns for cell in (*between, predicate + " ", objects)]
        row: list[str | list[str]] = [table.subjects]
        for cell in (" ", *cells[len(between) :], " .\n"):
            if isinstance(cell, str) and isinstance(row[-1], str):
                row[-1] += cell
            else:
                row.append(cell)
        return "".join(chain.from_iterable(zip(*map(_each, row), strict=False)))


class Turtle(Syntax):
    suffix = "ttl"
    _between = " ;\n  "

    def __init__(self, base_iri: str = BASE_IRI, language: str = "en") -> None:
        super().__init__(base_iri, language)
        self["rdf:type"] = "a"

    def iri(self, prefix: str, local: str) -> str:
        return f"{prefix}:{local}"

    def _number(self, digits: str, datatype: str) -> str:
        return digits

    def preamble(self) -> str:
        return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in self.namespaces.items()) + "\n"


def _each(objects: str | list[str]) -> Iterable[str]:
    return repeat(objects) if isinstance(objects, str) else objects
