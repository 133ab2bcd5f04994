import pytest
from colwordnet.api.lexicons import load_lexicons, save

import colwordnet

HEADER = "base,collocate,category,verdict\n"


def scores(folder, category):
    found = colwordnet.open(folder).lookup("rain", category=category, min_confidence="all")
    return {edge.collocate: edge.confidence for edge in found}


@pytest.fixture
def verdicts(tmp_path):
    (path := tmp_path / "verdicts.csv").write_text(
        HEADER + "rain,heavy,Magn,reject\nrain,pouring,intense,accept\nrain,*,weak,no\n"
    )
    return path


def test_a_folder_keeps_its_corrections_through_later_builds(run, lexicon_path, verdicts, tmp_path):
    for options in (["--corrections", verdicts], []):
        run("build", lexicon_path, "--out", tmp_path / "graph", *options)
        intense = scores(tmp_path / "graph", "intense")
        assert "heavy" not in intense
        assert (intense["pouring"], intense["torrential"]) == (1, 0.82)
        assert scores(tmp_path / "graph", "weak") == {}


def test_standing_corrections_apply_unasked(lexicon_path, verdicts, tmp_path, monkeypatch):
    monkeypatch.setenv("COLWORDNET_CORRECTIONS", str(verdicts))
    assert "heavy" not in scores(colwordnet.build(lexicon_path, tmp_path / "graph").folder, "intense")


def test_a_lexicon_built_beside_does_not_bring_a_rejected_edge_back(lexicon_path, verdicts, tmp_path):
    mine = save(load_lexicons(lexicon_path, verdicts), tmp_path / "mine.cwn").path
    assert "heavy" not in scores(colwordnet.build([mine, lexicon_path], tmp_path / "graph").folder, "intense")


def test_a_row_may_name_one_sense(lexicon_path, tmp_path):
    (tmp_path / "one.csv").write_text("base,base_sense,collocate,category,verdict\npromise,2,*,intense,reject\n")
    before, after = (
        {edge.base for edge in load_lexicons(lexicon_path, file).edges if edge.category == "intense"}
        for file in (None, tmp_path / "one.csv")
    )
    assert before - after == {"promise%1:09:00::"}


def test_a_bad_verdict_stops_the_build(run, lexicon_path, tmp_path):
    (tmp_path / "bad.csv").write_text(HEADER + "rain,heavy,intense,maybe\n")
    result = run("build", lexicon_path, "--out", tmp_path / "graph", "--corrections", tmp_path / "bad.csv", status=1)
    assert "line 2: the verdict must be accept or reject" in result.output
    assert not (tmp_path / "graph").exists()


@pytest.mark.models
def test_an_accepted_edge_that_no_lexicon_has_is_added(lexicon_path, tmp_path):
    (tmp_path / "new.csv").write_text(HEADER + "rain,relentless,intense,accept\n")
    built = colwordnet.build(lexicon_path, tmp_path / "graph", corrections=tmp_path / "new.csv")
    assert scores(built.folder, "intense")["relentless"] == 1


def test_two_stars_reject_all_of_a_noun(lexicon_path, tmp_path):
    (tmp_path / "verdicts.csv").write_text(HEADER + "rain,*,*,reject\n")
    before, after = (load_lexicons(lexicon_path, each).edges for each in (None, tmp_path / "verdicts.csv"))
    assert after == [edge for edge in before if not edge.base.startswith("rain%")] != before
