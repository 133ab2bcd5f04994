"""Limits on a query's size and nesting. Oxigraph recurses on both, and a full stack would end the process."""

import re

from colwordnet.errors import ColWordNetError

MAX_QUERY_LENGTH = 1_000_000  # characters
MAX_DEPTH = 64  # brackets of any kind, one inside the other
MAX_OPERATORS = 600  # brackets, operators and separators, outside the data of VALUES

_TOKEN = re.compile(
    r"""
      "{3}(?:[^"\\]|\\.|"(?!""))*+"{3} | '{3}(?:[^'\\]|\\.|'(?!''))*+'{3}
    | "(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+'
    | \#[^\r\n]*+
    | <[a-zA-Z]++://[^<>"{}\s]*+> | <[\w:%?=@]*+>
    | (?P<unclear> ["'] | <[^<>"{}\s]*+> )
    | (?P<values> (?<![^\s{}.])(?i:VALUES)\s*+(?:[?$]\w++|\([\s?$\w]*+\))\s*+\{ )
    | (?P<open> [({\[] | << )
    | (?P<close> [)}\]] | >> )
    | (?P<operator> [-+*/|&!^.;,~] )
    | \\.
    """,
    re.VERBOSE | re.DOTALL,
)
_ANY_OPERATOR = re.compile(r"(?P<operator>[-+*/|&!^.;,~({\[]|<<)")


def check_query(text: str) -> None:
    """Refuse a query that is past a limit. Call this before Oxigraph parses text from a user."""
    if len(text) > MAX_QUERY_LENGTH:
        raise ColWordNetError(f"The query is longer than the limit of {MAX_QUERY_LENGTH:,} characters.")
    depth = operators = position = 0
    tokens, in_data = _TOKEN, False
    while token := tokens.search(text, position):
        kind, position = token.lastgroup, token.end()
        if kind == "unclear":
            # `<a#b>` is an IRI, or a comparison and a comment. From here on, whatever might be an operator counts.
            tokens, in_data, position = _ANY_OPERATOR, False, token.start() + 1
        in_data = kind == "values" or (in_data and token[0] != "}")
        depth = max(0, depth + (kind in ("open", "values")) - (kind == "close"))
        operators += kind == "values" or (kind in ("open", "operator") and not in_data)
        if depth > MAX_DEPTH:
            raise ColWordNetError(f"The query is nested deeper than the limit of {MAX_DEPTH} brackets.")
        if operators > MAX_OPERATORS:
            raise ColWordNetError(
                f"The query has more than the limit of {MAX_OPERATORS:,} brackets, operators and separators. "
                "Put long lists in a VALUES clause."
            )
