"""A pair of words before any sense or category is chosen."""

from typing import NamedTuple


class WordPair(NamedTuple):
    """Lemmas in lower case. A verb has its particle ("heat up"); `preposition` stands between the two words."""

    base: str
    construction: str
    collocate: str
    preposition: str = ""
