# ruff: noqa: F811
import gzip
import io
import json
import random
import shutil
from collections import Counter

import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
from export_samples import mined_path  # noqa: F401
from rdflib.namespace import SH

from colwordnet.errors import ColWordNetError
from colwordnet.files import shipped_folder
from colwordnet.graph.exporting import export
from colwordnet.rdf.iris import CWN
from colwordnet.rdf.links import ILI_NUMBERS
from colwordnet.rdf.mapping import vocabulary
from colwordnet.rdf.shacl import shape_faults
from colwordnet.rdf.syntax import Turtle
from colwordnet.rdf.triples import Triples, named, read_triples, short
from colwordnet.rdf.validation import validate

ONTOLOGY, SHAPES = (shipped_folder("ontology") / name for name in ("colwordnet.ttl", "shapes.ttl"))
EDGE = "edge:rain-11501381-n--intense--heavy-01190683-a"


@pytest.fixture(scope="module")
def sample(mined_path):
    stream = io.BytesIO()
    export(stream, lexicons=mined_path, sentences=True)
    return stream.getvalue().decode()


def parsed(text):
    return [quad.triple for quad in ox.parse(text, ox.RdfFormat.TURTLE)]


def test_the_ontologys_categories_are_the_mappings():
    t = Turtle()
    expected = set(parsed(t.preamble() + "".join(t.resource(subject, rest) for subject, rest in vocabulary(t))))
    ontology = parsed(ONTOLOGY.read_bytes())
    kinds = set(map(named, ("cwn:Category", "cwn:Construction", "skos:ConceptScheme")))
    defined = {subject for subject, predicate, value in ontology if predicate == named("rdf:type") and value in kinds}
    assert {triple for triple in ontology if triple.subject in defined} == expected


def test_the_ontology_defines_just_the_terms_of_a_dump_and_its_shapes(sample):
    used = {term.value for triple in parsed(sample) + parsed(SHAPES.read_bytes()) for term in triple}
    defined = {triple.subject.value for triple in parsed(ONTOLOGY.read_bytes())}
    assert {iri for iri in used if iri.startswith(CWN)} == {iri for iri in defined if iri.startswith(CWN)}


def test_borrowed_terms_are_in_their_vocabularies(shared):
    defined = {quad.subject.value for path in (shared / "standards").glob("*.ttl") for quad in ox.parse(path=path)}
    used = {term.value for path in (ONTOLOGY, SHAPES) for quad in ox.parse(path=path) for term in quad.triple}
    vocabularies = ("http://www.w3.org/ns/lemon/", "http://www.lexinfo.net/", "https://globalwordnet.github.io/")
    assert {iri for iri in used if iri.startswith(vocabularies)} <= defined


def test_the_ili_ranges_are_cilis(shared):
    rows = [line.split() for line in (shared / "standards/ili-map-pwn30.tab").read_text().splitlines()]
    for pos, numbers in ILI_NUMBERS.items():
        ordered = sorted((id, int(ili[1:])) for ili, id in rows if id[-1].replace("s", "a") == pos)
        assert [number for _, number in ordered] == list(numbers)


def test_every_dump_of_a_build_is_valid(run, graph_folder):
    dumps = sorted(graph_folder.glob("colwordnet*.gz"))
    assert run("validate", *dumps, graph_folder).output.count(": valid (") == len(dumps) + 1 == 7


def test_the_dumps_of_other_languages_are_valid(three_languages):
    result = validate(three_languages)
    assert (result.faults, result.edges) == ((), 504 + 4 + 3)


def test_a_folders_dumps_must_be_those_that_void_describes(graph_folder, tmp_path):
    for path in (*graph_folder.glob("*.gz"), graph_folder / "void.ttl"):
        shutil.copy(path, tmp_path)
    (tmp_path / "colwordnet-high.nt.gz").replace(tmp_path / "colwordnet.nt.gz")
    assert {(fault.node, "missing" in fault.message) for fault in validate(tmp_path).faults} == {
        ("colwordnet-high.nt.gz", True),
        ("colwordnet.nt.gz", False),
    }


def damaged(triples, seed):
    """One triple of each predicate is lost, doubled or given a wrong object."""
    chance, by_predicate = random.Random(seed), {}
    odd = [ox.Literal("x"), ox.Literal("x", language="en"), ox.Literal(0.5), ox.Literal(-1), named("cwn:nothing")]
    odd += [ox.Literal(text, datatype=named("xsd:decimal")) for text in ("1.5", "-0.1")]
    for triple in triples:
        by_predicate.setdefault(triple.predicate, []).append(triple)
    for group in by_predicate.values():
        subject, predicate, _ = group.pop(chance.randrange(len(group)))
        for value in chance.sample([*odd, *(triple.object for triple in group[:5])], chance.randrange(3)):
            group.append(ox.Triple(subject, predicate, value))
    return [triple for group in by_predicate.values() for triple in group]


@pytest.mark.parametrize("seed", [None, *range(6)])
def test_the_shapes_find_what_pyshacl_finds(sample, seed):
    triples = parsed(sample) if seed is None else damaged(parsed(sample), seed)
    ours = Counter(
        (fault.check, fault.node, fault.message) for fault in shape_faults(Triples(triples), read_triples(SHAPES))
    )
    data = rdflib.Graph().parse(data=ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES), format="nt")
    conforms, report, _ = pyshacl.validate(data, shacl_graph=rdflib.Graph().parse(SHAPES), meta_shacl=seed is None)
    theirs = Counter()
    for result, component in report.subject_objects(SH.sourceConstraintComponent):
        name = component.fragment.removesuffix("ConstraintComponent")
        (node,) = parsed(f"<a:b> <a:b> {report.value(result, SH.focusNode).n3()} .")
        theirs[f"sh:{name[0].lower()}{name[1:]}", short(node.object), str(report.value(result, SH.resultMessage))] += 1
    assert ours == theirs
    assert conforms == (not ours) == (seed is None)


def test_a_constraint_that_does_not_run_is_refused():
    shapes = Triples(parsed("[] <http://www.w3.org/ns/shacl#closed> true ."))
    with pytest.raises(ColWordNetError, match="sh:closed"):
        list(shape_faults(Triples([]), shapes))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cwn:collocatesWith wn30:01190683-a", "skos:related wn30:01190683-a", "is not asserted"),
        ("cwn:collocatesWith wn30:01190683-a", "cwn:collocatesWith wn30:01190683-a, wn30:11501381-n", "has no edge"),
        ("vartrans:category cwn:intense", "vartrans:category cwn:perform", "does not suit the category"),
        ("confidenceScore 1.0", 'confidenceScore "1e-05"^^xsd:decimal', "a plain decimal"),
        (" cili:i98034", " cili:i98035", "both ILI namespaces"),
        ("ili:i98034", "ili:i34", "belongs to another part of speech"),
        ("ili:i98034", "ili:i35546", "must rise with the offsets"),
        ("pwn:wn30-11501381-n", "pwn:wn30-11501382-n", "lemon WordNet"),
        ("pwn:wn30-11501381-n", "pwn:wn30-11501381-n, wn31:00000001-n", "WordNet 3.1 link"),
        ('"rain%1:19:00::"', '"snow%1:19:00::"', "another word"),
        ('"rain%1:19:00::"', '"rain%2:19:00::"', "sense key and the synset differ"),
        ('"rain%1:19:00::"', '"heavy%3:00:03::"', "same sense key"),
        ("lexinfo:noun", "lexinfo:verb", "entry and the synset differ"),
        ("cwn:setting", "cwn:option", "not in the ColWordNet ontology"),
        (EDGE + " ", "_:blank ", "An edge is an IRI"),
    ],
)
def test_a_fault_is_named(run, sample, tmp_path, old, new, message):
    assert old in sample
    (tmp_path / "dump.ttl").write_text(sample.replace(old, new), encoding="utf-8")
    assert message in run("validate", tmp_path / "dump.ttl", status=1).output


def test_an_edge_under_two_names_is_a_fault(run, sample, tmp_path):
    (tmp_path / "dump.ttl").write_text(sample + sample.replace(EDGE + " ", "edge:twin "), encoding="utf-8")
    report = json.loads(run("validate", tmp_path / "dump.ttl", "--format", "json", status=1).output)
    assert not report["conforms"]
    assert "Two edges have the same senses and category." in [fault["message"] for fault in report["faults"]]


def test_a_bom_crlf_and_repeated_triples_change_nothing(sample, tmp_path):
    (tmp_path / "clean.ttl").write_text(sample, encoding="utf-8")
    (tmp_path / "SAVED.TTL").write_text(sample * 2, encoding="utf-8-sig", newline="\r\n")
    assert validate(tmp_path / "SAVED.TTL") == validate(tmp_path / "clean.ttl")


def test_files_that_are_no_dump_name_the_cause(run, sample, tmp_path):
    files = {
        "empty.ttl": (b"", "holds no edge"),
        "cut.ttl": (sample[:-9].encode(), "not valid Turtle"),
        "cut.ttl.gz": (gzip.compress(sample.encode())[:-30], "truncated"),
        "plain.nt.gz": (sample.encode(), "truncated or damaged"),
        "deep.ttl": (b"<a:b> <a:b> " + b"<<( <a:b> <a:b> " * 99_000 + b"1" + b" )>>" * 99_000 + b" .", "nested deeper"),
        "deep.jsonld": (b'{"a:b":' * 50_000 + b"1" + b"}" * 50_000, "nested deeper"),
        "table.csv": (b"a,b", "must end in"),
    }
    for name, (content, message) in files.items():
        (tmp_path / name).write_bytes(content)
        assert message in run("validate", tmp_path / name, status=1).output
