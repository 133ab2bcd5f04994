"""Label marked pairs with lexical functions; train and evaluate the classifier."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.files import PathLike
from colwordnet.outputs import check_replaceable, output

if TYPE_CHECKING:
    from colwordnet.text.classifier import Classifier
    from colwordnet.text.classifier_report import ClassifierScores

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
    with needs_extra("text"):
        from colwordnet.progress import progress
        from colwordnet.text.examples import example_of, read_rows
        from colwordnet.text.functions import class_of

        classifier = _classifier(language, model)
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
    files: Sequence[PathLike] | PathLike,
    out: PathLike,
    *,
    language: str = "en",
    method: str = "network",
    typology: str = "functions",
    shipped: bool = False,
) -> Trained:
    """Learn from labelled sentences, tables of pairs or lexicons; with `shipped`, from the shipped data too."""
    paths = [Path(files)] if isinstance(files, str | os.PathLike) else [Path(file) for file in files]
    if not (paths or shipped):
        raise ColWordNetError("Name a file of labelled rows, or train on the shipped data with --shipped.")
    with needs_extra("text"):
        from colwordnet.text.classifier import check_writable, in_typology, train
        from colwordnet.text.examples import read_labelled
        from colwordnet.text.training_data import shipped_examples

        check_writable(Path(out))
        examples = in_typology(read_labelled(paths) + (shipped_examples(language) if shipped else []), typology)
        classifier = train(examples, language, method)
    classifier.save(Path(out))
    return Trained(Path(out), len(examples), tuple(classifier.model.classes))


def evaluate_classifier(
    file: PathLike,
    *,
    language: str | None = None,
    typology: str = "functions",
    method: str = "paper",
    folds: int = 10,
    shipped: bool = False,
    model: PathLike | None = None,
    compare: bool = False,
    min_rows: int = 1,
    picture: PathLike | None = None,
) -> "list[ClassifierScores]":
    """Cross-validate `method` on a file's labelled rows, or else test on them.

    `shipped` and `model` test a trained classifier. `compare` trains both methods on the shipped data, with and
    without the file's pairs, and tests each. Classes with fewer than `min_rows` rows do not count in macro-F1.
    """
    if shipped + compare + bool(model) > 1:
        raise ColWordNetError("Give only one of --shipped, --model and --compare.")
    with needs_extra("text"):
        from colwordnet.text import classifier_scores as scoring
        from colwordnet.text.classifier import in_typology
        from colwordnet.text.classifier_report import check_picture_name, draw_confusions
        from colwordnet.text.examples import read_labelled
        from colwordnet.text.training_data import shipped_examples

        if picture:
            check_picture_name(Path(picture))
            check_replaceable(Path(picture))
        examples = in_typology(read_labelled([Path(file)]), typology)
        if shipped or model:
            name = Path(model).name if model else "shipped classifier"
            runs = [scoring.score_classifier(name, _classifier(language, model), examples, typology, min_rows)]
        elif compare:
            training = shipped_examples(language or "en")
            runs = list(scoring.compare_methods(training, examples, language or "en", typology, min_rows))
        else:
            runs = list(scoring.cross_validate(examples, language or "en", method, folds, min_rows))
        if picture:
            with output(Path(picture)) as draft:
                draw_confusions(runs, draft)
    return runs


def _classifier(language: str | None, model: PathLike | None) -> "Classifier":
    from colwordnet.text.classifier import load_classifier, read_classifier

    if model and not language:
        return read_classifier(Path(model))
    return load_classifier(language or "en", Path(model) if model else None)
