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
from colwordnet.rdf.iris import CWN, PREFIXES, WN30

Value = str | float
_DECLARATION = re.compile(r"^# @param (\w+) (\w+): ([^\r\n]*)", re.MULTILINE)
_VALUES = re.compile(r"""(?i:VALUES)\s+\?(\w+)\s*\{\s*+((?:"(?:[^"\\\n]|\\.)*+"|[^{}"\n])*+)\s*\}""")


def synset_iri(text: str) -> NamedNode:
    if not (match := re.fullmatch(rf"(?:{re.escape(WN30)}|wn30[:-]|wn:)?(\d{{8}})-?([nvasr])", text.strip(), re.ASCII)):
        raise ColWordNetError(f"{text!r} is not a WordNet 3.0 synset id such as 11501381-n")
    return NamedNode(f"{WN30}{match[1]}-{match[2]}")


_KINDS: dict[str, Callable[[str], Literal | NamedNode]] = {
    "word": lambda text: Literal(text, language="en"),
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

    def bind(self, values: Mapping[str, Value]) -> str:
        """The query with these values in place of its defaults."""
        terms = {}
        for name, value in values.items():
            if name not in self.parameters:
                known = ", ".join(self.parameters) or "none"
                raise ColWordNetError(f"{self.name} has no parameter {name!r}. Its parameters: {known}.")
            try:
                terms[name] = _KINDS[self.parameters[name].kind](str(value))
            except (ValueError, TypeError) as error:
                raise ColWordNetError(f"{value!r} cannot be the {name}: {error}") from error
        return _VALUES.sub(lambda m: f"VALUES ?{m[1]} {{ {terms[m[1]]} }}" if m[1] in terms else m[0], self.text)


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
