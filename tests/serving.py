"""Start the real `colwordnet serve` for a test, and read its pages."""

import html
import http.server
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import httpx
import lxml.html
from msgspec.structs import replace

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.graph.recipe import PUBLISHED
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.records import Activity, Evidence, Mistake, Source

COMMAND = [sys.executable, "-c", "from colwordnet.cli import main; main()", "serve"]
WITHOUT_SPACY = [sys.executable, "-c", f"import sys; sys.modules['spacy'] = None; {COMMAND[2]}", "serve"]
HTML = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
MARKUP = '<script>alert("x")</script>'
HEAVY_RAIN = "rain-11501381-n--intense--heavy-01190683-a"


@contextmanager
def serving(folder, *options, command=COMMAND, environment=None, may_log=""):
    """Yield a client with `url` and `process`. No folder means the release.

    A line that the server logs after its greeting fails the test, unless it begins as the pattern `may_log` says.
    """
    arguments = [*command, *(["--graph", folder] if folder else []), "--port", "0", *map(str, options)]
    variables = os.environ | {name: str(value) for name, value in (environment or {}).items()}
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, env=variables) as process:
        try:
            greeting = "".join(process.stderr.readline() for _ in range(3))
            url = re.search(r"Explorer: (http://\S+)/", greeting)[1]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.url, client.process = url, process
                yield client
        finally:
            process.terminate()
            log = process.stderr.read()
    assert all(may_log and re.match(may_log, line) for line in log.splitlines()), log


@contextmanager
def mock_server(answer):
    """A server on loopback that gives 404 to everything, once `answer` has returned. It yields its URL."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer()
            with suppress(OSError):  # the client may have gone
                self.send_error(404)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}/"
        mock.shutdown()


def text_of(response):
    """A page's main part as a reader sees it."""
    main = response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    spaced = re.sub(r"</(li|h\d|p|dt|dd|td)>", " ", main)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def links_of(response):
    """The addresses in a page's main part, by their words."""
    links = lxml.html.fromstring(response.text).xpath("//main//a")
    return {" ".join(link.text_content().split()): link.get("href") for link in reversed(links)}


def site_lexicon(fixture, path):
    """The fixture with corpus evidence and known mistakes, and with markup in a pattern, a sentence and a name."""
    lexicon, shipped = read_lexicon(fixture), release_dictionary("en")
    keys = {edge.pattern: edge.key for edge in reversed(lexicon.edges)}
    edges = [replace(edge, pattern=MARKUP) if edge.pattern == "fine rain" else edge for edge in lexicon.edges]
    runs = [
        Activity("mine", "mined", "Mined", sources=(Source(f"News {MARKUP}"),)),
        Activity("open", "mined", "Examples", {PUBLISHED: "yes"}, (Source("Open speeches", "public domain"),)),
    ]
    evidence = [
        Evidence(keys["heavy rain"], "mine", 1234, 9.5, 4, 80, (f"Our private rain fell. {MARKUP}",)),
        Evidence(keys["heavy rain"], "open", 2, 5, 3, 20, ("Heavy rain fell on the nation.",)),
    ]
    mistakes = [Mistake(keys["heavy rain"], "strong"), Mistake(keys["make a mistake"], "do")]
    words = [shipped.word(word.lemma, word.pos) or word for word in lexicon.words]  # format 1 names no tenses
    more = {"activities": [*lexicon.activities, *runs], "evidence": evidence, "mistakes": mistakes}
    return write_lexicon(replace(lexicon, edges=edges, words=words, **more), path).path
