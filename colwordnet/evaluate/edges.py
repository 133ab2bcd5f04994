"""Measure edges against gold collocations and gold senses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, uncollected
from colwordnet.learn.command import METHODS, new_task
from colwordnet.learn.task import Bases
from colwordnet.lexicon.categories import CATEGORIES, CORE
from colwordnet.lexicon.file import check_writable, write_lexicon
from colwordnet.lexicon.identifiers import names_sense
from colwordnet.lexicon.records import Edge, Lexicon, lemma_of
from colwordnet.lexicon.table import Pair, read_pairs, refuse

DEPTH = 10
Lists = dict[tuple[str, str], dict[str, Edge]]  # base and category to collocates, best first


class RankingScore(NamedTuple):
    group: str  # a category, "core" or "further"
    bases: int
    p_at_1: float
    p_at_5: float
    mrr: float
    map: float


class SenseScore(NamedTuple):
    pairs: int
    covered: float
    both: float
    base: float
    collocate: float


class MethodScores(NamedTuple):
    method: str
    rankings: list[RankingScore]
    senses: SenseScore | None


def evaluate_edges(
    gold: PathLike,
    *,
    senses: PathLike | None = None,
    methods: Sequence[str] = tuple(METHODS),
    seeds: PathLike | None = None,
    out: PathLike | None = None,
    sense_vectors: PathLike | None = None,
    shared_vectors: PathLike | None = None,
    babelnet: PathLike | None = None,
) -> list[MethodScores]:
    """Train each method on the seeds without the gold bases, and score it on them. `out` gets the first's edges.

    The ranker keeps and drops its predictions as it does for a release.
    """
    if out:
        check_writable(Path(out))
    pairs = read_gold(Path(gold))
    with_senses = read_gold(Path(senses)) if senses else pairs
    bases = frozenset(pair.base for pair in (*pairs, *with_senses))
    scores: list[MethodScores] = []
    for method in methods:
        with uncollected():
            task = new_task(method, "en", seeds, sense_vectors, shared_vectors, babelnet)
            lexicon = METHODS[method](replace(task, seeds=task.seeds.without(bases), bases=Bases(bases), held_out=True))
        if out and not scores:
            write_lexicon(lexicon, Path(out))
        lists = word_lists(lexicon.edges)
        scores.append(MethodScores(method, score_rankings(lists, pairs), score_senses(lexicon, lists, with_senses)))
    return scores


def read_gold(path: Path) -> list[Pair]:
    pairs, problems = read_pairs(path)
    refuse(path, problems)
    if not any(pair.accepted for pair in pairs):
        raise ColWordNetError(f"Every row of {path} is rejected.")
    return [pair for pair in pairs if pair.accepted]


def word_lists(edges: Iterable[Edge]) -> Lists:
    lists: Lists = defaultdict(dict)
    for edge in sorted(edges, key=lambda edge: (-edge.salience, lemma_of(edge.collocate), edge.key)):
        lists[lemma_of(edge.base), edge.category].setdefault(lemma_of(edge.collocate), edge)
    return lists


def score_rankings(lists: Lists, gold: Sequence[Pair]) -> list[RankingScore]:
    """Over the first ten collocates of each gold base and category. A base with none scores 0."""
    wanted = defaultdict(set)
    for pair in gold:
        wanted[pair.base, pair.category].add(pair.collocate)
    groups: dict[str, list[tuple[float, ...]]] = {name: [] for name in (*CATEGORIES, "core", "further")}
    for (base, category), right in wanted.items():
        ranks = [rank for rank, word in enumerate(list(lists[base, category])[:DEPTH], 1) if word in right]
        precision = sum(hits / rank for hits, rank in enumerate(ranks, 1)) / min(len(right), DEPTH)
        scores = 1 in ranks, sum(rank <= 5 for rank in ranks) / 5, 1 / ranks[0] if ranks else 0, precision
        for group in (category, "core" if category in CORE else "further"):
            groups[group].append(scores)
    return [
        RankingScore(name, len(rows), *map(fmean, zip(*rows, strict=True))) for name, rows in groups.items() if rows
    ]


def score_senses(lexicon: Lexicon, lists: Lists, gold: Sequence[Pair]) -> SenseScore | None:
    """Of the gold pairs with senses that the edges hold, the share whose best edge has those senses."""
    senses, concepts = {each.id: each for each in lexicon.senses}, {each.id: each for each in lexicon.concepts}

    def is_named(cell: str, sense_id: str) -> bool:
        return names_sense(cell, senses[sense_id], concepts[senses[sense_id].concept])

    wanted = defaultdict(list)
    for pair in gold:
        if pair.base_sense and pair.collocate_sense:
            wanted[pair.base, pair.category, pair.collocate].append(pair)
    rows = []
    for (base, category, collocate), right in wanted.items():
        if edge := lists[base, category].get(collocate):
            hits = [
                (is_named(row.base_sense, edge.base), is_named(row.collocate_sense, edge.collocate)) for row in right
            ]
            rows.append((any(map(all, hits)), *map(any, zip(*hits, strict=True))))
    return SenseScore(len(wanted), len(rows) / len(wanted), *map(fmean, zip(*rows, strict=True))) if rows else None
