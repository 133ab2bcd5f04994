"""Label marked pairs with lexical functions, and train the classifier."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from colwordnet.classifier.classifier import (
    Classifier,
    check_writable,
    in_typology,
    load_classifier,
    read_classifier,
    train,
)
from colwordnet.classifier.examples import example_of, read_labelled, read_rows
from colwordnet.classifier.functions import class_of
from colwordnet.classifier.training_data import shipped_examples
from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths, as_paths
from colwordnet.progress import progress

ROWS_AT_ONCE = 1000


class Trained(NamedTuple):
    path: Path
    rows: int
    classes: tuple[str, ...]


def classify(
    rows: Iterable[Mapping[str, Any]] | PathLike, *, language: str | None = None, model: PathLike | None = None
) -> Iterator[dict[str, Any]]:
    """Each row, or each row of a file, with `predicted`: the lexical function of its base and collocate.

    A row has `text`, `base_span` and `collocate_span`, or else `base` and `collocate`.
    The language is the model's, or English.
    """
    classifier = chosen_classifier(language, model)
    numbered = (
        read_rows(Path(rows))
        if isinstance(rows, str | os.PathLike)
        else ((f"Row {n}", r) for n, r in enumerate(rows, 1))
    )
    remaining = iter(progress(numbered, "Classifying"))
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        predictions = classifier.predict_examples([example_of(row, place) for place, row in batch])
        for (_, row), (function, category, confidence) in zip(batch, predictions, strict=True):
            yield {
                **row,
                "predicted": function,
                "predicted_confidence": round(confidence, 3),
                "predicted_category": category,
                "predicted_general": class_of(function, "general"),
                "predicted_subcategory": class_of(function, "subcategories"),
            }


def train_classifier(
    files: Paths,
    out: PathLike,
    *,
    language: str = "en",
    method: str = "network",
    typology: str = "functions",
    shipped: bool = False,
) -> Trained:
    """Learn from labelled sentences, tables of pairs or lexicons; with `shipped`, from the shipped data too."""
    paths = as_paths(files)
    if not (paths or shipped):
        raise ColWordNetError("Name a file of labelled rows, or train on the shipped data with --shipped.")
    check_writable(Path(out))
    examples = in_typology(read_labelled(paths) + (shipped_examples(language) if shipped else []), typology)
    classifier = train(examples, language, method)
    classifier.save(Path(out))
    return Trained(Path(out), len(examples), tuple(classifier.model.classes))


def chosen_classifier(language: str | None, model: PathLike | None) -> Classifier:
    """The language is the model's, or English."""
    if model and not language:
        return read_classifier(Path(model))
    return load_classifier(language or "en", Path(model) if model else None)
