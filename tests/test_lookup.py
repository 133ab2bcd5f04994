"""Looking a word up, in Python and at the command line."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
from graphs import synset
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

import colwordnet
from colwordnet import ColWordNetError, UnknownWordError
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.rdf.iris import CWN


@pytest.fixture(scope="module")
def lexicon(lexicon_path):
    return read_lexicon(lexicon_path)


def test_every_edge_comes_back_in_both_directions(graph, lexicon):
    expected = sorted((edge.key, edge.confidence, edge.pattern) for edge in lexicon.edges)
    for reverse in (False, True):
        words = {sense.lemma for sense in lexicon.senses if (sense.pos != "n") == reverse}
        found = {edge for word in words for edge in graph.lookup(word, reverse=reverse, min_confidence="all")}
        assert (
            sorted(((e.base_sense, e.category, e.collocate_sense), e.confidence, e.pattern) for e in found) == expected
        )


@pytest.mark.parametrize(("name", "word"), [("collocates", "love"), ("collocates", "point of view"), ("bases", "take")])
def test_lookup_gives_the_rows_of_the_template(graph, name, word):
    rows = [
        row | {term: row[term].removeprefix(CWN) for term in ("category", "construction")} | {"language": "en"}
        for row in graph.select(name, word=word)
    ]
    assert [edge._asdict() for edge in graph.lookup(word, reverse=name == "bases")] == rows != []


def test_every_way_to_name_a_word(graph, lexicon):
    own, rain = graph.lookup("rain"), synset(lexicon, "rain.n.01")
    later = rain.wn31, f"oewn-{rain.wn31}", f"wn31:{rain.wn31}", f"omw-en-{rain.id}"
    for name in ("Rains", " RAIN ", "the rain", "ráin", "rain%1:19:00::"):
        assert graph.lookup(name) == own
    for name in ("rain.n.01", "rainfall.n.01", rain.id, "wn:11501381n", f"wn30:{rain.id}", f"i{rain.ili}", *later):
        assert set(graph.lookup(name)) == {*own, *graph.lookup("rainfall")}
    assert graph.lookup("Points_of_View") == graph.lookup("point of view")
    assert graph.lookup("a point-of-view") == graph.lookup("point of view")
    assert graph.lookup("to take", reverse=True) == graph.lookup("take", reverse=True)
    assert graph.lookup("took", reverse=True) == graph.lookup("take", reverse=True)
    assert graph.lookup("01726235-a", reverse=True) == graph.lookup("01726235-s", reverse=True) != []


def test_a_lemma_in_mixed_case_and_one_with_two_roles(lexicon, tmp_path, run):
    renamed = {"rain": "McRain", "heavy": "wind"}
    senses = [replace(sense, lemma=renamed.get(sense.lemma, sense.lemma)) for sense in lexicon.senses]
    words = [replace(word, lemma=renamed.get(word.lemma, word.lemma)) for word in lexicon.words]
    write_lexicon(replace(lexicon, senses=senses, words=words), tmp_path / "case.cwn")
    opened = colwordnet.open(colwordnet.build(tmp_path / "case.cwn", tmp_path).folder)
    assert {edge.base for edge in opened.lookup("mcrain")} == {"McRain"}
    assert "also a collocate" in run("lookup", "wind", "--graph", tmp_path).stdout


def test_filters(graph):
    everything = graph.lookup("love", min_confidence="all")
    assert graph.lookup("love") == [edge for edge in everything if edge.confidence >= 0.5]
    assert graph.lookup("love", min_confidence=0.82) == [edge for edge in everything if edge.confidence >= 0.82]
    assert graph.lookup("love", category="MAGN", min_confidence=0) == [e for e in everything if e.category == "intense"]
    assert (
        everything == sorted(everything, key=lambda edge: -edge.salience) != graph.lookup("love", min_confidence="high")
    )


def test_an_unknown_word_gets_help(graph, graph_folder, run):
    with pytest.raises(UnknownWordError) as caught:
        graph.lookup("rian")
    assert caught.value.suggestions == ["rain"]
    assert graph.suggest("decissions") == ["decision"]
    with pytest.raises(UnknownWordError, match="only as a collocate"):
        graph.lookup("heavy")
    assert "Did you mean decision?" in run("lookup", "desicion", "--graph", graph_folder, status=1).output
    assert "--babelnet" in run("lookup", "bn:00000001n", "--graph", graph_folder, status=1).output


@given(st.text(max_size=250))
@example("\udcff")
@example("i٣")
@example("rain.n.٣")
@example("%>")
def test_any_text_is_found_or_refused(graph, text):
    try:
        assert graph.lookup(text, min_confidence="all")
    except ColWordNetError as error:
        assert "known" in str(error) or "at most" in str(error)


def test_the_text_reads_like_a_dictionary(graph_folder, run):
    def page(*arguments):
        return run("lookup", *arguments, "--graph", graph_folder).stdout

    assert page("Rains").splitlines()[:3] == [
        "rain 1 (noun)  rainfall  [rain.n.01]",
        "  adjective + noun",
        "    intense     heavy rain, torrential rain, driving rain, hard rain*, pouring rain*",
    ]
    assert "heavy rain 0.91/0.91, +4" in page("rain", "--limit", "1", "--scores")
    assert "not shown" not in page("rain", "--limit", "0")
    assert page("heavy") == page("heavy", "--reverse")
    assert "Nothing is known" in page("rain", "--category", "fail")
    assert json.loads(page("rain", "--category", "fail", "--format", "json")) == []
    assert {"base", "collocate", "category", "confidence"} < set(json.loads(page("rain", "--format", "json"))[0])
    assert page("point", "of", "view", "--format", "csv").splitlines()[1].startswith("point of view,")


def test_other_languages(three_languages, run):
    graph = colwordnet.open(three_languages)
    for typed in ("décision", "de\u0301cisions", "DECISION", "la décision"):
        assert [edge.pattern for edge in graph.lookup(typed, language="fr")] == ["prendre une décision"]
    assert graph.lookup("coeur", language="fr") == graph.lookup("cœur", language="FR") != []
    assert graph.lookup("tomó", reverse=True, language="es")[0].pattern == "tomar una decisión"
    assert graph.lookup("rain.n.01", language="es") == graph.lookup("lluvias", language="es")
    assert {edge.language for edge in graph.lookup("decision")} == {"en"}
    assert "add --language es" in run("lookup", "lluvia", "--graph", three_languages, status=1).output
    text = run("lookup", "lluvia", "--language", "es", "--graph", three_languages).stdout
    assert text.startswith("lluvia 1 (noun, feminine)  agua") and "prepositions  lluvia de" in text
    assert "no language 'xx'" in run("lookup", "rain", "--language", "xx", "--graph", three_languages, status=1).output


def test_the_release_finds_words_as_people_type_them():
    graph = colwordnet.open()
    assert {"feeling", "feelings"} <= {edge.base for edge in graph.lookup("feelings")}
    opening = graph.entry("heavy", reverse=True)[0].categories["intense"][:6]
    assert opening[0].base == "rain" and "traffic" in {edge.base for edge in opening}
    assert graph.entry("take", reverse=True)[0].sense.part_of_speech == "verb"
    with pytest.raises(UnknownWordError, match="It is a word") as caught:
        graph.lookup("aardwolf")
    assert not caught.value.suggestions


def test_babelnet_ids(lexicon_path, graph, tmp_path, run):
    mapping = tmp_path / "mapping.tsv"
    mapping.write_text("babelnet\twordnet\r\nbn:00000001n\twn:11501381n\r\nbn:00000003a\twn:01726235a\r\n", "utf-8-sig")
    run("build", lexicon_path, "--out", tmp_path, "--babelnet", mapping)
    linked = colwordnet.open(tmp_path)
    assert linked.lookup("bn:00000001n") == graph.lookup("rain.n.01")
    assert linked.lookup("http://babelnet.org/rdf/s00000003a", reverse=True) == graph.lookup("01726235-s", reverse=True)
    assert "http://babelnet.org/rdf/s00000001n" in linked.sense("rain%1:19:00::").links
    mapping.write_text("bn:00000001n\twn:11521799n\n")  # the id in WordNet 3.1
    assert "WordNet 3.0" in run("build", lexicon_path, "--out", tmp_path, "--babelnet", mapping, status=1).output


def test_any_thread_may_ask(graph):
    def ask(word):
        return graph.entry(word), graph.select("collocates", word=word)

    words = ["rain", "wind", "love", "storm"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, words * 8)) == [ask(word) for word in words] * 8


def test_handing_over_to_rdflib(graph):
    part, whole = graph.to_rdflib("Rains"), graph.to_rdflib()
    assert set(map(str, part.objects(None, rdflib.URIRef(CWN + "pattern")))) == {
        e.pattern for e in graph.lookup("rain")
    }
    assert set(part) < set(whole) and len(whole) == len(graph.current.store)


@pytest.mark.parametrize("arguments", [["lookup", "rain"], ["query", "collocates"]])
def test_query_commands_import_little(graph_folder, arguments):
    script = "import sys; from colwordnet.cli import main; main(standalone_mode=False); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, *arguments, "--graph", graph_folder], text=True)
    heavy = {"numpy", "nltk", "spacy", "torch", "rdflib", "rapidfuzz", "starlette", "tqdm"}
    assert "heavy rain" in output and not heavy & set(output.splitlines()[-1].split())
