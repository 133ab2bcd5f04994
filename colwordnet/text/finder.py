"""Find the collocations among the pairs of parsed passages, and classify them in context."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.text.annotation import THRESHOLD
from colwordnet.text.candidates import Candidate, Words, lemma
from colwordnet.text.classifier import Prediction, load_classifier
from colwordnet.text.detector import load_detector

PASSAGES_AT_ONCE = 64


class Found(NamedTuple):
    candidate: Candidate
    prediction: Prediction
    confidence: float

    @property
    def collocate(self) -> str:
        """Its lemma in the category's part of speech: in "rising prices", the verb."""
        _, token, words = self.candidate
        category = self.prediction.category
        as_verb = category and words.syntax == "modifier" and CATEGORIES[category].pos == "v"
        return lemma(token) if as_verb else words.collocate


class Finder:
    def __init__(
        self,
        language: str,
        threshold: float = THRESHOLD,
        classifier: Path | None = None,
        vouched: Mapping[Words, set[str]] | None = None,
    ) -> None:
        """The `vouched` pairs are collocations of the given categories, whatever the models say."""
        self._threshold, self._vouched = checked_threshold(threshold), vouched or {}
        self._detector, self._classifier = load_detector(language), load_classifier(language, classifier)

    def find(self, candidates: Sequence[Candidate]) -> list[Found]:
        chances = self._detector.probabilities([candidate.words for candidate in candidates])
        kept = [
            (candidate, chance)
            for candidate, chance in zip(candidates, chances, strict=True)
            if chance >= self._threshold or candidate.words in self._vouched
        ]
        predictions = self._classifier.predict([(each.base, each.collocate) for each, _ in kept])
        return [self._found(*each, prediction) for each, prediction in zip(kept, predictions, strict=True)]

    def _found(self, candidate: Candidate, chance: float, prediction: Prediction) -> Found:
        if categories := self._vouched.get(candidate.words):
            chance = 1.0
            if prediction.category not in categories:
                category = CATEGORIES[min(categories)]
                prediction = Prediction(category.functions[0], category.name, 1 / len(categories))
        return Found(candidate, prediction, round(chance * prediction.confidence, 3))


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ColWordNetError(f"The threshold is a number from 0 to 1, not {threshold}.")
    return threshold
