"""Tell collocations from free combinations: a logistic model of a pair's words and its likeness to known pairs.

`python -m colwordnet.text.detector` fits the shipped weights again.
"""

import csv
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit

from colwordnet.files import DATA, atomic
from colwordnet.text.candidates import Words
from colwordnet.text.known_pairs import load_known_pairs
from colwordnet.text.parsing import PARSERS, check_language

FOLDER = DATA / "detector"
REMEMBERED_PAIRS = 500_000
LABEL_SHIFT = 2.5  # in log-odds
_MEASURES = 16  # the features that come before the word vectors


class Detector:
    def __init__(self, language: str, weights: np.ndarray, labelled: dict[Words, bool]) -> None:
        """`weights` has one for each feature, then the intercept. A pair's own label shifts its score."""
        self._known, self._weights = load_known_pairs(language), weights
        self._shifts = {words: LABEL_SHIFT if kind else -LABEL_SHIFT for words, kind in labelled.items()}
        self._remembered: dict[Words, float] = {}

    def probabilities(self, pairs: Sequence[Words]) -> list[float]:
        """That each pair is a collocation."""
        if len(self._remembered) > REMEMBERED_PAIRS:
            self._remembered = {}
        remembered = self._remembered
        if new := list(set(pairs).difference(remembered)):
            scores = (self._known.features(new) * self._weights[:-1]).sum(1) + self._weights[-1]
            scores = np.where(
                shifts := [self._shifts.get(pair, 0) for pair in new], scores.clip(-1, 1) + shifts, scores
            )
            remembered.update(zip(new, expit(scores).round(3).tolist(), strict=True))
        return [remembered[pair] for pair in pairs]


@cache
def load_detector(language: str) -> Detector:
    check_language(language)
    return Detector(language, np.load(FOLDER / f"weights-1-{language}.npy"), labelled_pairs(language))


def labelled_pairs(language: str, source: str = "") -> dict[Words, bool]:
    """Model-labelled pairs, and whether each is a collocation.

    The weights are fitted to those whose source is "text": the pairs of random sentences. The others are "frequent" in
    corpora, or "written" from memory.
    """
    check_language(language)
    with (FOLDER / f"pairs-{language}.tsv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.reader(stream, delimiter="\t"))[1:]
    return {Words._make(row[:4]): row[4] == "collocation" for row in rows if source in ("", row[5])}


def fit_weights(language: str, labelled: dict[Words, bool]) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    features = load_known_pairs(language).features(list(labelled))
    scale = np.ones(features.shape[1])
    scale[:_MEASURES] = features[:, :_MEASURES].std(0).clip(0.01)
    mean = features.mean(0)
    model = LogisticRegression(max_iter=1000).fit((features - mean) / scale, list(labelled.values()))
    weights = model.coef_[0] / scale
    return np.append(weights, model.intercept_[0] - weights @ mean)


if __name__ == "__main__":
    for name in PARSERS:
        with atomic(FOLDER / f"weights-1-{name}.npy") as draft:
            np.save(draft, fit_weights(name, labelled_pairs(name, "text")))
