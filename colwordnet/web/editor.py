"""/query: the SPARQL editor, and a form for each template's parameters."""

import re
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, LEVELS
from colwordnet.store.templates import Parameter, template, template_names
from colwordnet.web.exchange import graph_of, language_of, page

_DECLARATIONS = re.compile(r"^# @param .*\n", re.MULTILINE)  # they describe the form's values, which are not SPARQL
_CHOICES = {"category": list(CATEGORIES), "confidence": list(LEVELS)}


class Field(NamedTuple):
    name: str
    description: str
    value: str
    choices: list[str]


def editor(request: Request) -> Response:
    graph, given = graph_of(request), request.query_params
    chosen = template(given.get("template") or "collocates")
    values = {name: given[name].strip() for name in chosen.parameters if given.get(name, "").strip()}
    try:
        text, problem = graph.bound(chosen, values, language_of(request)), ""
    except ColWordNetError as error:
        text, problem = chosen.text, str(error)
    fields = [
        Field(name, each.description, values.get(name) or _default(each), _CHOICES.get(each.kind, []))
        for name, each in chosen.parameters.items()
    ]
    return page(
        request,
        "editor",
        400 if problem else 200,
        chosen=chosen,
        text=given.get("query") or _DECLARATIONS.sub("", text),
        fields=fields,
        problem=problem,
        templates=[template(name) for name in template_names()],
        namespaces=graph.namespaces,
    )


def _default(parameter: Parameter) -> str:
    """The template's own value as a user would type it."""
    term = parameter.default
    if parameter.kind == "confidence":
        return next((name for name, floor in LEVELS.items() if floor == float(term)), term)
    if term.startswith('"'):
        return term[1:].rpartition('"')[0]
    return term.strip("<>") if parameter.kind == "iri" else re.split(r"[:/#]", term.strip("<>"))[-1]
