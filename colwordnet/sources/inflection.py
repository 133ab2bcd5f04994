"""English inflections, for finding a word by any of its forms and for writing patterns."""

from functools import cache

_TAGS = {"n": ("NNS",), "v": ("VBZ", "VBD", "VBN", "VBG"), "a": ("JJR", "JJS")}


@cache
def inflect(lemma: str, tag: str) -> tuple[str, ...]:
    """The spellings of one Penn Treebank form. A phrasal verb inflects its first word, a compound its head."""
    from lemminflect import getInflection

    words = lemma.split(" ")
    head = 0 if tag.startswith("V") else next((i - 1 for i, w in enumerate(words) if i and w in ("of", "in")), -1)
    # Rules would invent comparatives such as "torrentialer", so those come from the dictionary alone.
    spellings = getInflection(words[head], tag, inflect_oov=not tag.startswith("J"))
    return tuple(" ".join([*words[:head], spelling, *words[head:][1:]]) for spelling in spellings)


def inflections(lemma: str, pos: str) -> tuple[str, ...]:
    return tuple(sorted({form for tag in _TAGS.get(pos, ()) for form in inflect(lemma, tag)} - {lemma}))
