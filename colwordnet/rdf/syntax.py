"""How terms and resources are spelled in N-Triples and in Turtle."""

from collections.abc import Iterable

from pyoxigraph import Literal

from colwordnet.rdf.iris import BASE_IRI, is_synset_id, namespaces

# A subject and its properties, all spelled. A property is a predicate, a space and an object.
Resource = tuple[str, list[str]]


class Syntax(dict[str, str]):
    """N-Triples. `syntax["rdf:type"]` is a prefixed name as it spells it, and `syntax["rdf:type prov:Entity"]` two."""

    suffix = "nt"

    def __init__(self, base_iri: str = BASE_IRI, language: str = "en") -> None:
        self.namespaces = namespaces(base_iri)
        self.base_iri = base_iri
        self._tag = f"@{language}"

    def __missing__(self, names: str) -> str:
        first, _, second = names.partition(" ")
        self[names] = self.has(first, self[second]) if second else self.iri(*first.split(":", 1))
        return self[names]

    def has(self, predicate: str, value: str) -> str:
        """The property with this prefixed name and this spelled object."""
        return f"{self[predicate]} {value}"

    def each_has(self, predicate: str, values: Iterable[str]) -> list[str]:
        spelled = self[predicate]
        return [f"{spelled} {value}" for value in values]

    def iri(self, prefix: str, local: str) -> str:
        return f"<{self.namespaces[prefix]}{local}>"

    def iris(self, prefix: str, locals: Iterable[str]) -> list[str]:
        before, after = self.around_name(prefix)
        return [f"{before}{local}{after}" for local in locals]

    def around_name(self, prefix: str) -> list[str]:
        """What stands before a local name and after it, for loops in which a call of `iri` would count."""
        return self.iri(prefix, "\0").split("\0")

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

    def resource(self, subject: str, properties: Iterable[str]) -> str:
        between = f" .\n{subject} "
        return f"{subject} {between.join(properties)} .\n"


class Turtle(Syntax):
    suffix = "ttl"

    def __init__(self, base_iri: str = BASE_IRI, language: str = "en") -> None:
        super().__init__(base_iri, language)
        self["rdf:type"] = "a"

    def iri(self, prefix: str, local: str) -> str:
        return f"{prefix}:{local}"

    def _number(self, digits: str, datatype: str) -> str:
        return digits

    def preamble(self) -> str:
        return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in self.namespaces.items()) + "\n"

    def resource(self, subject: str, properties: Iterable[str]) -> str:
        between = " ;\n  "
        return f"{subject} {between.join(properties)} .\n"
