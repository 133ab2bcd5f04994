"""How terms and resources are spelled in N-Triples and in Turtle."""

from collections.abc import Iterable

from pyoxigraph import Literal

from colwordnet.rdf.iris import BASE_IRI, namespaces

Properties = Iterable[tuple[str, str]]  # predicate and object, both spelled


class Syntax(dict[str, str]):
    """N-Triples. `syntax["rdf:type"]` is a prefixed name as this syntax spells it."""

    suffix = "nt"

    def __init__(self, base_iri: str = BASE_IRI) -> None:
        self.namespaces = namespaces(base_iri)
        self.base_iri = base_iri

    def __missing__(self, name: str) -> str:
        self[name] = self.iri(*name.split(":", 1))
        return self[name]

    def iri(self, prefix: str, local: str) -> str:
        return f"<{self.namespaces[prefix]}{local}>"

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
        return subject + " " + f" .\n{subject} ".join(map(" ".join, properties)) + " .\n"


class Turtle(Syntax):
    suffix = "ttl"

    def __init__(self, base_iri: str = BASE_IRI) -> None:
        super().__init__(base_iri)
        self["rdf:type"] = "a"

    def iri(self, prefix: str, local: str) -> str:
        return f"{prefix}:{local}"

    def _number(self, digits: str, datatype: str) -> str:
        return digits

    def preamble(self) -> str:
        return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in self.namespaces.items()) + "\n"

    def resource(self, subject: str, properties: Properties) -> str:
        return subject + " " + " ;\n  ".join(map(" ".join, properties)) + " .\n"
