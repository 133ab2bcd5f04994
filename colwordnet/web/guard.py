"""Refuse SERVICE, with which a query would make the server contact another host.

Oxigraph has no switch for it, and a second tokenizer could disagree with Oxigraph's on where a string ends. So
Oxigraph itself decides: with the word misspelled throughout, a query still parses only if it was never a keyword.
"""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from pyoxigraph import Store

from colwordnet.rdf.iris import BASE_IRI
from colwordnet.web.negotiation import Refusal

_WORD = re.compile(r"(ser)(v)(ice)", re.IGNORECASE)
_KEYWORDS = re.compile(r"service((?:\s|#[^\r\n]*+)*+silent)?", re.IGNORECASE)


def refuse_service(query: str, prefixes: Mapping[str, str]) -> None:
    """Raise Refusal for a query with SERVICE, and SyntaxError for some that do not parse."""
    if not _WORD.search(query):
        return
    # A spelling that the query lacks, in the same letter case, so that distinct names stay distinct.
    lower = query.lower()
    letter = next((each for each in ascii_lowercase if f"ser{each}ice" not in lower), None)
    if letter:
        misspelled = _WORD.sub(lambda m: m[1] + (letter if m[2] == "v" else letter.upper()) + m[3], query)
        if not (error := _syntax_error(misspelled, prefixes)):
            return
        if _syntax_error(_KEYWORDS.sub("GRAPH", query), prefixes):  # GRAPH has the same grammar as SERVICE
            raise error
    raise Refusal(403, "SERVICE is refused: this endpoint does not contact other hosts.")


def syntax_error(query: str, prefixes: Mapping[str, str]) -> SyntaxError | None:
    """What the parser says of any text. It is asked of an empty store, and with no SERVICE left to run."""
    return _syntax_error(_WORD.sub(r"\1a\3", query), prefixes)


def _syntax_error(query: str, prefixes: Mapping[str, str]) -> SyntaxError | None:
    try:
        Store().query(query, base_iri=BASE_IRI, prefixes=dict(prefixes))
    except SyntaxError as error:
        return error
    except RuntimeError:  # it parses, but cannot be run
        pass
    return None
