"""The SPARQL templates in `queries/`, and the binding of their parameters.

A parameter is a `VALUES ?name { default }` clause, declared in a `# @param name kind: text` comment. Binding
swaps the default for an RDF term that Oxigraph has checked and serialised, so a value cannot become syntax.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from colwordnet.errors import ColWordNetError
from colwordnet.files import shipped_folder
from colwordnet.lexicon.categories import confidence_floor, find_category
from colwordnet.lexicon.identifiers import parse_identifier
from colwordnet.rdf.iris import BASE_IRI, CWN, PREFIXES, WN30, graph_iri

Value = str | float
_DECLARATION = re.compile(r"^# @param (\w+) (\w+): ([^\r\n]*)", re.MULTILINE)
_VALUES = re.compile(r"""(?i:VALUES)\s+\?(\w+)\s*\{\s*+((?:"(?:[^"\\\n]|\\.)*+"|[^{}"\n])*+)\s*\}""")
_KEYWORDS = re.compile(r""""(?:[^"\\]|\\.)*+"|<[^<>\s]*>|\#.*|(?<![\w:?$])(WHERE|FROM|GRAPH)\b""", re.IGNORECASE)


def synset_iri(text: str) -> NamedNode:
    if not (identifier := parse_identifier(text)) or identifier.scheme != "wn30":
        raise ColWordNetError(f"{text!r} is not a WordNet 3.0 synset id such as 11501381-n")
    return NamedNode(WN30 + identifier.value)


_KINDS: dict[str, Callable[[str], Literal | NamedNode]] = {
    "word": Literal,  # `bind` gives it a language
    "string": Literal,
    "iri": NamedNode,
    "synset": synset_iri,
    "category": lambda text: NamedNode(CWN + find_category(text).name),
    "confidence": lambda text: Literal(
        f"{confidence_floor(text):.6f}", datatype=NamedNode(PREFIXES["xsd"] + "decimal")
    ),
}


class Parameter(NamedTuple):
    kind: str
    description: str
    default: str


class Template(NamedTuple):
    name: str
    text: str
    summary: str
    parameters: dict[str, Parameter]

    def bind(self, values: Mapping[str, Value], language: str = "en", base_iri: str = BASE_IRI) -> str:
        """The query with these values in place of its defaults, and asked of the language's graph."""
        terms = {}
        for name, value in values.items():
            if name not in self.parameters:
                known = ", ".join(self.parameters) or "none"
                raise ColWordNetError(f"{self.name} has no parameter {name!r}. Its parameters: {known}.")
            try:
                kind = self.parameters[name].kind
                terms[name] = Literal(str(value), language=language) if kind == "word" else _KINDS[kind](str(value))
            except (ValueError, TypeError) as error:
                raise ColWordNetError(f"{value!r} cannot be the {name}: {error}") from error
        text = self.text if language == "en" else _from_graph(self.text, graph_iri(base_iri, language))
        return _VALUES.sub(lambda m: f"VALUES ?{m[1]} {{ {terms[m[1]]} }}" if m[1] in terms else m[0], text)


def _from_graph(query: str, graph: str) -> str:
    """A query that names graphs itself stays as it is."""
    keywords = [match for match in _KEYWORDS.finditer(query) if match[1]]
    if any(match[1].upper() in ("FROM", "GRAPH") for match in keywords):
        return query
    if not keywords:
        raise ColWordNetError("To ask a query of another language's graph, write its WHERE.")
    return f"{query[: keywords[0].start()]}FROM <{graph}>\n{query[keywords[0].start() :]}"


def parse_template(name: str, text: str) -> Template:
    defaults = dict(_VALUES.findall(text))
    parameters = {}
    for parameter, kind, description in _DECLARATION.findall(text):
        if kind not in _KINDS or parameter not in defaults:
            raise ColWordNetError(
                f"In {name}, the parameter {parameter} needs a `VALUES ?{parameter} {{ default }}` clause "
                f"and one of the kinds {', '.join(_KINDS)}."
            )
        parameters[parameter] = Parameter(kind, description, defaults[parameter].strip())
    summary = text.splitlines()[0].removeprefix("# ") if text.startswith("#") else ""
    return Template(name, text, summary, parameters)


def template_names() -> list[str]:
    return sorted(path.stem for path in shipped_folder("queries").glob("*.rq"))


@cache
def template(name: str) -> Template:
    if name not in template_names():
        raise ColWordNetError(f"There is no template {name!r}. The templates: {', '.join(template_names())}.")
    return parse_template(name, (shipped_folder("queries") / f"{name}.rq").read_text(encoding="utf-8"))
