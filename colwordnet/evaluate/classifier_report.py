"""A classifier's scores, as records, as tables and as a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.tabular import table_lines

MAX_PICTURE_CLASSES = 100


@dataclass(frozen=True)
class ClassScores:
    name: str
    rows: int
    precision: float
    recall: float
    f1: float
    positive_f1: float | None  # the class's own binary SVM, on its rows and on the others: the paper's F+ and F-
    negative_f1: float | None


@dataclass(frozen=True)
class ClassifierScores:
    """`confusion` has a row for each true class and a column for each of `labels`, which begin with those."""

    name: str
    macro_f1: float
    accuracy: float
    classes: list[ClassScores]
    labels: list[str]
    confusion: list[list[int]]


def report_lines(runs: Sequence[ClassifierScores]) -> Iterator[str]:
    summary = [(run.name, f"{run.macro_f1:.3f}", f"{run.accuracy:.3f}") for run in runs]
    yield from table_lines(("run", "macro-F1", "accuracy"), summary)
    for run in runs:
        yield f"\n{run.name}\n\n"
        rows = [
            [each.name, each.rows, *(f"{value:.2f}" for value in values if value is not None)]
            for each in run.classes
            for values in [(each.precision, each.recall, each.f1, each.positive_f1, each.negative_f1)]
        ]
        yield from table_lines(("class", "rows", "precision", "recall", "F1", "F+", "F-")[: len(rows[0])], rows)
        yield "\n"
        numbered = [f"{number} {label}" for number, label in enumerate(run.labels, 1)]
        matrix = [[name, *(count or "." for count in row)] for name, row in zip(numbered, run.confusion, strict=False)]
        yield from table_lines(("true \\ predicted", *map(str, range(1, len(numbered) + 1))), matrix)
        if only_predicted := numbered[len(matrix) :]:
            yield f"Only predicted: {', '.join(only_predicted)}\n"


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise ColWordNetError(f"The picture's name must end in .png or .svg, not {path.name!r}.")


def draw_confusions(runs: Sequence[ClassifierScores], path: Path) -> None:
    """One panel for each run. A cell shows its count, and is shaded by its share of the true class."""
    from matplotlib.figure import Figure

    widest, columns = max(len(run.labels) for run in runs), min(len(runs), 2)
    if widest > MAX_PICTURE_CLASSES:
        raise ColWordNetError(f"A picture shows at most {MAX_PICTURE_CLASSES} classes, not {widest}.")
    rows, height = -(-len(runs) // columns), 2.5 + 0.3 * len(runs[0].confusion)
    figure = Figure((columns * max(6, 2 + 0.3 * widest), rows * height), layout="constrained")
    for number, run in enumerate(runs, 1):
        axes = figure.add_subplot(rows, columns, number, xlabel="predicted", ylabel="true")
        shares = [[count / sum(row) for count in row] for row in run.confusion]
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_title(f"{run.name}\nmacro-F1 {run.macro_f1:.2f}", parse_math=False)
        axes.set_xticks(range(len(run.labels)), run.labels, rotation=90, parse_math=False)
        axes.set_yticks(range(len(shares)), run.labels[: len(shares)], parse_math=False)
        for y, row in enumerate(run.confusion):
            for x, count in enumerate(row):
                if count:
                    colour = "white" if shares[y][x] > 0.5 else "black"
                    axes.text(x, y, str(count), ha="center", va="center", color=colour, size=8)
    figure.savefig(path)
