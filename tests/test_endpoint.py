"""The SPARQL protocol and its guards, on a real server with real clients."""

import os
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from serving import mock_server, serving
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, TURTLE, URLENCODED, XML, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

import colwordnet
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.rdf.iris import BASE_IRI
from colwordnet.store.templates import template
from colwordnet.web.guard import refuse_service

COLLOCATES = template("collocates").text
CONSTRUCT = "CONSTRUCT WHERE { <https://w3id.org/colwordnet/entry/rain-n> ?p ?o }"
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


@pytest.fixture(scope="module")
def server(three_languages):
    with serving(three_languages, "--timeout", 60, "--memory", 256) as client:
        yield client


@pytest.fixture(scope="module")
def other_endpoint():
    """A mock on loopback that counts who comes."""

    mock = SimpleNamespace(visits=0)
    with mock_server(lambda: setattr(mock, "visits", mock.visits + 1)) as mock.url:
        yield mock


def ask(server, query, accept="*/*"):
    return server.post("/sparql", data={"query": query}, headers={"Accept": accept})


def patterns(graph):
    return [edge.pattern for edge in graph.lookup("rain")]


@pytest.mark.parametrize(("method", "form"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_sparqlwrapper(server, graph, method, form):
    client = SPARQLWrapper(f"{server.url}/sparql")
    client.setMethod(method)
    client.setRequestMethod(form)

    def run(query, format):
        client.setQuery(query)
        client.setReturnFormat(format)
        return client.queryAndConvert()

    assert [row["pattern"]["value"] for row in run(COLLOCATES, JSON)["results"]["bindings"]] == patterns(graph)
    assert len(run(COLLOCATES, XML).getElementsByTagName("result")) == len(patterns(graph))
    assert run('SELECT ("é+&=雨" AS ?x) {}', JSON)["results"]["bindings"][0]["x"]["value"] == "é+&=雨"
    assert set(rdflib.Graph().parse(data=run(CONSTRUCT, TURTLE))) == set(run(CONSTRUCT, XML)) != set()
    with pytest.raises(QueryBadFormed, match="error at 1:"):
        run("SELECT * { ?s ?p }", JSON)


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflib_store(server, graph, method):
    store = SPARQLStore(f"{server.url}/sparql", method=method)
    remote = rdflib.Graph(store, identifier=rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
    assert [str(row.pattern) for row in remote.query(COLLOCATES)] == patterns(graph)
    assert len(rdflib.Graph(store).query(COLLOCATES)) == len(patterns(graph))
    assert len(remote) == len(graph.current.store)
    assert (None, None, rdflib.Literal("heavy rain", lang="en")) in remote


@pytest.mark.parametrize(
    ("query", "accept", "expected"),
    [
        (COLLOCATES, "", "application/sparql-results+json"),
        (COLLOCATES, "text/csv;q=0.9, application/sparql-results+xml;q=0.5", "text/csv"),
        (COLLOCATES, "Text/Tab-Separated-Values; charset=utf-8", "text/tab-separated-values"),
        (COLLOCATES, "application/sparql-results+json;q=0, application/*", "application/sparql-results+xml"),
        (CONSTRUCT, "*/*", "text/turtle"),
        (CONSTRUCT, "application/n-triples", "application/n-triples"),
        (CONSTRUCT, 'application/ld+json;profile="http://www.w3.org/ns/json-ld#expanded"', "application/ld+json"),
        (CONSTRUCT, 'application/ld+json;profile="a,b;q=0", text/turtle;q=0.5', "application/ld+json"),
    ],
)
def test_negotiation(server, query, accept, expected):
    response = ask(server, query, accept)
    assert (response.headers["content-type"].partition(";")[0], response.headers["vary"]) == (expected, "Accept")
    if query == CONSTRUCT:
        assert len(rdflib.Graph().parse(data=response.text, format=expected)) >= 3
    else:
        assert "heavy rain" in response.text


@pytest.mark.parametrize(
    ("query", "format", "expected"),
    [
        (COLLOCATES, "csv", "text/csv"),
        (COLLOCATES, "TSV", "text/tab-separated-values"),
        (COLLOCATES, "json", "application/sparql-results+json"),
        (COLLOCATES, "application/sparql-results+json", "application/sparql-results+json"),
        (CONSTRUCT, "nt", "application/n-triples"),
        (CONSTRUCT, "json", "application/ld+json"),
    ],
)
def test_the_format_parameter_comes_before_accept(server, query, format, expected):
    response = server.get("/sparql", params={"query": query, "format": format}, headers={"Accept": "application/xml"})
    assert response.headers["content-type"].partition(";")[0] == expected


def test_relative_iris_are_resolved_against_the_base(server):
    assert ask(server, "CONSTRUCT { <s> <p> 1 } WHERE {}", "application/n-triples").text.startswith(f"<{BASE_IRI}s> ")


@pytest.mark.parametrize(
    ("clauses", "parameters", "expected"),
    [
        ("{ PATTERN }", {}, {"en"}),
        ("{ PATTERN }", {"default-graph-uri": BASE_IRI}, {"en"}),
        ("{ PATTERN }", {"default-graph-uri": [BASE_IRI, f"{BASE_IRI}lexicon/fr"]}, {"en", "fr"}),
        ("FROM <BASE> { PATTERN }", {}, {"en"}),
        ("FROM <BASE> FROM lexicon:es { PATTERN }", {}, {"en", "es"}),
        ("FROM <BASE> { PATTERN }", {"default-graph-uri": f"{BASE_IRI}lexicon/es"}, {"es"}),
        ("FROM lexicon:es { PATTERN }", {}, {"es"}),
        ("{ graph\n<BASE> { PATTERN } }", {}, {"en"}),
        ("{ GRAPH <BASE> { PATTERN } }", {"named-graph-uri": BASE_IRI}, {"en"}),
        ("FROM NAMED <BASE> { GRAPH <BASE> { PATTERN } }", {}, {"en"}),
        ("{ { GRAPH <BASE> { PATTERN } } UNION { GRAPH lexicon:fr { PATTERN } } }", {}, {"en", "fr"}),
        ("{ GRAPH ?g { PATTERN } }", {}, {"es", "fr"}),
        ("{ GRAPH lexicon:es { GRAPH <BASE> { PATTERN } } }", {}, None),
        ("FROM lexicon:es { GRAPH <BASE> { PATTERN } }", {}, None),
    ],
)
def test_each_language_has_a_graph_name(server, clauses, parameters, expected):
    query = "SELECT ?code " + clauses.replace("PATTERN", "?lexicon lime:language ?code").replace("BASE", BASE_IRI)
    response = server.get("/sparql", params={"query": query} | parameters)
    if expected:
        assert {row["code"]["value"] for row in response.json()["results"]["bindings"]} == expected
    else:
        assert (response.status_code, "is the default graph here" in response.text) == (400, True)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("SELECT * {\n ?s ?p ?o\n ?a ?b ?c\n}", "error at 2:10: A full stop is missing"),
        ("SELECT * {\n ?s a ?o\n rdfs:label ?c\n}", "error at 2:9: A semicolon is missing"),
        ("SELECT * { ?s cnw:pattern ?o }", "error at 1:15: The prefix cnw: is not declared. Did you mean cwn:?"),
        ("SELECT * { VALUES ?floor { high } }", "error at 1:28: A bare word is no value"),
        ("SELCT * {}", "error at 1:1: Did you mean SELECT?"),
        ("SELECT ?a, ?b { ?a ?b ?c }", "error at 1:10: No comma belongs here"),
        ("SELECT * { ?s ?p }", "needs a subject, a predicate and an object"),
        ("SELECT * { ?s ?p ?o FILTER(?o > 1 }", "error at 1:27: This ( is never closed"),
        ("SELECT * { ?s ?p “rain” }", "straight quotes"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "must be grouped"),
        ("PREFIX a: <urn:a> INSERT DATA { a:a a:b a:c }", "read-only"),
    ],
)
def test_syntax_errors_name_their_place_and_cause(server, query, said):
    response = ask(server, query)
    assert (response.status_code, said in response.text, len(response.text) < 260) == (400, True, True), response.text


def test_service_description(server):
    described = rdflib.Graph().parse(f"{server.url}/sparql")
    service = described.value(None, rdflib.RDF.type, SD.Service)
    assert str(described.value(service, SD.endpoint)) == f"{server.url}/sparql"
    assert list(described.objects(service, SD.supportedLanguage)) == [SD.SPARQL11Query]
    assert server.get("/sparql", headers={"Accept": "text/html"}).headers["location"] == "/query"


def test_the_dataset_parameters_count(server):
    query = {"query": "ASK { ?s ?p ?o }"}
    assert server.get("/sparql", params=query).json()["boolean"] is True
    assert server.get("/sparql", params=query | {"default-graph-uri": "urn:none"}).json()["boolean"] is False
    assert server.get("/sparql", params=query | {"named-graph-uri": "no iri"}).status_code == 400


@pytest.mark.parametrize(
    ("status", "method", "request_"),
    [
        (400, "GET", {"params": [("query", "ASK {}"), ("query", "ASK {}")]}),
        (400, "GET", {"params": {"query": ""}}),
        (400, "GET", {"params": {"query": "ASK {}", "format": "pdf"}}),
        (400, "POST", {"data": {"other": "x"}}),
        (400, "POST", {"content": b"ASK {'\xff'}", "headers": {"Content-Type": "application/sparql-query"}}),
        (400, "POST", {"data": {"query": "DELETE WHERE { ?s ?p ?o }"}}),
        (400, "POST", {"data": {"query": "ASK " + "{" * 5000 + "}" * 5000}}),
        (400, "POST", {"data": {"query": "SELECT (<urn:unknown>(1) AS ?x) {}"}}),
        (400, "POST", {"data": {"query": "ASK {}"}, "headers": {"Accept": "nonsense"}}),
        (403, "POST", {"data": {"update": "CLEAR ALL"}}),
        (403, "POST", {"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}),
        (405, "PUT", {"data": {"query": "ASK {}"}}),
        (406, "POST", {"data": {"query": "ASK {}"}, "headers": {"Accept": "image/png"}}),
        (413, "POST", {"data": {"query": "ASK {}" + " " * (1 << 20)}}),
        (415, "POST", {"content": "ASK {}", "headers": {"Content-Type": "text/plain"}}),
    ],
)
def test_bad_requests(server, status, method, request_):
    assert server.request(method, "/sparql", **request_).status_code == status
    assert ask(server, "ASK { ?s ?p ?o }").json()["boolean"] is True


SPELLINGS = [
    "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
    "SELECT * { sErViCe#\nSILENT<URL>{?s ?p ?o} }",
    "SELECT * { SERVICESILENT<URL>{?s ?p ?o} }",
    "PREFIX : <URL> SELECT * { SERVICE:a {?s ?p ?o} }",
    "SELECT * { ?s ?p 1SERVICE<URL>{} }",
    "SELECT * { VALUES ?x { <URL> } SERVICE <URL> { ?s ?p ?x } }",
    "SELECT * { FILTER(1<2)SERVICE<URL>{} }",
    "PREFIX : <URL> SELECT * { FILTER(1<2)SERVICE:a#>\n{} }",
    "SELECT * { BIND(1<'>' AS ?x) SERVICE <URL> {} BIND('' AS ?y) }",
    "PREFIX : <URL> SELECT * { OPTIONAL { ?s ?p :a\\#b } SERVICE <URL> {} }",
    "ASK { FILTER EXISTS { SERVICE <URL> {} } }",
    'SELECT * { BIND("""a"b""" AS ?service) SERVICE <URL> {} }',
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_service_is_refused(server, graph, other_endpoint, spelling):
    query = spelling.replace("URL", other_endpoint.url)
    before = other_endpoint.visits
    response = ask(server, query)
    assert (response.status_code, other_endpoint.visits) == (403, before)
    assert "SERVICE is refused" in response.text
    with suppress(OSError, RuntimeError):  # unguarded, the same query does reach the mock
        graph.current.store.query(query).serialize(format=ox.QueryResultsFormat.JSON)
    assert other_endpoint.visits > before


@pytest.mark.parametrize(
    "spelling",
    [
        r"SELECT * { \u0053ERVICE <URL> {} }",
        r"SELECT * { SER\U00000056ICE <URL> {} }",
        r'SELECT * { BIND("\u0022 AS ?x) SERVICE <URL> {} BIND(\u0022" AS ?y) }',
        "PREFIX : <URL> PREFIX trueSERAICE: <URL> SELECT * { OPTIONAL { ?s ?p trueSERVICE:a {} } }",
        "SELECT * FROM <URL> { ?s ?p ?o }",
        "DESCRIBE <URL>",
        "ASK { ?s ?p ?o\n ?a ?b ?c SERVICE <URL> {} }",  # explaining the error tries the query with a full stop
        "ASK { GRAPH <https://w3id.org/colwordnet/> { SERVICE <URL> {} } }",
        "ASK { SERVCE <URL> {} }",
        "LOAD <URL>",
    ],
)
def test_nothing_else_reaches_another_host(server, other_endpoint, spelling):
    before = other_endpoint.visits
    assert ask(server, spelling.replace("URL", other_endpoint.url)).status_code in (200, 400, 403)
    assert other_endpoint.visits == before


def test_the_word_service_is_fine_elsewhere(server):
    query = """PREFIX service: <urn:service:>  # SERVICE <urn:x> {}
        SELECT ?service { VALUES ?service { "SERVICE <urn:x> {}" service:service '''a'service''' } }"""
    values = [row["service"]["value"] for row in ask(server, query).json()["results"]["bindings"]]
    assert values == ["SERVICE <urn:x> {}", "urn:service:service", "a'service"]
    broken = ask(server, 'SELECT * { ?s "service" }')
    assert (broken.status_code, "error at 1:" in broken.text) == (400, True)


@given(st.lists(st.sampled_from(["SERVICE", "seraice", '"', "'", "\\", "#", "<", ">", "\n", "{}"])).map("".join))
def test_any_string_passes_the_guard(text):
    assert refuse_service(f"ASK {{ ?s ?p {ox.Literal(text)} }}", {}) is None


@pytest.mark.slow
def test_runaways_are_stopped_while_others_are_answered(graph_folder):
    runaways = min(os.cpu_count(), 7) + 1  # as many as stand ready
    with serving(graph_folder, "--timeout", 6) as server, ThreadPoolExecutor(runaways) as pool:
        assert ask(server, "ASK {}").is_success
        running = [pool.submit(ask, server, ENDLESS) for _ in range(runaways)]
        time.sleep(1)
        assert ask(server, COLLOCATES).is_success
        assert server.get("/word?q=rain").is_success
        assert not any(each.done() for each in running)
        for each in running:
            assert (each.result().status_code, "time limit of 6 seconds" in each.result().text) == (503, True)
        assert ask(server, COLLOCATES).is_success


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_memory_is_capped_and_no_result_is_cut(server, graph):
    doubling = "".join(f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(30))
    response = ask(server, f'SELECT (STRLEN(?v30) AS ?n) {{ BIND("x" AS ?v0) {doubling} }}')
    assert (response.status_code, "256 MB" in response.text) == (503, True)
    wide = ask(server, f'SELECT ?text {{ ?s ?p ?o BIND("{"x" * 10_000}" AS ?text) }} LIMIT 7000')
    assert (wide.status_code, "larger than 64 MB" in wide.text) == (503, True)
    assert len(ask(server, "SELECT * { ?s ?p ?o }").json()["results"]["bindings"]) == len(graph.current.store)


def sent(server, query):
    """A connection that has asked, and reads nothing unless told to."""
    connection = socket.create_connection((server.base_url.host, server.base_url.port), 120)
    request = f"GET /sparql?{urlencode({'query': query})} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    connection.sendall(request.encode())
    return connection


def test_an_abandoned_query_is_stopped(graph_folder):
    with serving(graph_folder, "--workers", 1, "--timeout", 3600) as server:
        assert ask(server, "ASK {}").is_success
        with sent(server, ENDLESS):
            server.get("/api/status")  # by its answer, the query has been read
        assert ask(server, "ASK {}").is_success


@pytest.mark.slow
def test_stalled_readers_hold_bounded_memory(server):
    """The server has 256 MB for results, and each of these takes 60."""
    large = f'SELECT ?text {{ ?s ?p ?o BIND("{"x" * 10_000}" AS ?text) }} LIMIT 6000'
    stalled = []
    for _ in range(4):
        stalled.append(sent(server, large))
        assert stalled[-1].recv(12) == b"HTTP/1.1 200"
    while (response := ask(server, large)).status_code == 503:
        assert "other large results" in response.text
    assert len(response.json()["results"]["bindings"]) == 6000
    whole = []
    for connection in stalled:
        with connection, connection.makefile("rb") as stream:
            whole.append(len(stream.read()) > len(response.content))
    assert whole == [False, True, True, True]


def test_a_rebuild_fails_no_read(lexicon_path, tmp_path):
    lexicon = read_lexicon(lexicon_path)
    edges = [replace(edge, pattern=edge.pattern.replace("heavy rain", "HEAVY RAIN")) for edge in lexicon.edges]
    write_lexicon(replace(lexicon, edges=edges), tmp_path / "changed.cwn")
    folder, done = colwordnet.build(lexicon_path, tmp_path / "graph").folder, threading.Event()

    def read(path, params):
        while True:
            last = done.is_set()
            response = server.get(path, params=params).raise_for_status()
            if last:
                return response.text

    reads = [("/sparql", {"query": COLLOCATES}), ("/word", {"q": "rain"}), ("/api/check", {"phrase": "heavy rain"})]
    with serving(folder) as server, ThreadPoolExecutor(4) as pool:
        readers = [pool.submit(read, *each) for each in (*reads, ("/colwordnet.ttl.gz", {}))]
        try:
            for path in (tmp_path / "changed.cwn", lexicon_path, tmp_path / "changed.cwn"):
                colwordnet.build(path, folder)
        finally:
            done.set()
        assert ["HEAVY" in reader.result() for reader in readers][:3] == [True] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_server(graph_folder, stop):
    def alive():
        return [pid for pid in workers if b"colwordnet" in read(Path(f"/proc/{pid}/cmdline"))]

    def read(path):
        try:
            return path.read_bytes()
        except OSError:
            return b""

    with serving(graph_folder) as server:
        assert ask(server, "ASK {}").is_success
        parent = f"PPid:\t{server.process.pid}\n".encode()
        workers = [path.parent.name for path in Path("/proc").glob("[0-9]*/status") if parent in read(path)]
        assert alive()
        running = sent(server, ENDLESS if stop == signal.SIGINT else "ASK {}")  # Ctrl-C must log no traceback for it
        server.get("/api/status")
        server.process.send_signal(stop)
        assert server.process.wait(60) == (0 if stop == signal.SIGINT else -stop)
        running.close()
    deadline = time.monotonic() + 60
    while alive() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not alive()


def test_a_taken_port_is_explained(server, graph_folder, run):
    assert "another --port" in run("serve", "--graph", graph_folder, "--port", server.base_url.port, status=1).output
