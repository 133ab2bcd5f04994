"""The measures themselves, and what the release promises."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import colwordnet
from colwordnet.files import DATA, release_file, sha256_of
from colwordnet.languages import language_codes
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import Edge, Wording, lemma_of
from colwordnet.lexicon.table import Pair
from colwordnet.model.seeds import Seeds, seeds_source

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def releases():
    return {language: read_lexicon(release_file(language)) for language in language_codes()}


@pytest.fixture(scope="module")
def release(releases):
    return releases["en"]


def test_the_release_has_its_promised_size(releases):
    assert sum(release_file(language).stat().st_size for language in releases) <= 15_000_000
    assert (
        sum(edge.salience >= 0.5 for edge in releases["en"].edges) >= 120_000 and len(releases["en"].edges) <= 450_000
    )
    assert len(releases["en"].mistakes) >= 5000
    for lexicon in releases.values():
        assert sum(edge.confidence >= 0.5 for edge in lexicon.edges) >= 45_000
        assert {edge.category for edge in lexicon.edges} == set(CATEGORIES)
        assert {edge.construction for edge in lexicon.edges} == set(CONSTRUCTIONS)


@pytest.mark.parametrize("language", language_codes())
def test_the_release_was_learned_from_the_shipped_seeds_and_models(releases, language):
    sources = {source for activity in releases[language].activities for source in activity.sources}
    assert seeds_source(language) in sources
    assert {sha256_of(DATA / language / name) for name in ("ranker.npz", "weights.json")} <= {s.sha256 for s in sources}
    assert {edge.key for edge in releases[language].edges}.isdisjoint(Seeds.read(language).misjudged)


def test_every_sense_of_an_english_word_with_several_has_a_signpost(release):
    bases, words = {edge.base for edge in release.edges}, {}
    for sense in (sense for sense in release.senses if sense.id in bases):
        words.setdefault((sense.lemma, sense.pos), []).append(sense.signpost)
    assert [word for word, signposts in words.items() if len(signposts) > 1 and not all(signposts)] == []


def test_everyday_collocations_of_every_kind_are_there():
    graph = colwordnet.open()
    expected = {
        "decision": "difficult decision",
        "bed": "make the bed",
        "headache": "splitting headache",
        "refuse": "flatly refuse",
        "advice": "a piece of advice",
        "asleep": "fall asleep",
        "traffic": "traffic jam",
        "train": "travel by train",
    }
    assert [
        pattern for word, pattern in expected.items() if pattern not in {e.pattern for e in graph.lookup(word)}
    ] == []
    assert len(graph.lookup("child")) > 30
    assert "interest in" in {pattern for entry in graph.entry("interest") for pattern in entry.sense.prepositions}


def test_no_pair_of_senses_is_in_opposite_categories(release):
    """Unless the preposition differs, as in "get into bed" and "get out of bed"."""
    keys = {(*edge.key, edge.wording.preposition) for edge in release.edges}
    assert not [key for key in keys if (key[0], CATEGORIES[key[1]].opposite, *key[2:]) in keys]


def test_a_spoon_has_no_intensifier(release):
    found = {lemma_of(edge.base) for edge in release.edges if edge.category == "intense"}
    assert "rain" in found
    assert not found & {"spoon", "sofa", "pencil"}


def test_nothing_is_predicted_of_people(release):
    assert {edge.activity for edge in release.edges if "%1:18:" in edge.base} == {"seeds"}


@pytest.mark.models
def test_ranking_measures():
    from colwordnet.evaluate.edges import score_rankings, word_lists

    edges = [
        Edge("rain%1", "intense", f"{word}%3", "adjective-noun", place / 10, 1 - place / 10, Wording(), "", "x")
        for place, word in enumerate("abcd")
    ]
    gold = [Pair(1, "rain", "b", "intense"), Pair(2, "rain", "d", "intense"), Pair(3, "fog", "a", "intense")]
    assert score_rankings(word_lists(edges), gold)[0] == ("intense", 2, 0, 0.2, 0.25, 0.25)


def test_precision_weighs_each_judged_edge_by_its_stratum(tmp_path):
    (tmp_path / "judged.csv").write_text(
        "base_sense,category,collocate_sense,origin,seeded_base,confidence,salience,weight,verdict,printed\n"
        "a,weak,b,seed,yes,0.9,0.7,9,accept,no\nc,weak,d,seed,yes,0.9,0.7,1,reject,no\n"
    )
    high = colwordnet.evaluate_confidence(tmp_path / "judged.csv").levels[0]
    assert high[:4] == ("any", "high", 10, 2) and high[4:] == pytest.approx((0.9, 0.9, 0.7, 0))


@pytest.mark.parametrize("language", language_codes())
def test_the_fresh_sample_bears_out_the_high_level(language):
    report = colwordnet.evaluate_confidence(ROOT / f"evaluation/fresh-{language}.tsv")
    assert next(row.precision for row in report.levels if row[:2] == ("any", "high")) >= 0.85


@pytest.mark.models
def test_the_calibration_plot(tmp_path):
    colwordnet.evaluate_confidence(ROOT / "evaluation/fresh-en.tsv", plot=tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.models
def test_examples_are_real_sentences_and_are_published(lexicon_path, tmp_path):
    graph = colwordnet.open(colwordnet.build(lexicon_path, tmp_path, examples=True).folder)
    (seen,) = graph.evidence("rain")[graph.lookup("rain", category="intense")[0].edge]
    assert "heavy rain" in seen.sentences[0].lower() and seen.frequency >= 1
    assert {"text": seen.sentences[0]} in graph.select("SELECT ?text { [] frac:quotedText ?text }")


@pytest.mark.slow
def test_the_published_dump_keeps_its_retrieval_scores(shared):
    command = [sys.executable, "-B", shared / "tools/score_graph.py", ROOT / "output/colwordnet-high.ttl.gz"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["retrieval"]["core"]["mrr@10"] >= 0.58
    assert report["retrieval"]["extended"]["mrr@10"] >= 0.40
    assert report["senses"]["both"] >= 0.45
