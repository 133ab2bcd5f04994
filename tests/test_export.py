# ruff: noqa: F811
import csv
import gzip
import io
import json

import pyoxigraph as ox
import pytest
import rdflib
from export_samples import mined_path  # noqa: F401
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import colwordnet
from colwordnet.graph.exporting import EXPORT_FORMATS, export
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.merging import with_edges
from colwordnet.rdf.triples import named
from colwordnet.rdf.validation import validate


def exported(**options):
    stream = io.BytesIO()
    export(stream, **options)
    return stream.getvalue()


def triples(data, syntax=ox.RdfFormat.TURTLE):
    return {quad.triple for quad in ox.parse(data, syntax)}


def rows(run, *arguments):
    return [json.loads(line) for line in run("export", "--format", "jsonl", *arguments).stdout.splitlines()]


def test_turtle_is_the_builds_dump(lexicon_path, graph_folder):
    dump = gzip.decompress((graph_folder / "colwordnet.ttl.gz").read_bytes())
    assert triples(exported(lexicons=lexicon_path)) == triples(dump)
    high = gzip.decompress((graph_folder / "colwordnet-high.ttl.gz").read_bytes())
    assert triples(exported(lexicons=lexicon_path, min_confidence="high")) == triples(high)


@pytest.mark.parametrize(("format", "parser"), [("ntriples", "nt"), ("nquads", "nquads"), ("jsonld", "json-ld")])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_rdflib_reads_the_same_triples_from_each_syntax(mined_path, format, parser):
    expected = rdflib.Graph().parse(data=exported(lexicons=mined_path))
    got = rdflib.Dataset(default_union=True)
    got.parse(data=exported(lexicons=mined_path, format=format), format=parser)
    assert set(got.triples((None, None, None))) == set(expected)


def test_nquads_are_in_the_graph_of_the_base_iri(mined_path):
    data = exported(lexicons=mined_path, format="N-Quads", base_iri="http://example.org/cwn")
    assert {quad.graph_name.value for quad in ox.parse(data, ox.RdfFormat.N_QUADS)} == {"http://example.org/cwn/"}


def test_rdf_12_annotates_what_rdf_11_reifies(mined_path):
    annotated, classic = triples(exported(lexicons=mined_path, format="rdf12")), set()
    for node, predicate, value in annotated:
        if predicate == named("rdf:reifies"):
            assert value in annotated
            names = ("rdf:subject", "rdf:predicate", "rdf:object", "rdf:type")
            parts = zip(map(named, names), (*value, named("rdf:Statement")), strict=True)
            classic.update(ox.Triple(node, *part) for part in parts)
        else:
            assert predicate != named("rdf:subject")
            classic.add(ox.Triple(node, predicate, value))
    assert classic == triples(exported(lexicons=mined_path))


@pytest.mark.parametrize("name", ["a.ttl", "a.NT.GZ", "a.nq", "a.jsonld.gz", "rdf12.ttl"])
def test_a_filtered_export_is_a_valid_dump(mined_path, tmp_path, name):
    format = "rdf12" if name.startswith("rdf12") else None
    done = export(tmp_path / name, lexicons=mined_path, format=format, category="intense")
    result = validate(tmp_path / name)
    assert result.faults == ()
    assert 0 < result.edges == done.edges


def test_a_graph_folder_exports_all_that_its_build_added(mined_path, tmp_path):
    (tmp_path / "mapping.tsv").write_text("bn:00000001n\twn:11501381n\n")
    colwordnet.build(mined_path, tmp_path, base_iri="urn:example:", babelnet=tmp_path / "mapping.tsv", sentences=True)
    dump = gzip.decompress((tmp_path / "colwordnet.ttl.gz").read_bytes())
    assert b"Sentence 3." in dump and b"s00000001n" in dump
    assert triples(exported(graph=tmp_path)) == triples(dump)


def test_filters_agree_with_lookup(run, lexicon_path, graph, graph_folder):
    found = graph.lookup("rain", category="intense", min_confidence=0.7)
    filters = ("--word", "Rains", "--category", "magn", "--min-confidence", "0.7")
    got = rows(run, lexicon_path, *filters)
    assert got == rows(run, "--graph", graph_folder, *filters)
    assert len(found) > 1
    assert {tuple(row[field] for field in colwordnet.Collocation._fields) for row in got} == set(found)


def test_each_filter_keeps_just_its_edges(run, lexicon_path):
    every = rows(run, lexicon_path)
    filters = {
        ("--origin", "Predicted"): lambda row: row["origin"] == "predicted",
        ("--category", "weak,Oper1", "--category", "end"): lambda row: row["category"] in ("weak", "perform", "end"),
        ("--word", "heavy"): lambda row: row["collocate"] == "heavy",
        ("--word", "rain.n.01"): lambda row: row["base_synset"] == "11501381-n",
        ("--word", "i98034"): lambda row: row["base_ili"] == "i98034",
        ("--min-confidence", "high"): lambda row: row["confidence"] >= 0.8,
    }
    for arguments, keeps in filters.items():
        assert every != rows(run, lexicon_path, *arguments) == list(filter(keeps, every))


def test_csv_cells_stay_text(mined_path):
    table = list(csv.DictReader(io.StringIO(exported(lexicons=mined_path, format="csv").decode(), newline="")))
    patterns = [edge.pattern for edge in read_lexicon(mined_path).edges]
    (formula,) = [pattern for pattern in patterns if pattern.startswith("=")]
    assert [row["pattern"] for row in table] == [f"'{each}" if each == formula else each for each in patterns]


@settings(max_examples=25)
@given(text=st.text())
def test_any_pattern_stays_text(lexicon_path, tmp_path_factory, text):
    from xml.etree import ElementTree

    lexicon, path = read_lexicon(lexicon_path), tmp_path_factory.getbasetemp() / "pattern.cwn"
    write_lexicon(with_edges(lexicon, [replace(lexicon.edges[0], pattern=text)]), path)
    syntaxes = {"jsonld": ox.RdfFormat.JSON_LD, "nquads": ox.RdfFormat.N_QUADS, "rdf12": ox.RdfFormat.TURTLE}
    for format, syntax in syntaxes.items():
        found = triples(exported(lexicons=path, format=format), syntax)
        assert [value.value for _, predicate, value in found if predicate == named("cwn:pattern")] == [text]
    (relation,) = ElementTree.fromstring(exported(lexicons=path, format="wn-lmf")).iter("SynsetRelation")
    assert not text.isprintable() or text in relation.attrib.values()


@pytest.mark.parametrize("format", ["wn-lmf", "wn-lmf-standalone"])
def test_lmf_is_valid_against_the_dtd(shared, mined_path, format):
    etree = pytest.importorskip("lxml.etree")
    etree.DTD(shared / "standards/WN-LMF-1.1.dtd").assertValid(etree.XML(exported(lexicons=mined_path, format=format)))


def test_wn_loads_the_standalone_wordnet_and_an_extension_of_it(run, lexicon_path, tmp_path):
    import wn

    wn.config.data_directory = tmp_path / "wn"
    base = f"colwordnet-en:{colwordnet.__version__}"
    run("export", lexicon_path, "--format", "wn-lmf-standalone", "--out", tmp_path / "alone.xml")
    run("export", lexicon_path, "--extends", base, "--out", tmp_path / "extension.xml")
    for name in ("alone.xml", "extension.xml"):
        wn.add(tmp_path / name, progress_handler=None)
    wordnet, edges = wn.Wordnet(f"{base} colwordnet"), rows(run, lexicon_path)
    between_senses = {
        (sense.metadata()["identifier"], link.subtype, to.metadata()["identifier"], link.confidence())
        for sense in wordnet.senses()
        for link, to in sense.relations(data=True).items()
    }
    assert between_senses == {(e["base_sense"], e["category"], e["collocate_sense"], e["confidence"]) for e in edges}
    between_synsets = {
        (synset.id[-10:], link.subtype, to.id[-10:]): link.confidence()
        for synset in wordnet.synsets()
        for link, to in synset.relations(data=True).items()
    }
    edges.sort(key=lambda edge: edge["confidence"])
    assert between_synsets == {(e["base_synset"], e["category"], e["collocate_synset"]): e["confidence"] for e in edges}


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_an_export_replaces_its_own_file_with_the_same_bytes(mined_path, tmp_path, format):
    export(path := tmp_path / "out.gz", lexicons=mined_path, format=format)
    first = path.read_bytes()
    export(path, lexicons=mined_path, format=format)
    assert path.read_bytes() == first
    assert gzip.decompress(first) == exported(lexicons=mined_path, format=format)


def test_other_files_and_edited_exports_are_left_alone(run, lexicon_path, tmp_path):
    (tmp_path / "mine.csv").write_text("my notes")
    run("export", lexicon_path, "--out", tmp_path / "edited.csv")
    with (tmp_path / "edited.csv").open("a") as stream:
        stream.write("my notes")
    for name in ("mine.csv", "edited.csv"):
        assert "left alone" in run("export", lexicon_path, "--out", tmp_path / name, status=1).output
        assert (tmp_path / name).read_text().endswith("my notes")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--word", "raim"], "Did you mean rain"),
        (["--category", "loud"], "unknown category"),
        (["--origin", "guessed"], "no origin 'guessed'"),
        (["--origin", "mined"], "No edge passes"),
        (["--format", "pdf"], "no format 'pdf'"),
        (["--extends", "omw-en"], "id and version"),
        (["--graph", "."], "not both"),
    ],
)
def test_bad_options_name_the_cause_and_write_nothing(run, lexicon_path, tmp_path, arguments, message):
    assert message in run("export", lexicon_path, "--out", tmp_path / "out.xml", *arguments, status=1).output
    assert not list(tmp_path.iterdir())


def test_an_export_knows_its_own_file_without_the_cache(run, lexicon_path, tmp_path, monkeypatch):
    run("export", lexicon_path, "--out", tmp_path / "all.csv")
    monkeypatch.setenv("COLWORDNET_CACHE", str(tmp_path / "another cache"))
    (tmp_path / "all.csv").rename(tmp_path / "moved.csv")
    run("export", lexicon_path, "--word", "rain", "--out", tmp_path / "moved.csv")
    assert "wind" not in (tmp_path / "moved.csv").read_text()


def test_the_draft_of_a_killed_export_is_removed(run, lexicon_path, tmp_path):
    (tmp_path / ".draft-0123456789ab-all.csv").write_text("half a row")
    run("export", lexicon_path, "--out", tmp_path / "all.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["all.csv"]


@pytest.mark.parametrize("format", ["wn-lmf", "wn-lmf-standalone"])
def test_lmf_of_another_language_is_valid(shared, three_languages, format):
    etree = pytest.importorskip("lxml.etree")
    document = etree.XML(exported(graph=three_languages, language="fr", format=format))
    etree.DTD(shared / "standards/WN-LMF-1.1.dtd").assertValid(document)


def test_wn_loads_a_french_wordnet(three_languages, tmp_path):
    import wn

    wn.config.data_directory = tmp_path / "wn"
    export(tmp_path / "fr.xml", graph=three_languages, language="fr", format="wn-lmf-standalone")
    wn.add(tmp_path / "fr.xml", progress_handler=None)
    (rain,) = wn.Wordnet(lang="fr").senses("pluies")
    assert [sense.word().lemma() for sense in rain.get_related()] == ["fort"]
