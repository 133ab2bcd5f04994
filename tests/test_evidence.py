"""Corpus evidence goes through OntoLex-FrAC and comes back the same."""

import json

import pytest
from graphs import SENTENCES, with_evidence

import colwordnet
from colwordnet.dictionary.records import CorpusEvidence
from colwordnet.lexicon.file import read_lexicon, write_lexicon


@pytest.fixture(scope="module")
def mined(lexicon_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mined")
    write_lexicon(with_evidence(read_lexicon(lexicon_path)), folder / "mined.cwn")
    return colwordnet.build(folder / "mined.cwn", folder).folder


def test_evidence_comes_back(mined, graph):
    opened = colwordnet.open(mined)
    edge = next(edge.edge for edge in opened.lookup("rain") if edge.pattern == "heavy rain")
    expected = [
        CorpusEvidence("Weather & news", 12, 9.5, 0.00001, 80.25, SENTENCES),
        CorpusEvidence("mine-b", 1, 3, -0.5, 0, ()),
    ]
    assert opened.evidence("Rains") == opened.evidence("heavy", reverse=True) == {edge: expected}
    assert opened.evidence("wind") == graph.evidence("rain") == {}


def test_lookup_shows_evidence(mined, run):
    text = run("lookup", "rain", "--graph", mined).stdout
    assert "heavy rain: 12 times in Weather & news, logDice 9.5" in text
    assert SENTENCES[0] in text
    rows = json.loads(run("lookup", "rain", "--graph", mined, "--format", "json").stdout)
    assert [(row["collocate"], seen["frequency"]) for row in rows for seen in row["evidence"]] == [
        ("heavy", 12),
        ("heavy", 1),
    ]
