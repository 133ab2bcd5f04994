"""The dependency parsers, fetched on first use."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from colwordnet.languages import load_language
from colwordnet.sources.download import spacy_model
from colwordnet.text.annotation import Span
from colwordnet.text.conllu import to_doc
from colwordnet.text.corpus import Passage

PASSAGES_AT_ONCE = 64


@cache
def load_parser(language: str) -> Language:
    """One shared pipeline for each language, without named entities. Add no component to it."""
    return spacy.load(spacy_model(load_language(language).parser), exclude=["ner", "senter"])


def parse_passages(passages: Sequence[Passage], language: str) -> list[Doc]:
    """The parser sees single spaces only, since it takes any other white space for a word."""
    parser = load_parser(language)
    texts = [" ".join(passage.text.split()) for passage in passages if not passage.parse]
    parsed = parser.pipe(texts, batch_size=PASSAGES_AT_ONCE)
    return [to_doc(parser.vocab, passage.parse) if passage.parse else next(parsed) for passage in passages]


def locator(passage: Passage, doc: Doc) -> Callable[[Span], Span]:
    """From offsets in the passage's parse to offsets in its document."""
    if passage.parse:
        starts = {token.idx: word.start for token, word in zip(doc, passage.parse, strict=True)}
        ends = {token.idx + len(token): word.end for token, word in zip(doc, passage.parse, strict=True)}
        return lambda span: (starts[span[0]], ends[span[1]])
    places, shifts = [0], [passage.start]
    for gap in re.finditer(r"^\s+|\s{2,}", passage.text):
        dropped = len(gap[0]) - bool(gap.start())
        shifts.append(shifts[-1] + dropped)
        places.append(passage.start + gap.end() - shifts[-1])

    def place(offset: int) -> int:
        return offset + shifts[bisect_right(places, offset) - 1]

    return lambda span: (place(span[0]), place(span[1] - 1) + 1)
