"""Virtuoso, loaded as docs/publishing.md says, answers the templates as Oxigraph does."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pyoxigraph as ox
import pytest
from graphs import oxigraph_answer, publishers, unpacked, with_evidence

import colwordnet
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.store.templates import template, template_names

pytestmark = pytest.mark.slow
GRAPH = "https://w3id.org/colwordnet/"
SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
TransactionFile = virtuoso.trx
ErrorLogFile = virtuoso.log
[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = ., {folder}
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 4
"""


@pytest.fixture(scope="module")
def folder(lexicon_path, tmp_path_factory):
    lexicon, folder = with_evidence(read_lexicon(lexicon_path)), tmp_path_factory.mktemp("dumps")
    write_lexicon(lexicon, folder / "mined.cwn")
    (folder / "publishers.ttl").write_text(publishers(lexicon))
    return colwordnet.build(folder / "mined.cwn", folder).folder


@pytest.fixture(scope="module")
def oxigraph(folder):
    store = ox.Store()
    store.load(unpacked(folder / "colwordnet.nt.gz"), ox.RdfFormat.N_TRIPLES)
    store.load(path=folder / "publishers.ttl")
    return store


@pytest.fixture(scope="module")
def virtuoso(folder, tmp_path_factory):
    """A function from a query and a dump's suffix to Virtuoso's answer."""
    if not (program := shutil.which("virtuoso-t")):
        pytest.skip("Virtuoso is not installed")
    isql = shutil.which("isql-vt") or Path(program).with_name("isql")  # Debian's name, then Virtuoso's own
    home = tmp_path_factory.mktemp("virtuoso")
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        sql, http = first.getsockname()[1], second.getsockname()[1]
    (home / "virtuoso.ini").write_text(SETTINGS.format(sql=sql, http=http, folder=folder))

    def execute(statements):
        done = subprocess.run([isql, f"127.0.0.1:{sql}", "dba", "dba", f"exec={statements}"], capture_output=True)
        assert b"Error" not in done.stdout + done.stderr, done

    def ask(query, suffix):
        triples = "CONSTRUCT {" in query
        response = httpx.post(
            f"http://127.0.0.1:{http}/sparql",
            data={"query": query, "default-graph-uri": [GRAPH + suffix, GRAPH + "publishers"]},
            headers={"Accept": "text/turtle" if triples else "application/sparql-results+xml"},
            timeout=120,
            trust_env=False,
        )
        assert response.is_success, response.text
        if not triples:
            return oxigraph_answer(ox.parse_query_results(response.content, ox.QueryResultsFormat.XML))
        copy = ox.Store()
        copy.load(response.content, ox.RdfFormat.TURTLE)
        return oxigraph_answer(copy.query("CONSTRUCT WHERE { ?s ?p ?o }"))

    log = home / "output.log"
    with log.open("wb") as output, subprocess.Popen([program, "+foreground"], cwd=home, stderr=output) as server:
        try:
            deadline = time.monotonic() + 300
            while b"Server online at" not in log.read_bytes():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            files = {"colwordnet.nt.gz": "nt", "colwordnet.ttl.gz": "ttl", "publishers.ttl": "publishers"}
            execute("".join(f"ld_dir('{folder}', '{name}', '{GRAPH}{graph}');" for name, graph in files.items()))
            execute("rdf_loader_run(); checkpoint;")
            yield ask
        finally:
            server.kill()


@pytest.mark.parametrize("suffix", ["nt", "ttl"])
@pytest.mark.parametrize("name", [*sorted(set(template_names()) - {"translate"}), "count"])
def test_the_same_answers(virtuoso, oxigraph, name, suffix):
    query = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }" if name == "count" else template(name).text
    assert virtuoso(query, suffix) == oxigraph_answer(oxigraph.query(query)) != []
