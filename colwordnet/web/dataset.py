"""Let a query name English by the base IRI, as the N-Quads do. In the store, English is the default graph."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any
from urllib.parse import urljoin

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError
from colwordnet.web.sparql_tokens import Token, known_prefixes, read_tokens

_NAMES_A_GRAPH = re.compile(r"\b(?:FROM|GRAPH)\b", re.IGNORECASE)


def resolve_dataset(
    query: str, default: Sequence[str], named: Sequence[str], base_iri: str, prefixes: Mapping[str, str]
) -> tuple[str, dict[str, Any]]:
    """The query and the dataset for Oxigraph. The protocol's `default` and `named` graphs come before FROM."""
    dataset: dict[str, Any] = {"named_graphs": [ox.NamedNode(iri) for iri in named]} if default or named else {}
    tokens = read_tokens(query) if _NAMES_A_GRAPH.search(query) else []
    prefixes = known_prefixes(tokens, prefixes)
    iris = {
        token: _iri(token, base_iri, prefixes) for key, token in pairwise(tokens) if key.keyword in ("FROM", "GRAPH")
    }
    if not dataset:
        default = [iris[token] for key, token in pairwise(tokens) if key.keyword == "FROM" and iris[token]]
    for key, name, is_nested in _graph_clauses(tokens):
        if iris[name] == base_iri:
            if is_nested or set(default) - {base_iri}:
                raise ColWordNetError(
                    f"GRAPH <{base_iri}> is the default graph here, so it cannot stand inside another GRAPH or beside "
                    "another default graph. Name the other language with a GRAPH of its own, beside this one."
                )
            query = query[: key.start] + re.sub(r".", " ", query[key.start : name.end]) + query[name.end :]
            default = [base_iri]
    if dataset or base_iri in default:
        dataset["default_graph"] = [ox.DefaultGraph() if iri == base_iri else ox.NamedNode(iri) for iri in default]
    return query, dataset


def _iri(token: Token, base_iri: str, prefixes: Mapping[str, str]) -> str:
    """Empty if the token is no IRI."""
    if token.kind == "iri":
        return token.text[1:-1] if ":" in token.text else urljoin(base_iri, token.text[1:-1])
    prefix, _, local = token.text.partition(":")
    return prefixes[prefix] + local if token.kind == "name" and prefix in prefixes else ""


def _graph_clauses(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token, bool]]:
    """Each GRAPH keyword, the name after it, and whether it lies inside another."""
    groups: list[bool] = []  # for each open brace, whether it is a GRAPH's
    for place, (token, following) in enumerate(pairwise(tokens)):
        if token.keyword == "GRAPH":
            yield token, following, any(groups)
        elif token.text == "{":
            groups.append(place > 1 and tokens[place - 2].keyword == "GRAPH")
        elif token.text == "}":
            del groups[-1:]
