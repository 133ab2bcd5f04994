"""The server as people first meet it: a store to load, an extra or a parser to fetch, other builds, and a proxy."""

import shutil
import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import lxml.html
import pytest
from serving import HEAVY_RAIN, HTML, MARKUP, WITHOUT_SPACY, links_of, mock_server, serving, site_lexicon, text_of

import colwordnet
from colwordnet.files import FolderLock

NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:PORT;
    location /data/v1/ { proxy_pass SERVER; proxy_set_header Host $http_host; }
    location / { return 404; }
  }
}
"""


def marks(response, kind):
    return lxml.html.fromstring(response.text).xpath(f"//button[@class='mark {kind}']/text()")


@pytest.mark.parametrize("interrupted", [False, True])
def test_the_store_is_loaded_on_first_need_and_outside_the_time_limit(graph_folder, tmp_path, monkeypatch, interrupted):
    """Corrections call for a store in the cache. The test holds its lock, so loading lasts as long as we like."""
    (tmp_path / "no.csv").write_text("base,collocate,category,verdict\nrain,light,weak,reject\n")
    monkeypatch.setenv("COLWORDNET_CACHE", str(tmp_path))
    monkeypatch.setenv("COLWORDNET_CORRECTIONS", str(tmp_path / "no.csv"))
    expected = "The graph is being loaded|The graph is loaded|Applied|.*no.csv"
    with serving(graph_folder, "--timeout", 1, may_log=expected) as server, ThreadPoolExecutor(1) as pool:
        assert "light rain" not in text_of(server.get("/word?q=rain").raise_for_status())
        (home := next(tmp_path.glob("graphs/*/*/en.index")).with_name("sparql")).mkdir()
        with FolderLock(home):
            assert server.get("/api/status").json()["store"] == ""
            asking = pool.submit(server.get, "/sparql", params={"query": 'ASK { ?e cwn:pattern "light rain"@en }'})
            waiting = server.get("/entry/rain-n", headers=HTML)
            assert (waiting.status_code, "is being loaded" in text_of(waiting)) == (503, True)
            assert "is being loaded" in server.get("/api/status").json()["store"]
            assert server.get("/word?q=wind").is_success
            if interrupted:
                server.process.send_signal(signal.SIGINT)
                assert server.process.wait(60) == 0
                return
        assert asking.result().json()["boolean"] is False
        assert server.get("/entry/rain-n", headers=HTML).is_success


def test_the_base_install_checks_phrases_and_says_what_texts_need(site_folder):
    with serving(site_folder, command=WITHOUT_SPACY) as server:
        assert "needs the 'text' extra (spacy is missing). Run: pip install" in text_of(server.get("/check"))
        mistake = server.get("/check?q=did+a+mistake")
        assert "“did a mistake” is a mistake" in text_of(mistake)
        change = lxml.html.fromstring(mistake.text).xpath("//button[@name='apply']/@value")[0]
        repaired = server.post("/check", data={"text": "did a mistake", "apply": change})
        assert "“made a mistake” is a known collocation" in text_of(repaired)
        assert "is not listed" in text_of(server.get("/check?q=sharp+promise"))
        refused = server.post("/annotate", data={"text": f"{MARKUP} {'Heavy rain fell. ' * 9}"})
        assert (refused.status_code, MARKUP in text_of(refused), MARKUP in refused.text) == (400, True, False)
        assert "'text' extra" in server.post("/api/proofread", data={"text": "It rains."}).json()["error"]
        assert "colwordnet proofread" in server.post("/api/proofread", data={"text": "rain " * 5000}).json()["error"]


@pytest.mark.models
def test_a_cold_first_use_fetches_the_parser_and_marks_the_text(site_folder, tmp_path):
    text = f"😀 {MARKUP}\r\n\r\nAfter that, she made a decision. I did a mistake."
    with serving(site_folder, environment={"COLWORDNET_CACHE": tmp_path}, may_log="Downloading|Unpacking") as server:
        page = server.post("/check", data={"text": text})
        assert (marks(page, "good"), marks(page, "mistake")) == (["made", "decision"], ["did"])
        assert MARKUP not in page.text
        (flag,) = server.post("/api/proofread", data={"text": text}).json()
        assert (text[slice(*flag["span"])], flag["suggestions"][0]) == ("did", "made")
        assert "downloads a parser" not in text_of(server.get("/check"))


@pytest.mark.models
def test_ctrl_c_does_not_wait_for_a_download(site_folder, tmp_path):
    asked, finished = threading.Event(), threading.Event()
    with mock_server(lambda: asked.set() or finished.wait(120)) as mirror, ThreadPoolExecutor(1) as pool:
        cold = {"COLWORDNET_CACHE": tmp_path, "COLWORDNET_CONDA_FORGE": mirror, "NO_PROXY": "127.0.0.1"}
        with serving(site_folder, environment=cold, may_log="Downloading") as server:
            pool.submit(server.post, "/check", data={"text": "It rains. It pours."})
            assert asked.wait(120)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
        finished.set()


@pytest.mark.models
def test_a_build_with_definitions_examples_and_published_sentences(lexicon_path, tmp_path):
    lexicon = site_lexicon(lexicon_path, tmp_path / "site.cwn")
    built = colwordnet.build(lexicon, tmp_path / "graph", definitions=True, examples=True, sentences=True)
    graph = colwordnet.open(built.folder)
    seen = graph.evidence("decision")[graph.lookup("decision", category="perform")[0].edge]
    sentence = " ".join(seen[0].sentences[0].split())
    with serving(built.folder, "--public") as server:
        wind = text_of(server.get("/word?q=wind"))
        assert "air moving (sometimes with considerable force)" in wind
        assert "“trees bent under the fierce winds”" in wind
        assert sentence in text_of(server.get("/word?q=decision"))
        rain = text_of(server.get(f"/collocation/{HEAVY_RAIN}"))
        assert ("water falling in drops" in rain, "Our private rain" in rain) == (True, True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_another_base_iri_behind_nginx(lexicon_path, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    base = f"http://127.0.0.1:{port}/data/v1/"
    folder = colwordnet.build(lexicon_path, tmp_path / "graph", base_iri=base).folder
    with (
        serving(folder, "--public") as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as web,
    ):
        (tmp_path / "nginx.conf").write_text(NGINX.replace("PORT", str(port)).replace("SERVER", server.url))
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                while nginx.poll() is None and not (tmp_path / "nginx.pid").exists():
                    time.sleep(0.05)
                for name in (
                    "",
                    "word?q=rain",
                    f"collocation/{HEAVY_RAIN}",
                    "downloads",
                    "entry/rain-n",
                    "query",
                    "check",
                ):
                    page = lxml.html.fromstring(web.get(base + name, headers=HTML).raise_for_status().text)
                    for address in set(page.xpath("//@href | //@src | //@action")):
                        assert not address.startswith("/") or web.get(address, follow_redirects=True).is_success, (
                            address
                        )
                query = 'SELECT ?edge { ?edge cwn:pattern "heavy rain"@en }'
                edge = web.post(base + "sparql", data={"query": query}).json()["results"]["bindings"][0]["edge"][
                    "value"
                ]
                assert f"<{edge}> <" in web.get(edge, headers={"Accept": "application/n-triples"}).text
                assert f"<{base}sparql>" in web.get(base + "sparql", headers={"Accept": "application/n-triples"}).text
                assert links_of(web.get(base + "downloads"))["CC BY 4.0"].startswith("https://creativecommons.org/")
            finally:
                nginx.terminate()
