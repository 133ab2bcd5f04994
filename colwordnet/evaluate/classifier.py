"""Cross-validate or test the classifier on a file of labelled rows."""

from pathlib import Path

from colwordnet.classifier.classifier import in_typology
from colwordnet.classifier.commands import chosen_classifier
from colwordnet.classifier.examples import read_labelled
from colwordnet.classifier.training_data import shipped_examples
from colwordnet.errors import ColWordNetError
from colwordnet.evaluate.classifier_report import ClassifierScores, check_picture_name, draw_confusions
from colwordnet.evaluate.classifier_scores import compare_methods, cross_validate, score_classifier
from colwordnet.files import PathLike
from colwordnet.outputs import check_replaceable, output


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
) -> list[ClassifierScores]:
    """Cross-validate `method` on a file's labelled rows, or else test on them.

    `shipped` and `model` test a trained classifier. `compare` trains both methods on the shipped data, with and
    without the file's pairs, and tests each. Classes with fewer than `min_rows` rows do not count in macro-F1.
    """
    if shipped + compare + bool(model) > 1:
        raise ColWordNetError("Give only one of --shipped, --model and --compare.")
    if picture:
        check_picture_name(Path(picture))
        check_replaceable(Path(picture))
    examples = in_typology(read_labelled([Path(file)]), typology)
    if shipped or model:
        name = Path(model).name if model else "shipped classifier"
        runs = [score_classifier(name, chosen_classifier(language, model), examples, typology, min_rows)]
    elif compare:
        training = shipped_examples(language or "en")
        runs = list(compare_methods(training, examples, language or "en", typology, min_rows))
    else:
        runs = list(cross_validate(examples, language or "en", method, folds, min_rows))
    if picture:
        with output(Path(picture)) as draft:
            draw_confusions(runs, draft)
    return runs
