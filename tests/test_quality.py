"""The measures themselves, and what the release promises."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import colwordnet
from colwordnet.files import RELEASE
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import Activity, Edge, Lexicon, lemma_of
from colwordnet.lexicon.table import Pair

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def release():
    return read_lexicon(RELEASE)


def test_the_release_has_its_promised_size(release):
    assert RELEASE.stat().st_size <= 10_000_000
    counts = [sum(edge.confidence >= floor for edge in release.edges) for floor in (0, 0.5, 0.8)]
    assert all(count >= wanted for count, wanted in zip(counts, (100_000, 50_000, 20_000), strict=True))
    assert len({edge.base for edge in release.edges}) >= 8000
    assert {edge.category for edge in release.edges} == set(CATEGORIES)


def test_no_pair_of_senses_is_in_opposite_categories(release):
    keys = {edge.key for edge in release.edges}
    assert not [key for key in keys if (key[0], CATEGORIES[key[1]].opposite, key[2]) in keys]


def test_a_spoon_has_no_intensifier(release):
    found = {lemma_of(edge.base) for edge in release.edges if edge.category == "intense"}
    assert "rain" in found
    assert not found & {"spoon", "sofa", "pencil"}


def test_nothing_is_predicted_of_people(release):
    people = Counter(edge.activity for edge in release.edges if "%1:18:" in edge.base)
    assert set(people) == {"seeds"}


@pytest.mark.models
def test_a_list_starts_with_its_first_seed_and_ends_with_its_predictions(release):
    from colwordnet.learn.evaluation import word_lists
    from colwordnet.senses.seeds import shipped_seeds

    lists, first = word_lists(release.edges), {}
    for seed in shipped_seeds():
        if seed.accepted and seed.collocate_sense != "none":
            first.setdefault((seed.base, seed.category), seed.collocate)
    assert len(first) > 10_000
    assert {key: next(iter(lists[key])) for key in first} == first
    origins = ([edge.activity for edge in edges.values()] for edges in lists.values())
    assert all(each == sorted(each, reverse=True) for each in origins)  # "seeds", then "ranker"


@pytest.mark.models
def test_ranking_measures():
    from colwordnet.learn.evaluation import score_rankings, word_lists

    edges = [Edge("rain%1", "intense", f"{word}%3", 1 - i / 10, "", "x") for i, word in enumerate("abcd")]
    gold = [Pair(1, "rain", "b", "intense"), Pair(2, "rain", "d", "intense"), Pair(3, "fog", "a", "intense")]
    assert score_rankings(word_lists(edges), gold)[0] == ("intense", 2, 0, 0.2, 0.25, 0.25)


@pytest.mark.models
def test_precision_weighs_each_stratum_by_its_size():
    from colwordnet.learn.reliability import precisions

    edges = [Edge(str(i), "weak", "c", 0.99 if i < 9 else 0.85, "", "x") for i in range(10)]
    levels, _ = precisions(
        Lexicon([Activity("x", "seed", "")], [], [], edges), {edges[0].key: True, edges[9].key: False}
    )
    assert levels[0].precision == pytest.approx(0.9)


@pytest.mark.models
def test_the_fresh_sample_meets_the_precision_targets(tmp_path):
    report = colwordnet.evaluate_confidence(ROOT / "evaluation/fresh-sample.tsv", plot=tmp_path / "plot.png")
    precision = {row.level: row.precision for row in report.levels if row.origin == "any"}
    assert precision["high"] >= 0.85
    assert precision["medium"] >= 0.70
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_the_published_dump_meets_the_retrieval_targets(shared):
    command = [sys.executable, "-B", shared / "tools/score_graph.py", ROOT / "output/colwordnet-high.ttl.gz"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["retrieval"]["core"]["mrr@10"] >= 0.58
    assert report["retrieval"]["extended"]["mrr@10"] >= 0.40
    assert report["senses"]["both"] >= 0.45
