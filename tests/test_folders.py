"""A graph folder is read, copied and rebuilt from itself, whichever release built it, and it leaks nothing."""

import shutil
import subprocess
import tarfile

import pytest
from graphs import by_oxigraph, unpacked, with_evidence
from msgspec.structs import replace

import colwordnet
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.records import Source

OWN = {"base_iri": "https://example.org/data/", "licence": "https://example.org/terms"}
SECRET = "Our merger is off, what with the heavy rain."


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def old_folder(lexicon_path, tmp_path):
    """Built by release 0.1.0 with `OWN`, definitions, a BabelNet link and corpus evidence. Never regenerate it."""
    with tarfile.open(lexicon_path.with_name("graph-1.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "graph"


@pytest.fixture
def mined(lexicon_path, tmp_path):
    return write_lexicon(with_evidence(read_lexicon(lexicon_path), (SECRET,)), tmp_path / "notes.cwn").path


def test_a_lexicon_of_format_one_opens_whole(lexicon_path, tmp_path):
    old = read_lexicon(lexicon_path)
    by_pattern = {edge.pattern: edge for edge in old.edges}
    assert len(old.edges) == 504 and all(edge.salience == edge.confidence for edge in old.edges)
    assert (by_pattern["fall in love"].construction, by_pattern["fall in love"].wording.preposition) == (
        "verb-noun",
        "in",
    )
    assert by_pattern["make a decision"].wording.determiner == "a"
    assert read_lexicon(write_lexicon(old, tmp_path / "new.cwn").path) == old


def test_a_folder_of_format_one_opens_whole_and_unchanged(old_folder):
    before, graph = files(old_folder), colwordnet.open(old_folder)
    heavy = graph.lookup("bn:00000001n", category="intense")[0]
    assert heavy.edge == OWN["base_iri"] + "edge/rain-11501381-n--intense--heavy-01190683-a"
    assert graph.sense(heavy.base_sense).definition.startswith("water falling")
    assert graph.evidence("rain")[heavy.edge][0].sentences == ("Heavy rain fell.", "We met in heavy rain.")
    assert graph.select("collocates")[0]["salience"] == 0.91
    assert files(old_folder) == before


def test_a_folder_of_format_one_is_rebuilt_as_what_it_is(old_folder):
    old = set(by_oxigraph(unpacked(old_folder / "colwordnet.nt.gz"), "nt"))
    colwordnet.build(out=old_folder, sentences=True)
    assert old <= set(by_oxigraph(unpacked(old_folder / "colwordnet.nt.gz"), "nt"))
    assert OWN["licence"] in (old_folder / "void.ttl").read_text() and not (old_folder / ".builds").exists()


@pytest.mark.parametrize("copy", ["cp -r graph/* sent/", "cp -rL graph/. sent", "mv graph/* sent/ && rm sent/store"])
def test_a_copy_answers_and_is_rebuilt_from_its_own_files(mined, tmp_path, copy):
    (verdicts := tmp_path / "verdicts.csv").write_text("base,collocate,category,verdict\nrain,hard,intense,reject\n")
    expected = colwordnet.open(colwordnet.build(mined, tmp_path / "graph", corrections=verdicts, **OWN).folder).lookup(
        "rain"
    )
    dump = (tmp_path / "graph/colwordnet.nt.gz").read_bytes()
    (tmp_path / "sent").mkdir()
    subprocess.run(copy, shell=True, cwd=tmp_path, check=True)
    shutil.rmtree(tmp_path / "graph")
    mined.unlink()
    verdicts.write_text("base,collocate,category,verdict\nrain,heavy,intense,reject\n")
    assert colwordnet.open(tmp_path / "sent").lookup("rain") == expected
    assert colwordnet.open(tmp_path / "sent").select("pair")
    colwordnet.build(out=tmp_path / "sent")
    assert (tmp_path / "sent/colwordnet.nt.gz").read_bytes() == dump
    assert OWN["licence"] in (tmp_path / "sent/void.ttl").read_text()


def test_dumps_alone_are_not_replaced_by_the_release(graph_folder, run, tmp_path):
    for name in ("void.ttl", "colwordnet.nt.gz"):
        shutil.copy(graph_folder / name, tmp_path)
    before = files(tmp_path)
    assert "naming the lexicons" in run("build", "--out", tmp_path, status=1).output
    assert files(tmp_path) == before


def test_whoever_may_write_the_folder_may_replace_its_builds(lexicon_path, tmp_path):
    tmp_path.chmod(0o2775)
    colwordnet.build(lexicon_path, tmp_path)
    assert [path.stat().st_mode & 0o070 for path in (tmp_path / "builds", tmp_path / "store")] == [0o070] * 2


def test_sentences_stay_local_unless_the_user_asks(mined, run, tmp_path):
    def published(folder):
        query = run("query", "SELECT ?text { [] frac:quotedText ?text }", "--graph", folder).stdout
        exports = (run("export", *source, "--origin", "seed").stdout for source in (["--graph", folder], [mined]))
        return [SECRET in text for text in (unpacked(folder / "colwordnet.ttl.gz").decode(), query, *exports)]

    assert "Left 1 sentences" in run("build", mined, "--out", tmp_path / "graph").stdout
    assert published(tmp_path / "graph") == [False] * 4
    assert SECRET in run("lookup", "rain", "--graph", tmp_path / "graph").stdout
    run("build", "--out", tmp_path / "graph", "--sentences")
    assert published(tmp_path / "graph") == [True, True, True, False]
    run("build", mined, "--out", tmp_path / "graph")
    assert published(tmp_path / "graph") == [False] * 4


@pytest.mark.parametrize(("terms", "claimed"), [("", False), ("internal use", False), ("CC-BY-4.0", True)])
def test_no_licence_is_claimed_for_a_corpus_with_other_terms(mined, tmp_path, terms, claimed):
    lexicon = read_lexicon(mined)
    activities = [
        replace(a, sources=(Source("notes", terms),)) if a.origin == "mined" else a for a in lexicon.activities
    ]
    colwordnet.build(write_lexicon(replace(lexicon, activities=activities), mined).path, tmp_path / "graph")
    assert ("dct:license" in (tmp_path / "graph/void.ttl").read_text()) == claimed
