"""The dumps: their triples by three parsers, their levels, their bytes and their description."""

import hashlib
import os
import subprocess
import sys
from collections import Counter

import pyoxigraph as ox
import pytest
from graphs import COMMAND, SYNTAXES, by_oxigraph, by_rdflib, by_serdi, unpacked, with_evidence
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import colwordnet
from colwordnet.lexicon.categories import LEVELS
from colwordnet.lexicon.file import read_lexicon, stored, write_lexicon
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Activity, Lexicon, Source, Word
from colwordnet.rdf.dumps import document, dump_name, dump_names
from colwordnet.rdf.iris import BASE_IRI, CWN, PREFIXES, sense_name
from colwordnet.rdf.mapping import resources
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle

READERS = [by_oxigraph, by_rdflib, by_serdi]
TERMS = "https://example.org/terms"
VOID = {"void": "http://rdfs.org/ns/void#", "dcat": "http://www.w3.org/ns/dcat#", "spdx": "http://spdx.org/rdf/terms#"}


@pytest.fixture(scope="module")
def lexicon(lexicon_path):
    return with_evidence(read_lexicon(lexicon_path))


@pytest.fixture(scope="module")
def folder(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dumps")
    write_lexicon(lexicon, folder / "mined.cwn")
    (folder / "mapping.tsv").write_text("bn:00000001n\twn:11501381n\nbn:00000003a\twn:01726235a\n")
    return colwordnet.build(folder / "mined.cwn", folder, babelnet=folder / "mapping.tsv", licence=TERMS).folder


def spelled(lexicon, syntax):
    return b"".join(document(GraphPlan(stored(lexicon)), syntax))


def check_graph(shared, dump):
    done = subprocess.run([sys.executable, shared / "tools/check_graph.py", dump], capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr


def values(triples, predicate):
    return [triple.object.value for triple in triples if triple.predicate.value == predicate]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("suffix", SYNTAXES)
def test_every_parser_reads_the_same_triples_once(folder, reader, suffix):
    expected = set(by_oxigraph(unpacked(folder / "colwordnet.nt.gz"), "nt"))
    found = reader(unpacked(folder / dump_name("all", suffix)), suffix)
    assert set(found) == expected
    assert len(found) == len(expected) == len(colwordnet.open(folder).current.store) > 5000
    assert not any(isinstance(term, ox.BlankNode) for triple in found for term in triple)


def test_an_edge_has_the_promised_shape(graph):
    assert graph.query("""ASK {
        ?edge a rdf:Statement, vartrans:SenseRelation ; rdf:predicate cwn:collocatesWith ;
          rdf:subject wn30:11501381-n ; rdf:object ?heavy ; vartrans:source ?sense ; vartrans:category cwn:intense ;
          wn:confidenceScore 0.91 ; cwn:pattern "heavy rain"@en ; prov:wasGeneratedBy [ a prov:Activity ] .
        wn30:11501381-n cwn:collocatesWith ?heavy ; skos:exactMatch pwn:wn30-11501381-n .
        ?sense cwn:senseKey "rain%1:19:00::" ; ontolex:isSenseOf ?entry .
        ?entry lexinfo:partOfSpeech lexinfo:noun ; ontolex:canonicalForm [ ontolex:writtenRep "rain"@en ] .
        [] a lime:Lexicon ; lime:entry ?entry }""")


@pytest.mark.parametrize("name", ["colwordnet.nt.gz", "colwordnet.ttl.gz"])
def test_the_reference_checker_finds_no_fault(lexicon, shared, tmp_path, name):
    # Our WordNet 3.1 id differs from CILI's for one synset in a thousand. Two of those are too many for so few edges.
    differing = {sense.id for sense in lexicon.senses if sense.concept in ("01937994-a", "01965512-s")}
    write_lexicon(with_edges(lexicon, [e for e in lexicon.edges if e.collocate not in differing]), tmp_path / "a.cwn")
    check_graph(shared, colwordnet.build(tmp_path / "a.cwn", tmp_path).folder / name)


@pytest.mark.slow
def test_the_reference_checker_finds_no_fault_in_the_release(shared, tmp_path):
    colwordnet.build(out=tmp_path)
    for language in ("en", "es", "fr"):
        check_graph(shared, tmp_path / dump_name("all", "ttl", language))


def test_other_languages_have_their_own_dumps_graphs_and_descriptions(three_languages, graph_folder):
    assert unpacked(three_languages / "colwordnet.nt.gz") == unpacked(graph_folder / "colwordnet.nt.gz")
    french = ox.Store()
    french.load(unpacked(three_languages / "colwordnet-fr.ttl.gz"), ox.RdfFormat.TURTLE)
    assert french.query(
        """ASK {
        ?edge cwn:pattern "pluie forte"@fr ; cwn:construction cwn:adjective-noun ; cwn:salience 0.8 ;
          cwn:attestedIn [ rdfs:label "A corpus"@en ] ; cwn:corpusCount 3 ; rdf:subject wn30:11501381-n ;
          vartrans:source ?sense ; vartrans:target/ontolex:isSenseOf/ontolex:otherForm ?form .
        ?sense cwn:signpost "agua"@fr ; cwn:prepositionPattern "pluie de"@fr ;
          ontolex:isSenseOf [ lexinfo:gender lexinfo:feminine ] .
        ?form ontolex:writtenRep "fortes"@fr ; lexinfo:gender lexinfo:feminine ; lexinfo:number lexinfo:plural .
        [] a vartrans:Translation ; vartrans:source ?edge .
        FILTER NOT EXISTS { ?sense cwn:senseKey ?key } }""",
        prefixes=PREFIXES,
    )
    stored = colwordnet.open(three_languages).current.store
    assert len(list(stored.quads_for_pattern(None, None, None, ox.NamedNode(BASE_IRI + "lexicon/fr")))) == len(french)
    described = by_oxigraph((three_languages / "void.ttl").read_bytes(), "ttl")
    assert sorted(values(described, PREFIXES["lime"] + "language")) == ["en", "es", "fr"]
    assert str(len(french)) in values(described, VOID["void"] + "triples")


def test_a_dump_carries_wordnets_whole_notice(graph_folder):
    text = unpacked(graph_folder / "colwordnet-high.nt.gz").decode()
    assert "# WordNet 3.0 Copyright 2006 by Princeton University." in text and "agrees to preserve same." in text


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("syntax", [Syntax(), Turtle()], ids=SYNTAXES)
def test_a_level_is_the_graph_of_its_edges_alone(lexicon_path, graph_folder, level, syntax):
    lexicon = read_lexicon(lexicon_path)
    cut = with_edges(lexicon, [edge for edge in lexicon.edges if edge.confidence >= LEVELS[level]])
    assert (len(cut.edges) < len(lexicon.edges)) == (level != "all")
    found = by_oxigraph(unpacked(graph_folder / dump_name(level, syntax.suffix)), syntax.suffix)
    assert Counter(found) == Counter(by_oxigraph(spelled(cut, Syntax()), "nt"))


def test_another_process_writes_the_same_bytes(folder, tmp_path):
    arguments = ["build", folder / "mined.cwn", "--out", tmp_path, "--babelnet", folder / "mapping.tsv"]
    arguments += ["--licence", TERMS]
    subprocess.run([*COMMAND, *arguments], env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}, check=True)
    for name in (*dump_names("en"), "void.ttl"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes(), name


@pytest.mark.parametrize("base", ["https://example.org/data", "https://example.org/data#", "urn:example:"])
def test_a_base_iri_moves_all_that_we_mint(lexicon_path, tmp_path, run, graph, base):
    run("build", lexicon_path, "--out", tmp_path, "--base-iri", base)
    for data in (unpacked(tmp_path / "colwordnet.ttl.gz"), (tmp_path / "void.ttl").read_bytes()):
        names = {term.value for triple in by_oxigraph(data, "ttl") for term in triple}
        assert all(name.startswith(CWN[:-1]) for name in names if name.startswith(BASE_IRI))
    moved = colwordnet.open(tmp_path).lookup("point of view")
    assert all(edge.edge.startswith(base) for edge in moved)
    assert [edge[:8] for edge in moved] == [edge[:8] for edge in graph.lookup("point of view")] != []


@pytest.mark.parametrize("option", ["--base-iri", "--licence"])
@pytest.mark.parametrize("iri", ["no scheme", "https://example.org/> . <x", ""])
def test_a_bad_iri_is_refused(lexicon_path, tmp_path, run, option, iri):
    assert "not an absolute IRI" in run("build", lexicon_path, "--out", tmp_path, option, iri, status=1).output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("level", LEVELS)
def test_void_tells_the_truth(folder, level):
    description, triples = ox.Store(), by_oxigraph(unpacked(folder / dump_name(level, "nt")), "nt")
    description.load(path=folder / "void.ttl")

    def rows(select, where):
        query = f"SELECT {select} {{ <{BASE_IRI}void.ttl#{level}> {where} }}"
        return [[term.value for term in row] for row in description.query(query, prefixes=PREFIXES | VOID)]

    assert rows("?n", "void:triples ?n ; dct:license ?licence") == [[str(len(set(triples)))]]
    types = Counter(values(triples, PREFIXES["rdf"] + "type"))
    classes = rows("?class ?n", "void:classPartition [ void:class ?class ; void:entities ?n ]")
    assert [types[kind] for kind, _ in classes] == [int(count) for _, count in classes]
    links = rows(
        "?p ?to ?n", "void:subset [ void:linkPredicate ?p ; void:objectsTarget/void:uriSpace ?to ; void:triples ?n ]"
    )
    for predicate, space, count in links:
        assert sum(value.startswith(space) for value in values(triples, predicate)) == int(count)
    files = rows(
        "?url ?n ?sum",
        "dcat:distribution [ dcat:downloadURL ?url ; dcat:byteSize ?n ; spdx:checksum/spdx:checksumValue ?sum ]",
    )
    for url, size, digest in files:
        data = (folder / url.removeprefix(BASE_IRI)).read_bytes()
        assert (len(data), hashlib.sha256(data).hexdigest()) == (int(size), digest)
    assert (len(classes), len(links), len(files)) == (5, 5, 2)


@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=20)
@given(text=st.text(st.characters(codec="utf-8") | st.sampled_from("\"'\\\r\n\t<>@#{}")), score=st.floats(0, 1))
@example(text='"""\\u0041\\n \x00\x7f\x85\u2028\U0001f327" . <a> <b> "', score=1e-5)
def test_any_text_stays_text(lexicon_path, reader, text, score):
    lexicon = read_lexicon(lexicon_path)
    edge = next(edge for edge in lexicon.edges if edge.pattern == "heavy rain")
    small = with_evidence(with_edges(lexicon, [edge]), (text,))
    run = Activity("run", "imported", text, {text: text}, (Source(text, text),))
    edges = [replace(edge, pattern=text, confidence=score, activity="run")]
    small = replace(small, edges=edges, activities=[*small.activities, run])
    for syntax in (Syntax(), Turtle()):
        triples = reader(spelled(small, syntax), syntax.suffix)
        assert values(triples, CWN + "pattern") == [text]
        assert text in values(triples, PREFIXES["rdf"] + "value")
        assert values(triples, CWN + "setting") == [f"{text}={text}"]
        (written,) = values(triples, PREFIXES["wn"] + "confidenceScore")
        assert float(written) == pytest.approx(score, abs=1e-6) and "e" not in written.lower()


LEMMAS = st.text(st.characters(codec="utf-8") | st.sampled_from(" _-5F."), min_size=1, max_size=6)


@given(st.sets(st.tuples(LEMMAS, st.sampled_from(["en", "es"])), min_size=2))
@example({("es.pain", "en"), ("pain", "es"), ("pain", "en"), ("a b", "en"), ("a_b", "en"), ("a  5F", "en")})
def test_different_words_have_different_iris(words):
    names = {ox.NamedNode(BASE_IRI + sense_name(lemma, "00001740-n", language)) for lemma, language in words}
    assert len(names) == len(words)


@pytest.mark.models
def test_definitions_are_added(lexicon_path, tmp_path, run, graph):
    run("build", lexicon_path, "--out", tmp_path, "--definitions")
    assert "water falling in drops" in run("lookup", "rain", "--graph", tmp_path).stdout
    assert colwordnet.open(tmp_path).sense("wind%1:19:00::").examples
    assert graph.sense("rain%1:19:00::").definition == ""


@pytest.mark.models
@pytest.mark.parametrize("reader", [by_oxigraph, by_serdi])
def test_all_of_wordnet_comes_back(reader):
    from colwordnet.sources.wordnet import load_wordnet

    wordnet = load_wordnet()
    senses = [wordnet.sense(key) for key in wordnet.by_key if not key.partition("%")[0].isalpha()]
    assert len({sense_name(sense.lemma, sense.concept, "en") for sense in senses}) == len(senses) > 70_000
    words = [Word(*word) for word in {(sense.lemma, sense.pos) for sense in senses}]
    plan, syntax = GraphPlan(stored(Lexicon(words=words, senses=senses))), Turtle()
    text = syntax.preamble() + "".join(syntax.resource(subject, rest) for subject, rest in resources(plan, syntax))
    triples = reader(text.encode(), "ttl")
    assert set(values(triples, CWN + "senseKey")) == {sense.id for sense in senses}
    assert set(values(triples, PREFIXES["ontolex"] + "writtenRep")) == {word.lemma for word in words}
