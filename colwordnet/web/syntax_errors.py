"""Say where a query fails to parse and, for the usual mistakes, why."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from colwordnet.web.guard import syntax_error
from colwordnet.web.sparql_tokens import Token, known_prefixes, read_tokens

READ_ONLY = "This endpoint is read-only: it answers SELECT, ASK, CONSTRUCT and DESCRIBE, and takes no updates."
SHOWN_CHARACTERS = 80  # on either side of the place
TOKENS_TRIED = 6  # before the place where the parser gave up
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "COPY", "MOVE", "ADD", "WITH"}
_FORMS = ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE")
_KEYWORDS = (
    *_FORMS,
    *("PREFIX", "DISTINCT", "WHERE", "FROM", "GRAPH", "OPTIONAL", "UNION", "MINUS", "FILTER", "VALUES", "BIND"),
    *("GROUP", "HAVING", "ORDER", "DESC", "LIMIT", "OFFSET", "COUNT", "CONTAINS", "REGEX", "STRSTARTS", "EXISTS"),
)
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_INCOMPLETE = "The pattern that ends here needs a subject, a predicate and an object."
_SWAPS = {  # a token, what is tried in its place, and the cause if that works
    ";": (".", "A full stop is needed here, in place of the semicolon."),
    ",": (" ", "No comma belongs here."),
    "}": ("?o }", _INCOMPLETE),
    ".": ("?o .", _INCOMPLETE),
    "ORDER": ("ORDER BY", "Write ORDER BY."),
    "GROUP": ("GROUP BY", "Write GROUP BY."),
}
_PLACE = re.compile(r"error at (\d+):(\d+)")
Cause = tuple[int, str]  # an offset in the query, and a sentence


def explain(query: str, error: SyntaxError, prefixes: Mapping[str, str]) -> str:
    tokens = read_tokens(query)
    if next((each.keyword for each in tokens if each.keyword in (*_FORMS, *_UPDATES)), "") in _UPDATES:
        return READ_ONLY
    stop = _offset(query, error)
    causes = (
        _bad_quotes(tokens),
        _unknown_prefixes(tokens, prefixes),
        _unpaired_brackets(tokens),
        _repairs(query, tokens, stop, prefixes),
    )
    offset, cause = next((each for found in causes for each in found), (stop, _parsers_words(query, error)))
    before, after = query[:offset].rpartition("\n")[2], query[offset:].partition("\n")[0]
    line, shown = query.count("\n", 0, offset) + 1, before[-SHOWN_CHARACTERS:].expandtabs(1)
    excerpt = f"{shown}{after[:SHOWN_CHARACTERS].rstrip()}\n{' ' * len(shown)}^"
    return f"The query is not valid SPARQL: error at {line}:{len(before) + 1}: {cause}\n{excerpt}"


def _offset(query: str, error: SyntaxError | None) -> int:
    """How far the parser got: past the end if there is no error."""
    if not (place := _PLACE.search(str(error))):
        return 0 if error else len(query) + 1
    lines = query.split("\n")[: int(place[1]) - 1]
    return min(len(query), sum(len(line) + 1 for line in lines) + int(place[2]) - 1)


def _bad_quotes(tokens: Sequence[Token]) -> Iterator[Cause]:
    for token in tokens:
        if token.text in ('"', "'"):
            yield token.start, "This string has no closing quote."
        elif token.text in ("“", "”", "‘", "’"):
            yield token.start, 'A string needs straight quotes, as in "rain"@en.'


def _unknown_prefixes(tokens: Sequence[Token], predeclared: Mapping[str, str]) -> Iterator[Cause]:
    known = known_prefixes(tokens, predeclared)
    for token in tokens:
        if token.kind == "name" and (prefix := token.text.partition(":")[0]) not in (*known, "_"):
            if prefix in ("http", "https"):
                yield token.start, "An IRI needs angle brackets around it."
            near = get_close_matches(prefix.lower(), known, 1)
            remedy = f"Did you mean {near[0]}:?" if near else "Add a PREFIX line for it."
            yield token.start, f"The prefix {prefix[:40]}: is not declared. {remedy}"


def _unpaired_brackets(tokens: Sequence[Token]) -> Iterator[Cause]:
    opened: list[Token] = []
    for token in tokens:
        if token.text in _CLOSERS:
            opened.append(token)
        elif token.text in _CLOSERS.values():
            if not any(_CLOSERS[each.text] == token.text for each in opened):
                yield token.start, f"This {token.text} closes nothing."
            elif _CLOSERS[opened[-1].text] != token.text:
                break
            del opened[-1:]
    if opened:
        yield opened[-1].start, f"This {opened[-1].text} is never closed."


def _repairs(query: str, tokens: Sequence[Token], stop: int, prefixes: Mapping[str, str]) -> Iterator[Cause]:
    """Small changes before the place of the error with which the parser accepts the query, or gets well past it."""
    near = [token for token in tokens if token.start <= stop][-TOKENS_TRIED:]
    changes: list[tuple[int, int, str, str]] = []
    for token in near:
        if token.keyword and token.keyword not in _KEYWORDS:
            for keyword in get_close_matches(token.keyword, _KEYWORDS, 1, 0.7):
                changes.append((token.start, token.end, keyword, f"Did you mean {keyword}?"))
            advice = 'A bare word is no value. Write a variable as ?word, a word as "rain"@en, a category as '
            changes.append((token.start, token.end, "0", advice + "cwn:intense and a confidence as 0.8."))
    for token in sorted(near, key=lambda token: not query[token.end :].lstrip(" \t\r").startswith(("\n", "#"))):
        if swap := _SWAPS.get(token.text.upper()):
            changes.append((token.start, token.end, *swap))
        changes.append((token.end, token.end, " .", "A full stop is missing after this pattern."))
        changes.append((token.end, token.end, " ;", "A semicolon is missing after this pattern."))
    reached = {}
    for start, end, text, cause in changes:
        changed = query[:start] + text + query[end:]
        reached[start, cause] = _offset(changed, syntax_error(changed, prefixes)) - len(changed) + len(query)
    best = max(reached, key=reached.__getitem__, default=None)
    if best and (reached[best] > len(query) or "\n" in query[stop : reached[best]]):
        yield best


def _parsers_words(query: str, error: SyntaxError) -> str:
    """The parser lists all that it tried last, which misleads, but now and then it has a whole sentence."""
    sentence = re.search(r"\b[A-Z][A-Za-z]+ [A-Za-z*]+ [A-Za-z* ]{10,}", str(error))
    if sentence and "variable that is unbound" in sentence[0]:
        return "With GROUP BY or an aggregate, each selected variable must be grouped or aggregated."
    if sentence:
        return f"{sentence[0].strip()}."
    return "The query is empty." if not query.strip() else "The parser cannot go on from here, or from just before."
