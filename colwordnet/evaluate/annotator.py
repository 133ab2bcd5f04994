"""Precision and recall of the annotator on labelled sentences, and of its detector on labelled pairs."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import find_category
from colwordnet.sources.corpora import document_text
from colwordnet.text.annotation import AnnotatorScore, Span
from colwordnet.text.annotator import Annotator
from colwordnet.text.candidates import Words, extent, find_candidates
from colwordnet.text.corpus import Passage, numbered_lines, opened
from colwordnet.text.detector import FOLDER, Detector, fit_weights, labelled_pairs
from colwordnet.text.finder import locator, parse_passages
from colwordnet.text.known_pairs import load_known_pairs

SAMPLE = FOLDER / "sample-en.jsonl"
FOLDS = 5
MAX_CHARACTERS = 100_000  # of a labelled text


class Label(msgspec.Struct):
    base_span: Span
    collocate_span: Span
    category: str | None = None


class Sentence(msgspec.Struct):
    """A user's row has `text`; those of the shipped sample point into a corpus instead."""

    collocations: list[Label]
    text: str = ""
    document: str = ""
    span: Span = (0, 0)


class Outcome(NamedTuple):
    labelled: int
    found: int
    right: int
    same_category: int = 0


def score_sample(path: Path | None, language: str, threshold: float, classifier: Path | None) -> list[AnnotatorScore]:
    """The annotator, on the whole sample and on each corpus in it, then two simpler ways to pick among the pairs."""
    sentences = list(read_sample(path or SAMPLE))
    passages = [Passage("", 0, sentence.text) for sentence in sentences]
    docs, known = parse_passages(passages, language), load_known_pairs(language)
    annotated = Annotator(language, None, threshold, classifier).annotate_docs(docs)
    ours, listed, every = [], [], []
    for sentence, passage, doc, annotations in zip(sentences, passages, docs, annotated, strict=True):
        place, labels = locator(passage, doc), sentence.collocations
        ours.append(
            _compare(labels, [Label(place(a.base_span), place(a.collocate_span), a.category) for a in annotations])
        )
        pairs = [(Label(place(extent(c.base)), place(extent(c.collocate))), c.words) for c in find_candidates(doc)]
        listed.append(_compare(labels, [label for label, words in pairs if words in known]))
        every.append(_compare(labels, [label for label, _ in pairs]))
    corpora = [sentence.document.partition("/")[0] for sentence in sentences] if path is None else []
    return [
        _score("annotate", ours, categorised=any(each.category for s in sentences for each in s.collocations)),
        *(
            _score(f"  on {name}", [o for o, corpus in zip(ours, corpora, strict=True) if corpus == name], True)
            for name in dict.fromkeys(corpora)
        ),
        _score("the known pairs only", listed),
        _score("every syntactic pair", every),
    ]


def score_pairs(language: str, threshold: float) -> list[AnnotatorScore]:
    """Cross-validate the detector on the pairs that it is fitted to. Folds share no base."""
    labelled, outcomes = labelled_pairs(language, "text"), []
    for fold in range(FOLDS):
        held = [words for words in labelled if _fold(words) == fold]
        weights = fit_weights(language, {words: kind for words, kind in labelled.items() if _fold(words) != fold})
        for words, chance in zip(held, Detector(language, weights, {}).probabilities(held), strict=True):
            outcomes.append(Outcome(labelled[words], chance >= threshold, labelled[words] and chance >= threshold))
    return [_score(f"detector, {FOLDS} folds of {len(labelled):,} pairs", outcomes)]


def read_sample(path: Path) -> Iterator[Sentence]:
    with opened(path) as stream:
        lines = [(number, line) for number, line in numbered_lines(path, stream) if line.strip()]
    if not lines:
        raise ColWordNetError(f"{path} has no rows.")
    for number, line in lines:
        try:
            sentence = msgspec.json.decode(line, type=Sentence)
            if path == SAMPLE:
                sentence.text = document_text(sentence.document)[slice(*sentence.span)]
            if not 0 < len(sentence.text) <= MAX_CHARACTERS:
                raise ColWordNetError(f"a row needs a text of 1 to {MAX_CHARACTERS:,} characters")
            for label in sentence.collocations:
                label.category = label.category and find_category(label.category).name
                if not all(0 <= a < b <= len(sentence.text) for a, b in (label.base_span, label.collocate_span)):
                    raise ColWordNetError("a span lies outside the text")
        except (msgspec.DecodeError, RecursionError, ColWordNetError) as error:
            raise ColWordNetError(f"{path}, line {number}: {error}") from error
        yield sentence


def _compare(labels: Sequence[Label], found: Sequence[Label]) -> Outcome:
    """A find is right if its two spans overlap those of a label that no other find has taken."""
    left, right, same = list(labels), 0, 0
    for each in found:
        for label in left:
            if _overlap(label.base_span, each.base_span) and _overlap(label.collocate_span, each.collocate_span):
                left.remove(label)
                right, same = right + 1, same + (label.category == each.category)
                break
    return Outcome(len(labels), len(found), right, same)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _score(method: str, outcomes: Sequence[Outcome], categorised: bool = False) -> AnnotatorScore:
    labelled, found, right, same = map(sum, zip(*outcomes, strict=True))
    shares = right / max(found, 1), right / max(labelled, 1), 2 * right / max(found + labelled, 1)
    return AnnotatorScore(method, labelled, found, right, *shares, same / right if categorised and right else None)


def _fold(words: Words) -> int:
    return zlib.crc32(words.base.encode()) % FOLDS
