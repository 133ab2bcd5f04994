"""A pair of words before any sense or category is chosen."""

from typing import NamedTuple


class WordPair(NamedTuple):
    """Lemmas in lower case. A verb has its particle ("heat up"); `preposition` stands between the two words."""

    base: str
    construction: str
    collocate: str
    preposition: str = ""


def lead_of(collocate: str, preposition: str) -> str:
    """The collocate with the preposition that leads to its base: "fall in"."""
    return f"{collocate} {preposition}" if preposition else collocate
