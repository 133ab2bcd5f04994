"""The dependency parsers, fetched on first use."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import NumpyOps
from threadpoolctl import ThreadpoolController

from colwordnet.languages import load_language
from colwordnet.sources.download import spacy_model
from colwordnet.text.annotation import Span
from colwordnet.text.cleaning import CleanText
from colwordnet.text.conllu import ParsedWord
from colwordnet.text.corpus import Passage

PASSAGES_AT_ONCE = 64
_BLAS = ThreadpoolController().select(user_api="blas")


class _QuickOps(NumpyOps):
    """numpy's BLAS multiplies about twice as fast as spaCy's. With matrices this small, more threads only slow it."""

    def gemm(self, *matrices: Any, **options: Any) -> Any:
        with _BLAS.limit(limits=1):
            return super().gemm(*matrices, **options)


@cache
def load_parser(language: str) -> Language:
    """One shared pipeline for each language, without named entities. Add no component to it."""
    parser = spacy.load(spacy_model(load_language(language).parser), exclude=["ner", "senter"])
    ops = _QuickOps(use_blis=False)
    for _, component in parser.pipeline:
        for layer in component.model.walk() if getattr(component, "is_trainable", False) else ():
            layer.ops = ops
    return parser


def parse_passages(passages: Sequence[Passage], language: str) -> list[Doc]:
    """The parser sees clean text, so the docs' offsets need `locator`."""
    parser = load_parser(language)
    texts = [_cleaned(passage, language).text for passage in passages if not passage.parse]
    parsed = parser.pipe(texts, batch_size=PASSAGES_AT_ONCE)
    return [_to_doc(parser.vocab, passage.parse) if passage.parse else next(parsed) for passage in passages]


def locator(passage: Passage, doc: Doc) -> Callable[[Span], Span]:
    """From offsets in the passage's parse to offsets in its document."""
    if passage.parse:
        starts = {token.idx: word.start for token, word in zip(doc, passage.parse, strict=True)}
        ends = {token.idx + len(token): word.end for token, word in zip(doc, passage.parse, strict=True)}
        return lambda span: (starts[span[0]], ends[span[1]])
    cleaned = _cleaned(passage, doc.lang_)

    def place(span: Span) -> Span:
        start, end = cleaned.written_span(span)
        return passage.start + start, passage.start + end

    return place


def _to_doc(vocab: Vocab, parse: Iterable[ParsedWord]) -> Doc:
    forms, lemmas, pos, tags, features, heads, relations, starts, ends = map(list, zip(*parse, strict=True))
    spaces = [end != start for end, start in zip(ends, [*starts[1:], ends[-1]], strict=True)]
    return Doc(vocab, forms, spaces, lemmas=lemmas, pos=pos, tags=tags, morphs=features, heads=heads, deps=relations)


def _cleaned(passage: Passage, language: str) -> CleanText:
    return CleanText(passage.prose or passage.text, language)
