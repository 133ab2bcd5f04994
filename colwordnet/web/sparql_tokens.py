"""A rough reading of a query, for finding graph names and for explaining errors. No guard relies on it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\r\n]*+ )
    | (?P<string> "{3}(?:[^"\\]|\\.|"(?!""))*+"{3} | '{3}(?:[^'\\]|\\.|'(?!''))*+'{3}
                | "(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+' )
    | (?P<iri> <[^<>"{}|^`\s]*+> )
    | (?P<variable> [?$]\w++ )
    | (?P<name> (?:[^\W\d][\w-]*+)?:(?:[\w:%-]|\\.|\.(?=[\w:%-]))*+ )
    | (?P<number> \d++(?:\.\d++)? )
    | (?P<word> @?\w[\w-]*+ )
    | (?P<sign> \S )
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind == "word" else ""


def read_tokens(query: str) -> list[Token]:
    matches = (match for match in _TOKEN.finditer(query) if match.lastgroup != "comment")
    return [Token(str(match.lastgroup), match[0], *match.span()) for match in matches]


def known_prefixes(tokens: Sequence[Token], predeclared: Mapping[str, str]) -> dict[str, str]:
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return {**predeclared, **{name.text[:-1]: iri.text[1:-1] for key, name, iri in triples if key.keyword == "PREFIX"}}
