"""Take the wording out of a phrase that comes from outside: a table's cell, or a lexicon of format 1."""

import re
from collections.abc import Collection, Mapping

from colwordnet.lexicon.records import Determiner, Wording

# A language's words for the determiners. A contraction also stands for a preposition.
Articles = Mapping[str, tuple[str, Determiner]]
ENGLISH_ARTICLES: Articles = {
    "a": ("", "a"),
    "an": ("", "a"),
    "the": ("", "the"),
    "no": ("", "no"),
    "some": ("", "some"),
    "someone's": ("", "someone's"),
    "somebody's": ("", "someone's"),
    **dict.fromkeys(("one's", "my", "your", "his", "her", "its", "our", "their"), ("", "one's")),
}
PASSIVE_AUXILIARIES = ("be", "ser", "être")
OBJECTS = {"someone": "someone", "somebody": "someone", "something": "something", "oneself": "oneself"}
_ELISION = re.compile(r"\b([dl]')(?=\S)")


def read_wording(
    phrase: str, base: str, plurals: Collection[str], collocate: str, construction: str, articles: Articles
) -> Wording | None:
    """The wording that the phrase shows, or None if the base is not in it. The collocate may be inflected."""
    text = " " + _ELISION.sub(r"\1 ", " ".join(phrase.lower().split())) + " "
    for spelling in dict.fromkeys((base, *plurals)):
        left, found, right = text.rpartition(" " + _ELISION.sub(r"\1 ", spelling.lower()) + " ")
        if found:
            length = len(_ELISION.sub(r"\1 ", collocate).split())
            return _wording(left.split(), right.split(), spelling != base, collocate, length, construction, articles)
    return None


def _wording(
    before: list[str],
    after: list[str],
    plural: bool,
    collocate: str,
    length: int,
    construction: str,
    articles: Articles,
) -> Wording:
    """`before` and `after` are the words on each side of the base. `length` of them are the collocate."""
    if construction == "noun-verb":
        return Wording("", _link(before, articles)[1], plural)
    if construction in ("verb-noun", "verb-adjective"):
        passive = len(before) > length and before[0] in PASSIVE_AUXILIARIES and before[0] != collocate.split()[0]
        other = next((OBJECTS[word] for word in before if word in OBJECTS), "")
        preposition, determiner = _link([word for word in before if word not in OBJECTS][length + passive :], articles)
        return Wording(preposition, determiner, plural, " ".join(after), "", passive, other)  # type: ignore[arg-type]
    if construction == "noun-of-noun":
        before = before[1:] if len(before) > length + 1 and before[0] in articles else before
        return Wording(*_link(before[length:], articles), plural)
    follows = len(after) >= length and all(word in articles for word in before)
    between = after[:-length] if follows else before[length:]
    preposition = (
        " ".join(articles[word][0] if word == "d'" else word for word in between) if construction == "noun-noun" else ""
    )
    return Wording(preposition, plural=plural, position="after" if follows else "before")


def _link(words: list[str], articles: Articles) -> tuple[str, Determiner]:
    """The preposition and the determiner among the words that lead up to the base."""
    if not words or words[-1] not in articles:
        return " ".join(words), ""
    contracted, determiner = articles[words[-1]]
    return " ".join(filter(None, [*words[:-1], contracted])), determiner
