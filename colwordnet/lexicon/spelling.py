"""Spell a word so that the ways in which people type it come out the same."""

import re
import unicodedata

from colwordnet.errors import ColWordNetError

MAX_WORD_LENGTH = 200
_SAME = str.maketrans({"œ": "oe", "æ": "ae", "_": " ", "\u00ad": ""} | dict.fromkeys("’‘ʼ`´", "'"))
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_GAPS = re.compile(r"[\s\u2010-\u2015'.-]+")


def normal_word(text: str) -> str:
    """A word as the product spells it: lower case, composed accents, plain apostrophes, single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).lower().replace("_", " ").replace("’", "'").split())


def folded(text: str) -> str:
    """Without case, accents, spaces, hyphens and apostrophes: "Cœur" gives coeur, and "e-mail" email."""
    text = text.lower()
    if text.isascii() and text.isalpha():
        return text
    return _GAPS.sub("", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_SAME))))


def checked_word(word: str) -> str:
    if len(word) > MAX_WORD_LENGTH:
        raise ColWordNetError(f"A word or phrase has at most {MAX_WORD_LENGTH} characters.")
    return word.encode(errors="replace").decode()
