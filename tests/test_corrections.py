import pytest

import colwordnet
from colwordnet.graph.exporting import load_lexicon
from colwordnet.lexicon.file import write_lexicon

HEADER = "base,collocate,category,verdict\n"


def scores(folder, category):
    found = colwordnet.open(folder).lookup("rain", category=category, min_confidence="all")
    return {edge.collocate: edge.confidence for edge in found}


def table(path, rows, header=HEADER):
    path.write_text(header + rows)
    return path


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
    mine = write_lexicon(load_lexicon(lexicon_path, corrections=verdicts), tmp_path / "mine.cwn").path
    assert "heavy" not in scores(colwordnet.build([mine, lexicon_path], tmp_path / "graph").folder, "intense")


def test_a_row_may_name_one_sense(lexicon_path, tmp_path):
    (tmp_path / "one.csv").write_text("base,base_sense,collocate,category,verdict\npromise,2,*,intense,reject\n")
    before, after = (
        {edge.base for edge in load_lexicon(lexicon_path, corrections=file).edges if edge.category == "intense"}
        for file in (None, tmp_path / "one.csv")
    )
    assert before - after == {"promise%1:09:00::"}


@pytest.mark.parametrize(("construction", "left"), [("", "rain hard"), ("adverb-verb", "hard rain")])
def test_a_rejection_is_of_one_construction(tmp_path, construction, left):
    header = "base,collocate,category,construction\n"
    both = table(tmp_path / "both.csv", "rain,hard,intense,adjective-noun\nrain,hard,intense,adverb-verb\n", header)
    rejection = table(tmp_path / "no.csv", f"reject,rain,hard,intense,{construction}\n", "verdict," + header)
    lexicon = load_lexicon(colwordnet.import_list(both, tmp_path / "both.cwn").path, corrections=rejection)
    assert [edge.pattern for edge in lexicon.edges] == [left]


def test_a_bad_verdict_stops_the_build(run, lexicon_path, tmp_path):
    (tmp_path / "bad.csv").write_text(HEADER + "rain,heavy,intense,maybe\n")
    result = run("build", lexicon_path, "--out", tmp_path / "graph", "--corrections", tmp_path / "bad.csv", status=1)
    assert "line 2: the verdict must be accept or reject" in result.output
    assert not (tmp_path / "graph").exists()


def test_an_accepted_edge_that_no_lexicon_has_is_added(lexicon_path, tmp_path):
    (tmp_path / "new.csv").write_text(HEADER + "rain,relentless,intense,accept\n")
    built = colwordnet.build(lexicon_path, tmp_path / "graph", corrections=tmp_path / "new.csv")
    assert scores(built.folder, "intense")["relentless"] == 1


def test_two_stars_reject_all_of_a_noun(lexicon_path, tmp_path):
    (tmp_path / "verdicts.csv").write_text(HEADER + "rain,*,*,reject\n")
    before, after = (load_lexicon(lexicon_path, corrections=each).edges for each in (None, tmp_path / "verdicts.csv"))
    assert after == [edge for edge in before if not edge.base.startswith("rain%")] != before


def test_a_second_file_adds_to_the_first_until_one_is_dropped(run, lexicon_path, tmp_path):
    first, second = (table(tmp_path / f"{word}.csv", f"rain,{word},intense,reject\n") for word in ("heavy", "hard"))
    run("build", lexicon_path, "--out", tmp_path / "graph", "--corrections", first)
    run("build", "--out", tmp_path / "graph", "--corrections", second)
    assert not {"heavy", "hard"} & scores(tmp_path / "graph", "intense").keys()
    assert "The corrections in hard.csv were applied" in (tmp_path / "graph/void.ttl").read_text()
    run("build", "--out", tmp_path / "graph", "--drop-corrections", "heavy.csv")
    assert {"heavy", "hard"} & scores(tmp_path / "graph", "intense").keys() == {"heavy"}


def test_a_later_accept_undoes_an_earlier_reject(lexicon_path, verdicts, tmp_path):
    later = table(tmp_path / "later.csv", "rain,heavy,intense,accept\n")
    assert (
        scores(colwordnet.build(lexicon_path, tmp_path, corrections=[verdicts, later]).folder, "intense")["heavy"] == 1
    )


def test_a_blank_verdict_changes_nothing_and_a_confidence_is_kept(lexicon_path, tmp_path):
    rows, header = (
        "rain,heavy,intense,accept,0.3\nrain,hard,intense,,\nrain,driving,intense\n",
        HEADER[:-1] + ",confidence\n",
    )
    built = colwordnet.build(lexicon_path, tmp_path, corrections=table(tmp_path / "some.csv", rows, header))
    assert scores(built.folder, "intense").items() >= {"heavy": 0.3, "hard": 0.64, "driving": 0.73}.items()


def test_accepting_under_another_category_moves_the_pair(lexicon_path, tmp_path):
    colwordnet.build(lexicon_path, tmp_path, corrections=table(tmp_path / "move.csv", "rain,driving,bad,accept\n"))
    assert "driving" not in scores(tmp_path, "intense") and scores(tmp_path, "bad")["driving"] == 1


def test_rows_that_match_nothing_are_reported_with_near_ones(run, lexicon_path, tmp_path):
    rows = "Rains,hard,intense,reject\nrain,heavy,bad,reject\nrain,drivng,intense,reject\n"
    result = run("build", lexicon_path, "--out", tmp_path, "--corrections", table(tmp_path / "c.csv", rows), status=1)
    assert "line 3: there is no such edge; near it: heavy rain (intense)" in result.stderr
    assert "line 4: there is no such edge; near it: driving rain (intense)" in result.stderr
    assert "hard" not in scores(tmp_path, "intense")


def test_a_table_in_the_configuration_folder_is_obeyed_as_it_changes(graph_folder, run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "colwordnet").mkdir()
    graph, standing = colwordnet.open(graph_folder), table(tmp_path / "colwordnet/corrections.csv", "")
    assert graph.lookup("rain", category="intense")[0].collocate == "heavy"
    table(standing, "rain,heavy,intense,reject\n")
    assert graph.lookup("rain", category="intense")[0].collocate == "torrential"
    assert graph.select("pair") == []
    assert "heavy rain," not in run("export", "--graph", graph_folder, "--format", "csv").stdout
    assert "heavy" not in {edge.collocate for edge in colwordnet.open().lookup("rain")}
