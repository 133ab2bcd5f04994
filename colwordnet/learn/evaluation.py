"""Measure edges against gold collocations and gold senses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from colwordnet.lexicon.categories import CATEGORIES, CORE
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.lexicon.table import Pair, Problem, read_pairs, refuse
from colwordnet.progress import log
from colwordnet.senses.seeds import checked
from colwordnet.sources.wordnet import load_wordnet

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


def read_gold(path: Path) -> list[Pair]:
    """A pair that WordNet lacks stays in, and counts as missed."""
    pairs, problems = read_pairs(path)
    refuse(path, problems)
    known, unknown = checked(load_wordnet(), (pair for pair in pairs if pair.accepted))
    if not known:
        refuse(path, unknown or [Problem(pairs[0].line, "every row is rejected")])
    for problem in unknown:
        log.info("%s, %s", path, problem)
    missed = {problem.line for problem in unknown}
    return known + [pair for pair in pairs if pair.line in missed]


def word_lists(edges: Iterable[Edge]) -> Lists:
    lists: Lists = defaultdict(dict)
    for edge in sorted(edges, key=lambda edge: (-edge.confidence, lemma_of(edge.collocate), edge.key)):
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


def score_senses(lists: Lists, gold: Sequence[Pair]) -> SenseScore | None:
    """Of the gold pairs with senses that the edges hold, the share whose best edge has those senses."""
    wanted = defaultdict(set)
    for pair in gold:
        if pair.base_sense and pair.collocate_sense:
            wanted[pair.base, pair.category, pair.collocate].add((pair.base_sense, pair.collocate_sense))
    rows = [
        ((edge.base, edge.collocate) in right, edge.base in dict(right), edge.collocate in {each for _, each in right})
        for (base, category, collocate), right in wanted.items()
        if (edge := lists[base, category].get(collocate))
    ]
    return SenseScore(len(wanted), len(rows) / len(wanted), *map(fmean, zip(*rows, strict=True))) if rows else None
