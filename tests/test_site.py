"""IRIs, downloads, the JSON API and the explorer's pages, over HTTP."""

import hashlib
import html
import json
import re
import sys
from urllib.parse import urldefrag

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from serving import serving

import colwordnet
from colwordnet.files import shipped_folder
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.records import Activity, Evidence, Source
from colwordnet.rdf.iris import BASE_IRI, MINTED

HTML = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
MARKUP = '<script>alert("x")</script>'


@pytest.fixture(scope="module")
def mined_path(lexicon_path, tmp_path_factory):
    """With corpus evidence, and with markup in a pattern, a sentence and a corpus's name."""
    lexicon, path = read_lexicon(lexicon_path), tmp_path_factory.mktemp("site") / "mined.cwn"
    key = next(edge.key for edge in lexicon.edges if edge.pattern == "heavy rain")
    edges = [replace(edge, pattern=MARKUP) if edge.pattern == "light rain" else edge for edge in lexicon.edges]
    run = Activity("mine", "mined", "Mined", sources=(Source(f"News {MARKUP}"),))
    evidence = [Evidence(key, "mine", 1234, 9.5, 4, 80, (f"Heavy rain fell. {MARKUP}",))]
    write_lexicon(replace(lexicon, edges=edges, activities=[*lexicon.activities, run], evidence=evidence), path)
    return path


@pytest.fixture(scope="module")
def mined(mined_path):
    return colwordnet.open(colwordnet.build(mined_path, mined_path.parent / "graph").folder)


@pytest.fixture(scope="module")
def server(mined):
    with serving(mined.folder) as client:
        yield client


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def own_iris(graph, base):
    """Those of the description and the ontology, and two of each kind in the store."""
    files = [graph.folder / "void.ttl", *shipped_folder("ontology").glob("*.ttl")]
    described = {term.value for path in files for quad in ox.parse(path=path) for term in quad.triple}
    stored = sorted({quad.subject.value for quad in graph.current.store})
    sample = [iri for kind in MINTED for iri in [iri for iri in stored if iri.startswith(f"{base}{kind}/")][:2]]
    return {iri for iri in described if iri.startswith((base, BASE_IRI))}, sample


@pytest.mark.parametrize("accept", ["text/turtle", "application/n-triples", "application/ld+json"])
def test_iris_resolve_as_rdf(server, mined, accept):
    _, sample = own_iris(mined, BASE_IRI)
    assert {iri.split("/")[4] for iri in sample} == set(MINTED)
    for iri in (*sample, f"{BASE_IRI}ontology#collocatesWith", f"{BASE_IRI}ontology#intense"):
        response = server.get(iri.removeprefix(BASE_IRI), headers={"Accept": accept})
        assert response.headers["content-type"].startswith(accept)
        got = rdflib.Graph().parse(data=response.text, format=accept).predicates(rdflib.URIRef(iri))
        stored = {quad.predicate.value for quad in mined.current.store.quads_for_pattern(ox.NamedNode(iri), None, None)}
        assert set(map(str, got)) >= (stored or {str(rdflib.RDF.type)})


def test_every_document_that_we_name_exists(server, mined):
    described, sample = own_iris(mined, BASE_IRI)
    for document in {urldefrag(iri).url for iri in (*described, *sample)}:
        for path in (document.removeprefix(BASE_IRI), document.removeprefix("https://w3id.org")):
            assert server.get(path, headers=HTML, follow_redirects=True).status_code == 200, path
    assert "void#Dataset" in server.get("/", headers={"Accept": "application/n-triples"}).text
    assert 'id="collocatesWith"' in server.get("/ontology", headers=HTML).text
    assert [server.get(path).status_code for path in ("/edge/none", "/store/CURRENT", "/a b", "/resource")] == [404] * 4


@pytest.mark.parametrize(
    ("base", "path"),
    [
        ("https://words.example/data/v1/", "/data/v1/"),
        ("http://words.example/wörter#", "/wörter/"),
        ("urn:example:words:", "/"),
    ],
)
def test_other_base_iris(mined_path, tmp_path, base, path):
    graph = colwordnet.open(colwordnet.build(mined_path, tmp_path, base_iri=base).folder)
    with serving(graph.folder) as server:
        for iri in own_iris(graph, base)[1]:
            for start in {"/", path}:
                response = server.get(start + iri.removeprefix(base), headers={"Accept": "application/n-triples"})
                assert f"<{iri}> <" in response.text
        assert "collocatesWith" in server.get("/ontology").text
        for address in re.findall(r'href="(/[^"]*)"', server.get(f"{path}entry/rain-n", headers=HTML).text):
            assert server.get(html.unescape(address)).status_code == 200, address


def test_downloads_match_their_checksums(server):
    description = server.get("/void.ttl").text
    names = re.findall(r'href="(/[^"]+\.gz)"', server.get("/downloads").text)
    assert len(names) == 6
    for name in names:
        assert hashlib.sha256(server.get(name).content).hexdigest() in description
    assert server.get(names[0], headers={"Range": "bytes=0-1"}).content == b"\x1f\x8b"


def test_json_api(server, mined, run):
    def printed(*arguments):
        return json.loads(run(*arguments, "--graph", mined.folder, "--format", "json").output)

    assert server.get("/api/lookup?word=Rains").json() == printed("lookup", "rain")
    filtered = server.get("/api/lookup?word=heavy&reverse=true&category=Magn&min_confidence=high").json()
    assert (
        filtered == printed("lookup", "heavy", "--reverse", "--category", "intense", "--min-confidence", "high") != []
    )
    assert server.get("/api/check?phrase=made+a+photo").json() == printed("check", "made a photo")
    assert [each["word"] for each in server.get("/api/complete?prefix=RAIN").json()] == ["rain", "rainfall"]
    unknown = server.get("/api/lookup?word=rian")
    assert (unknown.status_code, unknown.json()["suggestions"]) == (404, ["rain"])
    for path in ("/api/lookup", "/api/lookup?word=rain&category=x", "/api/check?phrase=" + "a+" * 200):
        assert (server.get(path).status_code, bool(server.get(path).json()["error"])) == (400, True)


def test_word_page(server):
    page = server.get("/word?q=Rains")
    said = text_of(page)
    assert said.index("strong or great") < said.index("heavy rain") < said.index("the rain eases")
    assert f"1,234 × in News {MARKUP} logDice 9.5" in said
    assert said.count(MARKUP) == 3
    assert MARKUP not in page.text
    assert "confidence 0.91, seed" in page.text
    assert "http://globalwordnet.org/ili/" in page.text
    assert "pouring rain" in said
    assert "pouring rain" not in text_of(server.get("/word?q=rain&min_confidence=high"))
    assert "heavy rain" not in text_of(server.get("/word?q=rain&category=wane"))


def test_searches_find_their_page(server):
    def found(text):
        return text_of(server.get("/word", params={"q": text}, headers=HTML, follow_redirects=True))

    assert "Nouns that take it" in found("heavy")
    assert "heavy drizzle" in found("heavy")
    assert "solemn promise" in found("promise")
    assert "heavy rain" in found("rain.n.01")
    assert "narrow point of view" in found("points of view")
    assert "is not known" in found("strong rain")
    assert "Did you mean rain?" in found("rian")


def test_side_by_side(server):
    def columns(first, second):
        row = server.get("/compare", params={"a": first, "b": second}).text.split("<tr ")[1]
        return [set(re.findall(r">([^<>]+)</a>", cell)) for cell in row.split("<td")[1:]]

    only_rain, both, only_rainfall = columns("rain", "rainfall")
    assert ("driving" in only_rain, "heavy" in both, "high" in only_rainfall) == (True, True, True)
    only_strong, _, only_heavy = columns("strong", "heavy")
    assert ("coffee" in only_strong, "rain" in only_heavy) == (True, True)
    assert "check the phrase" in server.get("/compare?a=heavy&b=rain").text


@settings(max_examples=25)
@given(st.text(max_size=12) | st.sampled_from(["rain", "heavy", "all"]), st.sampled_from(["", "rain", "1", MARKUP]))
def test_any_parameter_stays_text(server, first, second):
    params = {"q": first, "a": first, "b": second, "query": second, "iri": first, "reverse": second, first: second}
    for path in ("/word", "/picture", "/compare", "/check", "/query", "/resource"):
        response = server.get(path, params=params, headers=HTML)
        assert response.status_code < 500
        assert MARKUP not in response.text


def test_private_unless_published(server, mined):
    foreign = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert server.url.startswith("http://127.0.0.1:")
    assert server.get("/api/lookup?word=rain", headers=foreign).status_code == 421
    assert "access-control-allow-origin" not in server.get("/sparql", headers={"Origin": foreign["Origin"]}).headers
    with serving(mined.folder, "--public") as public:
        response = public.get("/sparql", params={"query": "ASK {}"}, headers=foreign)
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, "*")


def test_the_paste_box_keeps_the_text_and_names_what_is_missing(mined):
    without_spacy = "import sys; sys.modules['spacy'] = None; from colwordnet.cli import main; main()"
    with serving(mined.folder, command=[sys.executable, "-c", without_spacy, "serve"]) as server:
        said = text_of(server.post("/annotate", data={"text": "Heavy rain fell."}))
        assert ("Heavy rain fell." in said, 'pip install ".[text]"' in said) == (True, True)
        assert "colwordnet annotate" in server.post("/annotate", data={"text": "rain " * 5000}).text


@pytest.mark.models
def test_the_paste_box_marks_collocations(server):
    page = server.post("/annotate", data={"text": f"😀 {MARKUP}\r\n\r\nAfter that, she made a decision."})
    assert re.findall(r'<mark class="(\w+)[^>]*>(\w+)', page.text) == [("collocate", "made"), ("base", "decision")]
    assert MARKUP not in page.text
