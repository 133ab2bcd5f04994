"""Compare confidences with judged edges: precision by level, and the calibration plot."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import atomic
from colwordnet.lexicon.categories import LEVELS
from colwordnet.lexicon.records import Edge, EdgeKey, Lexicon
from colwordnet.lexicon.table import Problem, refuse
from colwordnet.senses.seeds import read_seeds

BANDS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)  # their upper bounds
_PLOT_MARK = "ColWordNet calibration plot"


class Precision(NamedTuple):
    origin: str  # or "any"
    level: str  # a level, with all above it, or a band of confidence
    edges: int
    judged: int
    confidence: float  # the mean that the lexicon claims
    precision: float


def read_verdicts(path: Path) -> dict[EdgeKey, bool]:
    rows = read_seeds(path)
    refuse(
        path,
        [Problem(r.line, "a judged edge needs both senses") for r in rows if not (r.base_sense and r.collocate_sense)],
    )
    return {(row.base_sense, row.category, row.collocate_sense): row.accepted for row in rows}


def stratum(edge: Edge) -> tuple[str, int]:
    return edge.activity, bisect_right(BANDS, edge.confidence)


def precisions(lexicon: Lexicon, verdicts: Mapping[EdgeKey, bool]) -> tuple[list[Precision], list[Precision]]:
    """By level and by band. A judged edge stands for its share of its stratum, so strata may be sampled unevenly."""
    origin_of = {activity.name: activity.origin for activity in lexicon.activities}
    judged = [edge for edge in lexicon.edges if edge.key in verdicts]
    if not judged:
        raise ColWordNetError("None of the judged edges is in the lexicon.")
    sizes, sampled = Counter(map(stratum, lexicon.edges)), Counter(map(stratum, judged))

    def row(origin: str, label: str, wanted: Callable[[Edge], bool]) -> Precision | None:
        edges = [edge for edge in lexicon.edges if origin in ("any", origin_of[edge.activity]) and wanted(edge)]
        weights = {edge: sizes[stratum(edge)] / sampled[stratum(edge)] for edge in edges if edge.key in verdicts}
        if not weights:
            return None
        total = sum(weights.values())
        claimed = sum(weight * edge.confidence for edge, weight in weights.items()) / total
        right = sum(weight for edge, weight in weights.items() if verdicts[edge.key]) / total
        return Precision(origin, label, len(edges), len(weights), claimed, right)

    origins, bounds = sorted(set(origin_of.values())), (0, *BANDS, 1)
    levels = [
        row(origin, level, lambda edge, floor=floor: edge.confidence >= floor)  # type: ignore[misc]
        for origin in ("any", *origins)
        for level, floor in LEVELS.items()
    ]
    bands = [
        row(origin, f"{bounds[band]}-{bounds[band + 1]}", lambda edge, band=band: stratum(edge)[1] == band)  # type: ignore[misc]
        for origin in origins
        for band in range(len(BANDS) + 1)
    ]
    return [each for each in levels if each], [each for each in bands if each]


def plot_calibration(bands: Sequence[Precision], path: Path) -> None:
    from matplotlib.figure import Figure

    if path.exists() and _PLOT_MARK.encode() not in path.read_bytes():
        raise ColWordNetError(f"{path} exists and is not a calibration plot, so it is left alone. Choose another name.")
    if path.suffix.lower() not in (".png", ".svg"):
        raise ColWordNetError(f"The plot's name must end in .png or .svg, not {path.name!r}.")
    figure = Figure((5, 5), layout="constrained")
    axes = figure.subplots(
        subplot_kw={"xlabel": "Confidence", "ylabel": "Share judged right", "xlim": (0.2, 1), "ylim": (0.2, 1)}
    )
    axes.axline((0, 0), slope=1, color="grey", linestyle=":", label="perfect calibration")
    by_origin = defaultdict(list)
    for band in bands:
        by_origin[band.origin].append(band)
    for origin, rows in by_origin.items():
        errors = [1.96 * (max(row.precision * (1 - row.precision), 0) / row.judged) ** 0.5 for row in rows]
        axes.errorbar(
            [r.confidence for r in rows], [r.precision for r in rows], errors, marker="o", capsize=3, label=origin
        )
    axes.legend(loc="lower right")
    with atomic(path) as draft:
        figure.savefig(draft, dpi=120, metadata={"Title": _PLOT_MARK})
