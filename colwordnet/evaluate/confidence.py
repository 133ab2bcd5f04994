"""Compare both scores with judged edges: by level, by band, and as a plot."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.evaluate.classifier_report import check_picture_name
from colwordnet.files import PathLike
from colwordnet.graph.exporting import load_lexicon
from colwordnet.lexicon.categories import LEVELS, SALIENT, find_category
from colwordnet.lexicon.records import Edge, EdgeKey, Lexicon
from colwordnet.lexicon.sheets import read_table
from colwordnet.outputs import output

CONFIDENCE_BANDS = (0.6, 0.7, 0.8, 0.9)  # the bounds between them
SALIENCE_BANDS = (0.3, 0.5, 0.7, 0.85)
MIN_PLOTTED = 20  # judged edges in a band


class JudgedEdge(NamedTuple):
    """An edge as it was when it was drawn, and its verdicts."""

    origin: str
    seeded_base: bool
    confidence: float
    salience: float
    weight: float  # how many edges it stands for
    right: bool
    printed: bool | None  # None in a table that asks only whether it is right


class Precision(NamedTuple):
    origin: str  # or "any", or the predictions for seeded or unseeded bases
    level: str  # a level, with all above it, or a band
    edges: int
    judged: int
    confidence: float  # the mean that the lexicon claims
    precision: float
    salience: float
    printed: float | None


class Reliability(NamedTuple):
    levels: list[Precision]
    bands: list[Precision]  # of confidence
    salience_bands: list[Precision]


def evaluate_confidence(
    judged: PathLike, lexicons: Sequence[PathLike] = (), plot: PathLike | None = None
) -> Reliability:
    """Compare confidence and salience with a table of judged edges.

    A sample that `tools/labelling` drew has each edge's scores as they were then, so it counts the edges that were
    dropped for being judged wrong. Any other table, or any with `lexicons` named, is compared with the lexicon.
    """
    rows = [cells for _, cells in read_table(Path(judged), ("base_sense", "category", "collocate_sense", "verdict"))]
    if rows and "weight" in rows[0] and not lexicons:
        sample = [_as_drawn(cells) for cells in rows]
    else:
        sample = list(_in_lexicon(load_lexicon(lexicons), {edge_key(cells): cells for cells in rows}))
    if not sample:
        raise ColWordNetError("None of the judged edges is in the lexicon.")
    levels = {name: lambda each, floor=floor: each.confidence >= floor for name, floor in LEVELS.items()}
    result = Reliability(
        _precisions(sample, levels | {"salient": lambda each: each.salience >= SALIENT}, True),
        _precisions(sample, _bands(CONFIDENCE_BANDS, "confidence"), False),
        _precisions(sample, _bands(SALIENCE_BANDS, "salience"), False),
    )
    if plot:
        plot_calibration(result, Path(plot))
    return result


def edge_key(cells: Mapping[str, str]) -> EdgeKey:
    return cells["base_sense"], find_category(cells["category"]).name, cells["collocate_sense"]


def stratum(edge: Edge) -> tuple[str, int, int]:
    return edge.activity, bisect_right(CONFIDENCE_BANDS, edge.confidence), bisect_right(SALIENCE_BANDS, edge.salience)


def verdicts(cells: Mapping[str, str]) -> tuple[bool, bool | None]:
    """Whether the edge is right, and whether a dictionary would print it."""
    printed = cells["printed"].lower() == "yes" if "printed" in cells else None
    return cells["verdict"].lower() in ("accept", "yes"), printed


def _as_drawn(cells: Mapping[str, str]) -> JudgedEdge:
    try:
        confidence, salience, weight = (float(cells[name]) for name in ("confidence", "salience", "weight"))
        return JudgedEdge(
            cells["origin"], cells["seeded_base"] == "yes", confidence, salience, weight, *verdicts(cells)
        )
    except (KeyError, ValueError) as error:
        raise ColWordNetError(f"A table with weights must have each edge's origin and scores: {error}") from error


def _in_lexicon(lexicon: Lexicon, rows: Mapping[EdgeKey, Mapping[str, str]]) -> Iterator[JudgedEdge]:
    """A judged edge stands for its share of its stratum, so strata may be sampled unevenly."""
    origin_of = {activity.name: activity.origin for activity in lexicon.activities}
    seeded = {edge.base for edge in lexicon.edges if origin_of[edge.activity] == "seed"}
    judged = [edge for edge in lexicon.edges if edge.key in rows]
    sizes, sampled = Counter(map(stratum, lexicon.edges)), Counter(map(stratum, judged))
    for edge in judged:
        scores = edge.confidence, edge.salience, sizes[stratum(edge)] / sampled[stratum(edge)]
        yield JudgedEdge(origin_of[edge.activity], edge.base in seeded, *scores, *verdicts(rows[edge.key]))


def _bands(bounds: Sequence[float], score: str) -> dict[str, Callable[..., bool]]:
    ends = (0, *bounds, 1)
    return {
        f"{ends[band]}-{ends[band + 1]}": lambda each, band=band: bisect_right(bounds, getattr(each, score)) == band
        for band in range(len(bounds) + 1)
    }


def _precisions(sample: list[JudgedEdge], levels: Mapping[str, Callable[..., bool]], totals: bool) -> list[Precision]:
    groups: dict[str, list[JudgedEdge]] = defaultdict(list, {"any": sample} if totals else {})
    for each in sorted(sample, key=lambda each: each.origin, reverse=True):
        groups[each.origin].append(each)
        if totals and each.origin == "predicted":
            groups[f"predicted, {'seeded' if each.seeded_base else 'unseeded'} base"].append(each)
    chosen = (
        (origin, name, list(filter(test, group))) for origin, group in groups.items() for name, test in levels.items()
    )
    return [_precision(origin, name, group) for origin, name, group in chosen if group]


def _precision(origin: str, level: str, group: list[JudgedEdge]) -> Precision:
    total = sum(each.weight for each in group)

    def mean(field: str) -> float:
        return sum(each.weight * getattr(each, field) for each in group) / total

    printed = None if group[0].printed is None else mean("printed")
    return Precision(
        origin, level, round(total), len(group), mean("confidence"), mean("right"), mean("salience"), printed
    )


def plot_calibration(result: Reliability, path: Path) -> None:
    with needs_extra("text"):
        from matplotlib.figure import Figure

    check_picture_name(path)
    figure = Figure((9, 4.5), layout="constrained")
    panels = (
        ("confidence", "precision", result.bands, "right"),
        ("salience", "printed", result.salience_bands, "printable"),
    )
    for axes, (score, share, bands, verdict) in zip(figure.subplots(1, 2), panels, strict=True):
        axes.set(xlabel=score.capitalize(), ylabel=f"Share judged {verdict}", xlim=(0, 1), ylim=(0, 1))
        axes.axline((0, 0), slope=1, color="grey", linestyle=":", label="perfect calibration")
        for origin in dict.fromkeys(band.origin for band in bands):
            rows = [
                b for b in bands if b.origin == origin and b.judged >= MIN_PLOTTED and getattr(b, share) is not None
            ]
            shares = [getattr(row, share) for row in rows]
            errors = [1.96 * (max(p * (1 - p), 0) / row.judged) ** 0.5 for p, row in zip(shares, rows, strict=True)]
            axes.errorbar([getattr(row, score) for row in rows], shares, errors, marker="o", capsize=3, label=origin)
        axes.legend(loc="lower right")
    with output(path) as draft:
        figure.savefig(draft, dpi=110)
