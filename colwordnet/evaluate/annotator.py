"""Precision and recall of `annotate` on sentences that people have annotated."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike
from colwordnet.graph.graph import Graph
from colwordnet.lexicon.categories import CONSTRUCTIONS, MEANINGLESS, find_category, find_construction, is_category
from colwordnet.text.annotating import load_annotator
from colwordnet.text.annotation import THRESHOLD, Annotation, Span
from colwordnet.text.candidates import extent, find_candidates
from colwordnet.text.corpus import Passage, numbered_lines, opened
from colwordnet.text.parsing import locator, parse_passages

MAX_CHARACTERS = 100_000  # of a labelled text
METHODS = ("annotate", f"without {MEANINGLESS} pairs", "the dictionary alone", "every syntactic pair")


class AnnotatorScore(NamedTuple):
    method: str
    labelled: int
    found: int
    right: int
    precision: float
    recall: float
    f1: float
    category_accuracy: float | None  # among the right ones whose label is a category or one of its functions


class Label(msgspec.Struct):
    base_span: Span
    collocate_span: Span
    category: str | None = None
    lexical_function: str | None = None


class Sentence(msgspec.Struct):
    text: str
    collocations: list[Label]


class Outcome(NamedTuple):
    labelled: int
    found: int
    right: int
    categorised: int
    same_category: int


def evaluate_annotator(
    sample: PathLike,
    *,
    constructions: Collection[str] = (),
    direct_objects: bool = False,
    language: str = "en",
    graph: Graph | None = None,
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> list[AnnotatorScore]:
    """Score `annotate` on labelled sentences, beside simpler ways to pick among the pairs.

    `constructions` names those that the sample marks, if it does not mark all. With `direct_objects`, it marks no verb
    that takes its noun with a preposition.
    """
    marked = {find_construction(name).name for name in constructions or CONSTRUCTIONS}
    sentences, annotator = list(read_sample(Path(sample))), load_annotator(language, graph, threshold, classifier)
    passages = [Passage("", 0, sentence.text) for sentence in sentences]
    docs = parse_passages(passages, language)
    outcomes: dict[str, list[Outcome]] = {method: [] for method in METHODS}
    for sentence, passage, doc, found in zip(sentences, passages, docs, annotator.annotate_docs(docs), strict=True):
        place, candidates = locator(passage, doc), find_candidates(doc)
        oblique = [each for each in candidates if each.pair.construction == "verb-noun" and each.pair.preposition]
        unmarked = {(extent(each.base), extent(each.collocate)) for each in oblique if direct_objects}
        ours = [a for a in found if a.construction in marked and (a.base_span, a.collocate_span) not in unmarked]
        spans = ((extent(each.base), extent(each.collocate)) for each in candidates if each.pair.construction in marked)
        every = [Label(*each) for each in spans if each not in unmarked]
        standard = [_label(each) for each in ours if each.category != MEANINGLESS]
        picks = [*map(_label, ours)], standard, [_label(each) for each in ours if each.edge], every
        for of_method, labels in zip(outcomes.values(), picks, strict=True):
            placed = [Label(place(each.base_span), place(each.collocate_span), each.category) for each in labels]
            of_method.append(_compare(sentence.collocations, placed))
    return [_score(*each) for each in outcomes.items()]


def read_sample(path: Path) -> Iterator[Sentence]:
    with opened(path) as stream:
        lines = [(number, line) for number, line in numbered_lines(path, stream) if line.strip()]
    if not lines:
        raise ColWordNetError(f"{path} has no rows.")
    for number, line in lines:
        try:
            sentence = msgspec.json.decode(line, type=Sentence)
            if not 0 < len(sentence.text) <= MAX_CHARACTERS:
                raise ColWordNetError(f"a row needs a text of 1 to {MAX_CHARACTERS:,} characters")
            for label in sentence.collocations:
                function = label.lexical_function if is_category(label.lexical_function or "") else None
                label.category = (name := label.category or function) and find_category(name).name
                if not all(0 <= a < b <= len(sentence.text) for a, b in (label.base_span, label.collocate_span)):
                    raise ColWordNetError("a span lies outside the text")
        except (msgspec.DecodeError, RecursionError, ColWordNetError) as error:
            raise ColWordNetError(f"{path}, line {number}: {error}") from error
        yield sentence


def _label(annotation: Annotation) -> Label:
    return Label(annotation.base_span, annotation.collocate_span, annotation.category)


def _compare(labels: Sequence[Label], found: Sequence[Label]) -> Outcome:
    """A find is right if its base and its collocate overlap those of a label that no other find has taken."""
    left, categorised, same = list(labels), 0, 0
    for each in found:
        for label in left:
            if _overlap(label.base_span, each.base_span) and _overlap(label.collocate_span, each.collocate_span):
                left.remove(label)
                if label.category and each.category:
                    categorised, same = categorised + 1, same + (label.category == each.category)
                break
    return Outcome(len(labels), len(found), len(labels) - len(left), categorised, same)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _score(method: str, outcomes: Sequence[Outcome]) -> AnnotatorScore:
    labelled, found, right, categorised, same = map(sum, zip(*outcomes, strict=True))
    shares = right / max(found, 1), right / max(labelled, 1), 2 * right / max(found + labelled, 1)
    return AnnotatorScore(method, labelled, found, right, *shares, same / categorised if categorised else None)
