"""Corpus evidence goes through OntoLex-FrAC and comes back the same."""

import pytest
from msgspec.structs import replace

import colwordnet
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.records import Activity, Evidence, Source
from colwordnet.store.records import CorpusEvidence

SENTENCES = tuple(f'Day {n}: "heavy rain" fell.' for n in range(11, 0, -1))


@pytest.fixture(scope="module")
def mined(lexicon_path, tmp_path_factory):
    lexicon, folder = read_lexicon(lexicon_path), tmp_path_factory.mktemp("mined")
    key = next(edge.key for edge in lexicon.edges if edge.pattern == "heavy rain")
    runs = [
        Activity("mine-a", "mined", "Mined", sources=(Source("Weather & news"), Source("A parser"))),
        Activity("mine-b", "mined", "Mined with no source"),
    ]
    evidence = [Evidence(key, "mine-b", 1, 3, -0.5, 0, ()), Evidence(key, "mine-a", 12, 9.5, 0.00001, 80.25, SENTENCES)]
    write_lexicon(replace(lexicon, activities=lexicon.activities + runs, evidence=evidence), folder / "mined.cwn")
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
