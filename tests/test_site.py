"""IRIs, downloads and the JSON API, over HTTP."""

import hashlib
import json
from urllib.parse import urldefrag

import lxml.html
import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import HEAVY_RAIN, HTML, MARKUP, links_of, serving, text_of

import colwordnet
from colwordnet.files import shipped_folder, wordnet_notice
from colwordnet.rdf.iris import BASE_IRI, MINTED, PREFIXES, WN30


@pytest.fixture(scope="module")
def graph(site_folder):
    return colwordnet.open(site_folder)


@pytest.fixture(scope="module")
def server(site_folder):
    with serving(site_folder) as client:
        yield client


def own_iris(graph, base):
    """Those of the description and the ontology, and a few of each kind in the store, in every language."""
    files = [graph.folder / "void.ttl", *shipped_folder("ontology").glob("*.ttl")]
    described = {term.value for path in files for quad in ox.parse(path=path) for term in quad.triple}
    stored = {(quad.graph_name, quad.subject.value) for quad in graph.current.store}
    own = sorted((iri for iri in stored if iri[1].startswith(base)), key=str)
    sample = {(name, iri.removeprefix(base).partition("/")[0]): iri for name, iri in own}
    return {iri for iri in described if iri.startswith((base, BASE_IRI))}, [
        iri for (_, kind), iri in sample.items() if kind in MINTED
    ]


@pytest.mark.parametrize("accept", ["text/turtle", "application/n-triples", "application/ld+json"])
def test_iris_resolve_as_rdf(server, graph, accept):
    _, sample = own_iris(graph, BASE_IRI)
    assert {iri.split("/")[4] for iri in sample} == set(MINTED)
    assert any("/sense/es." in iri for iri in sample)
    for iri in (*sample, f"{BASE_IRI}ontology#collocatesWith", f"{BASE_IRI}ontology#intense"):
        response = server.get(iri.removeprefix(BASE_IRI), headers={"Accept": accept})
        assert response.headers["content-type"].startswith(accept)
        got = rdflib.Graph().parse(data=response.text, format=accept).predicates(rdflib.URIRef(iri))
        stored = {quad.predicate.value for quad in graph.current.store.quads_for_pattern(ox.NamedNode(iri), None, None)}
        assert set(map(str, got)) >= (stored or {str(rdflib.RDF.type)})


def test_every_document_that_we_name_exists(server, graph):
    described, sample = own_iris(graph, BASE_IRI)
    for document in {urldefrag(iri).url for iri in (*described, *sample)}:
        for path in (document.removeprefix(BASE_IRI), document.removeprefix("https://w3id.org")):
            assert server.get(path, headers=HTML, follow_redirects=True).status_code == 200, path
    assert "void#Dataset" in server.get("/", headers={"Accept": "application/n-triples"}).text
    assert 'id="collocatesWith"' in server.get("/ontology", headers=HTML).text
    assert [server.get(path).status_code for path in ("/edge/none", "/store/CURRENT", "/a b", "/resource")] == [404] * 4


@pytest.mark.parametrize(("base", "path"), [("http://words.example/wörter#", "/wörter/"), ("urn:example:words:", "/")])
def test_other_base_iris(lexicon_path, tmp_path, base, path):
    graph = colwordnet.open(colwordnet.build(lexicon_path, tmp_path, base_iri=base).folder)
    with serving(graph.folder) as server:
        for iri in own_iris(graph, base)[1]:
            for start in {"/", path}:
                response = server.get(start + iri.removeprefix(base), headers={"Accept": "application/n-triples"})
                assert f"<{iri}> <" in response.text
        assert "collocatesWith" in server.get("/ontology").text
        for name in ("entry/rain-n", f"collocation/{HEAVY_RAIN}"):
            for address in links_of(server.get(path + name, headers=HTML)).values():
                assert not address.startswith("/") or server.get(address).status_code == 200, address
        query = f"ASK FROM <{base}> {{ ?s ?p ?o }}"
        assert server.get(f"{path}sparql", params={"query": query}).json()["boolean"] is True


def test_resource_pages_lead_with_labels_and_list_edges_both_ways(server):
    synset = text_of(server.get("/resource", params={"iri": WN30 + "11501381-n"}, headers=HTML))
    assert synset.startswith("rain, rainfall ")
    assert synset.index("rdfs:label") < synset.index("cwn:collocatesWith") < synset.index("Edges from it")
    assert ("heavy rain" in synset, "lluvia (agua)" in synset) == (True, True)
    collocate = server.get("/sense/heavy-01190683-a", headers=HTML)
    assert "Edges to it" in text_of(collocate)
    edge = server.get(links_of(collocate)["heavy rain"], headers=HTML)
    assert ("Translations (2)" in text_of(edge), "lluvia intensa = heavy rain" in text_of(edge)) == (True, True)


def test_long_lists_of_a_resource_come_in_pages(server, graph):
    address, entries = "/lexicon/en", []
    while address:
        links = links_of(server.get(address, headers=HTML))
        listed = lxml.html.fromstring(server.get(address, headers=HTML).text).xpath("//dd//small/text()")
        entries, address = entries + listed, links.get("Next →")
    assert len(set(entries)) == len(entries) == len(list(graph.dictionary().all_words)) > 50


def test_outside_identifiers_have_a_page(server, graph):
    for iri in graph.sense("rain%1:19:00::").links:
        links = links_of(server.get("/resource", params={"iri": iri}, headers=HTML))
        assert (links["Open it there"], "rain, rainfall" in links) == (iri, True)
    term = PREFIXES["ontolex"] + "LexicalEntry"
    assert links_of(server.get("/resource", params={"iri": term}, headers=HTML))["Open it there"] == term
    assert server.get("/resource", params={"iri": "javascript:alert(1)"}, headers=HTML).status_code == 404


def test_downloads_show_edges_size_checksum_and_licence(server, graph):
    page = server.get("/downloads")
    rows = [
        [cell.text_content().strip() for cell in row] for row in lxml.html.fromstring(page.text).xpath("//tbody/tr")
    ]
    assert len(rows) == 10
    for name, _, size, licence, checksum in rows:
        content = server.get(f"/{name}").content
        assert (checksum, size) == (hashlib.sha256(content).hexdigest(), f"{len(content) / 1000:.1f} kB")
        assert licence == "Its sources’ terms"  # the mined corpus states none
    edges = {name: int(count) for name, count, *_ in rows}
    high = sum(edge.confidence >= 0.8 for edge in graph.dictionary().lexicon().edges)
    assert [edges[f"colwordnet{cut}.nt.gz"] for cut in ("", "-high", "-es")] == [504, high, 4]
    assert " ".join(wordnet_notice().split()) in text_of(page)
    assert server.get("/colwordnet-fr.ttl.gz", headers={"Range": "bytes=0-1"}).content == b"\x1f\x8b"


def test_json_api(server, graph, run):
    def printed(*arguments):
        return json.loads(run(*arguments, "--graph", graph.folder, "--format", "json").stdout)

    assert server.get("/api/lookup?word=Rains").json() == printed("lookup", "rain")
    filtered = server.get("/api/lookup?word=heavy&reverse=true&category=Magn&min_confidence=high").json()
    assert filtered == printed("lookup", "heavy", "--reverse", "--category", "intense", "--min-confidence", "high")
    assert (filtered[0]["construction"], filtered[0]["salience"]) == ("adjective-noun", 0.91)
    assert [each["language"] for each in server.get("/api/lookup?word=lluvias&language=es").json()] == ["es", "es"]
    for phrase, verdict in {"heavy rain": "known", "strong rain": "mistake", "sharp promise": "unlisted"}.items():
        answer = server.get("/api/check", params={"phrase": phrase}).json()
        assert (answer["verdict"], answer) == (verdict, printed("check", phrase))
    translated = server.get("/api/translate?phrase=prendre+une+décision&from=fr&to=en").json()
    assert translated == printed("translate", "prendre une décision", "--from", "fr", "--to", "en")
    assert translated[0]["pattern"] == "make a decision"
    assert [each["word"] for each in server.get("/api/complete?prefix=RAIN").json()] == ["rain", "rainfall"]
    unknown = server.get("/api/lookup?word=rian")
    assert (unknown.status_code, unknown.json()["suggestions"]) == (404, ["rain"])
    bad = ("lookup", "lookup?word=rain&category=x", "lookup?word=rain&language=xx", "translate?phrase=a+b", "proofread")
    for path in (*bad, "check?phrase=" + "a+" * 200):
        response = server.get(f"/api/{path}")
        assert (response.status_code, bool(response.json()["error"])) == (400, True)


NAMES = "path request name page list sense category filter pos language min_confidence template word apply from to"
VALUES = st.text(max_size=8) | st.sampled_from(["rain", "heavy", "all", "es", "2", "9" * 30, "²", MARKUP])


@settings(max_examples=30)
@given(
    st.just("rain") | VALUES,
    st.just("wind") | VALUES,
    st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=2),
)
def test_any_parameter_stays_text(server, first, second, others):
    params = {"q": first, "a": first, "b": second, "query": second, "iri": first, "reverse": second} | others
    for path in ("/word", "/picture", "/compare", "/translate", "/query", "/resource", "/entry/rain-n"):
        response = server.get(path, params=params, headers=HTML)
        assert response.status_code < 500
        assert MARKUP not in response.text


def test_private_unless_published(server, graph):
    foreign = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert server.url.startswith("http://127.0.0.1:")
    assert server.get("/api/lookup?word=rain", headers=foreign).status_code == 421
    assert "access-control-allow-origin" not in server.get("/sparql", headers={"Origin": foreign["Origin"]}).headers
    with serving(graph.folder, "--public") as public:
        response = public.get("/sparql", params={"query": "ASK {}"}, headers=foreign)
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, "*")
        for path in ("/word?q=rain", "/word?q=heavy", f"/collocation/{HEAVY_RAIN}", "/api/lookup?word=rain"):
            assert "Our private rain" in server.get(path).text
            proxied = [server.get(path, headers=each).text for each in ({"Host": "w3id.org"}, {"Forwarded": "for=_a"})]
            for seen in (public.get(path).text, *proxied):
                assert ("Our private rain" in seen, "fell on the nation" in seen) == (False, True)
        everything = public.get("/sparql", params={"query": "SELECT ?o { ?s ?p ?o }"}).text
        assert ("Our private rain" in everything, "fell on the nation" in everything) == (False, True)
