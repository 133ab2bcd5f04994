"""Annotate parses and passages with their collocations, senses and edges."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.tokens import Doc

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.files import PathLike
from colwordnet.text.annotation import SHIPPED, THRESHOLD, AnnotatedPassage, Annotation
from colwordnet.text.corpus import Passage, batches
from colwordnet.text.deciding import Decider, Decision, function_of
from colwordnet.text.matching import Match
from colwordnet.text.parsing import locator, parse_passages
from colwordnet.text.senses import SenseChooser, content_words

if TYPE_CHECKING:
    from colwordnet.classifier.classifier import Classifier

BATCH_CHARACTERS = 100_000


class Annotator:
    def __init__(
        self, dictionary: Dictionary, threshold: float = THRESHOLD, classifier: PathLike | None = None
    ) -> None:
        self._dictionary, self._classifier = dictionary, open_classifier(dictionary.language, classifier)
        self._decider, self._senses = deciders(dictionary, threshold)

    def annotate_docs(self, docs: Sequence[Doc]) -> list[list[Annotation]]:
        """The annotations of each parse, in reading order."""
        found = [self._collocations(doc) for doc in docs]
        annotations = [[self._annotation(*each) for each in of_doc] for of_doc in found]
        if self._classifier:
            pairs = [(match.base, match.collocate) for of_doc in found for match, _ in of_doc]
            predictions = iter(self._classifier.predict(pairs))
            annotations = [[_classified(each, *next(predictions)[:2]) for each in of_doc] for of_doc in annotations]
        return [sorted(of_doc, key=lambda a: sorted((a.base_span, a.collocate_span))) for of_doc in annotations]

    def annotate_passages(self, passages: Iterable[Passage]) -> Iterator[AnnotatedPassage]:
        for batch in batches(passages, BATCH_CHARACTERS):
            docs = parse_passages(batch, self._dictionary.language)
            for passage, doc, found in zip(batch, docs, self.annotate_docs(docs), strict=True):
                if found:
                    place = locator(passage, doc)
                    found = [
                        a._replace(base_span=place(a.base_span), collocate_span=place(a.collocate_span)) for a in found
                    ]
                yield AnnotatedPassage(passage.document, passage.start, passage.text, found)

    def _collocations(self, doc: Doc) -> list[tuple[Match, Decision]]:
        """Either noun of a compound may be the base, so two words keep only their best reading."""
        matches = self._decider.matcher.matches(doc)
        decided = [(each, decision) for each in matches if (decision := self._decider.decide(each.pair, each.side))]
        decided = [each for each in decided if not (each[1].edges and all(map(self._decider.is_free, each[1].edges)))]
        decided.sort(key=lambda each: each[1].rank)
        return list({frozenset(match.spans): (match, decision) for match, decision in decided}.values())

    def _annotation(self, match: Match, decision: Decision) -> Annotation:
        pair, context, iri = match.pair, content_words(match.base.sent), None
        category, confidence, edges = decision
        if edges:
            edge = self._senses.edge(edges, context)
            category, confidence, iri = edge.category, edge.confidence, self._dictionary.collocation(edge).edge
            senses: tuple[str | None, str | None] = edge.base, edge.collocate
        else:
            senses = self._senses.senses(pair, category, context)
        (base_span, collocate_span), (base_sense, collocate_sense) = match.spans, senses
        return Annotation(
            pair.base,
            pair.collocate,
            base_span,
            collocate_span,
            function_of(category),
            category,
            round(confidence, 3),
            base_sense,
            collocate_sense,
            iri,
            pair.construction,
        )


@lru_cache(4)
def deciders(dictionary: Dictionary, threshold: float) -> tuple[Decider, SenseChooser]:
    """They remember what they have worked out, so calls share them."""
    decider = Decider(dictionary, threshold)
    return decider, SenseChooser(decider.scorer.chooser)


def open_classifier(language: str, name: PathLike | None) -> "Classifier | None":
    """It needs large word vectors, so it loads only when the user names one."""
    if not name:
        return None
    from colwordnet.classifier.classifier import load_classifier

    return load_classifier(language, None if name == SHIPPED else Path(name))


def _classified(annotation: Annotation, function: str, category: str | None) -> Annotation:
    return annotation._replace(function=function, category=annotation.category if annotation.edge else category)
