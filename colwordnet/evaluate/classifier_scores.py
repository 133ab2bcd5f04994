"""Score classifiers: by cross-validation as in the paper, and on rows that they were not trained on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import f1_score, precision_recall_fscore_support

from colwordnet.classifier.classifier import METHODS, Classifier, method_named
from colwordnet.classifier.examples import Example
from colwordnet.classifier.functions import class_of
from colwordnet.classifier.readings import read_examples
from colwordnet.classifier.svm import Svms
from colwordnet.errors import ColWordNetError
from colwordnet.evaluate.classifier_report import ClassifierScores, ClassScores
from colwordnet.progress import log, progress

UNLISTED = "(other)"  # a predicted function that the typology lacks
PairKeys = set[tuple[str, str]]


def cross_validate(
    examples: Sequence[Example], language: str, method: str, folds: int, min_rows: int
) -> Iterator[ClassifierScores]:
    """Folds that share no pair, then random folds; each with all features, and without the base's words."""
    kind, labels = method_named(method), np.array([example.function for example in examples])
    groups = pair_groups(pair_keys(examples, language))
    if not 2 <= folds <= groups.max() + 1:
        raise ColWordNetError(f"The folds must number from 2 to {groups.max() + 1}, the number of different pairs.")
    described = kind.describe(examples, language)
    variants = {"all features": described, "without the base": [kind.without_base(row) for row in described]}
    for split, together in (("folds that share no pair", groups), ("random folds", np.arange(len(labels)))):
        fold_of = deal_folds(together, labels, folds)
        for features, rows in variants.items():
            predicted, accepted = _predict_folds(kind, language, rows, labels, fold_of)
            yield score(f"{method}, {split}, {features}", labels.tolist(), predicted, min_rows, accepted)


def score_classifier(
    name: str, classifier: Classifier, examples: Sequence[Example], typology: str, min_rows: int
) -> ClassifierScores:
    predicted = [prediction.function for prediction in classifier.predict_examples(examples)]
    return _score_in(typology, name, examples, predicted, min_rows)


def compare_methods(
    training: Sequence[Example], examples: Sequence[Example], language: str, typology: str, min_rows: int
) -> Iterator[ClassifierScores]:
    """Train each method twice: with the examples' pairs left out of `training`, and on all of it."""
    tested = set().union(*pair_keys(examples, language))
    unseen = [row for row, keys in enumerate(pair_keys(training, language)) if keys.isdisjoint(tested)]
    log.info("%d of the %d training rows have a pair of the file", len(training) - len(unseen), len(training))
    for method, kind in METHODS.items():
        described, questions = kind.describe(training, language), kind.describe(examples, language)
        for name, rows in (("the file's pairs left out", unseen), ("all shipped data", range(len(training)))):
            model = kind.fit(language, [described[row] for row in rows], [training[row].function for row in rows])
            predicted = [model.classes[number] for number in model.probabilities(questions).argmax(1)]
            yield _score_in(typology, f"{method}, {name}", examples, predicted, min_rows)


def pair_keys(examples: Sequence[Example], language: str) -> list[PairKeys]:
    """Every spelling of each example's pair, without particles: as the row has it, and as the parser does."""
    return [
        {(example.base, example.collocate.partition(" ")[0]), *((reading.base, word) for word in reading.spellings)}
        for example, reading in zip(examples, read_examples(examples, language), strict=True)
    ]


def pair_groups(keys: Sequence[PairKeys]) -> np.ndarray:
    """A number for each row. Rows that share any spelling of their pair have the same one."""
    first: dict[tuple[str, str], int] = {}
    links = np.array([(row, first.setdefault(key, row)) for row, spellings in enumerate(keys) for key in spellings])
    return connected_components(sparse.coo_array((np.ones(len(links)), links.T), (len(keys),) * 2), False)[1]


def deal_folds(groups: np.ndarray, labels: np.ndarray, folds: int) -> np.ndarray:
    """Each row's fold. A group stays whole, and each class's groups are spread evenly."""
    first_rows = np.unique(groups, return_index=True)[1]
    order = np.lexsort((np.random.default_rng(0).random(len(first_rows)), labels[first_rows]))
    return (np.argsort(order) % folds)[groups]


def score(
    name: str, truth: Sequence[str], predicted: Sequence[str], min_rows: int, accepted: Sequence[set[str]] = ()
) -> ClassifierScores:
    """`accepted` has, for each row, the classes whose own binary SVM accepts it."""
    counts = Counter(truth)
    scored = sorted(label for label, count in counts.items() if count >= min_rows)
    if not scored:
        raise ColWordNetError(f"No class has {min_rows} rows or more.")
    classes = []
    table = precision_recall_fscore_support(truth, predicted, labels=scored, zero_division=0)
    for label, precision, recall, f1, rows in zip(scored, *(column.tolist() for column in table), strict=True):
        binary = [None, None]
        if accepted:
            sides = [each == label for each in truth], [label in each for each in accepted]
            binary = f1_score(*sides, labels=[True, False], average=None, zero_division=0).tolist()
        classes.append(ClassScores(label, int(rows), precision, recall, f1, *binary))
    labels = [*sorted(counts), *sorted(set(predicted) - set(counts))]
    cells = Counter(zip(truth, predicted, strict=True))
    matrix = [[cells[true, label] for label in labels] for true in sorted(counts)]
    accuracy = sum(cells[label, label] for label in counts) / len(truth)
    return ClassifierScores(name, float(table[2].mean()), accuracy, classes, labels, matrix)


def _score_in(
    typology: str, name: str, examples: Sequence[Example], predicted: Sequence[str], min_rows: int
) -> ClassifierScores:
    classes = [class_of(function, typology) or UNLISTED for function in predicted]
    return score(name, [example.function for example in examples], classes, min_rows)


def _predict_folds(
    kind: Any, language: str, rows: Sequence[Any], labels: np.ndarray, fold_of: np.ndarray
) -> tuple[list[str], list[set[str]]]:
    predicted: dict[int, str] = {}
    accepted: dict[int, set[str]] = {}
    for fold in progress(range(fold_of.max() + 1), "Folds"):
        training, held = np.flatnonzero(fold_of != fold).tolist(), np.flatnonzero(fold_of == fold).tolist()
        if len(set(labels[training])) < 2:
            raise ColWordNetError("A fold leaves only one class to train on. Give two classes two pairs or more.")
        model = kind.fit(language, [rows[row] for row in training], labels[training])
        questions, classes = [rows[row] for row in held], np.array(model.classes)
        predicted.update(zip(held, classes[model.probabilities(questions).argmax(1)].tolist(), strict=True))
        if isinstance(model, Svms):
            accepted.update(zip(held, (set(classes[row > 0]) for row in model.margins(questions)), strict=True))
    return [predicted[row] for row in sorted(predicted)], [accepted[row] for row in sorted(accepted)]
