"""/sparql beside `oxigraph serve-read-only` on the same store, and the time of the explorer's pages.

Needs the `oxigraph` command: pip install oxigraph
"""

import asyncio
import json
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode

import httptools
import uvloop
from _common import COMMAND, parser, scaled

import colwordnet
from colwordnet.store.templates import template

WORDS, ROUNDS, REPEATS = 200, 3, 15
PAGES = (
    "/",
    "/api/complete?prefix=ra",
    "/word?q=rain",
    "/word?q=attention",
    "/word?q=heavy&reverse=1",
    "/word?q=have&reverse=1",
    "/word?q=make&reverse=1",
    "/collocation/rain-11501381-n--intense--heavy-01190683-a",
    "/picture?q=storm",
    "/compare?a=make&b=do",
    "/check?q=made+a+photo",
)


class Client(asyncio.Protocol):
    """One kept-alive connection. It is lean, because it shares the machine with the server."""

    def connection_made(self, transport):
        self.transport, self.parser = transport, httptools.HttpResponseParser(self)

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, data):
        self.body.append(data)

    def on_message_complete(self):
        self.done.set_result((self.parser.get_status_code(), b"".join(self.body)))

    def connection_lost(self, error):
        if not self.done.done():
            self.done.set_exception(ConnectionError("the server closed the connection"))

    def get(self, path):
        self.body, self.done = [], asyncio.get_running_loop().create_future()
        accept = "application/sparql-results+json, text/html;q=0.5"
        self.transport.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept: {accept}\r\n\r\n".encode())
        return self.done


async def connect(port):
    return (await asyncio.get_running_loop().create_connection(Client, "127.0.0.1", port))[1]


@contextmanager
def started(command):
    """Run a server on a free port, which `command` gets as {port}."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = shutil.which(command[0], path=Path(sys.executable).parent) or command[0]
    arguments = [str(each).replace("{port}", str(port)) for each in command[1:]]
    with subprocess.Popen([program, *arguments], stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield port
        finally:
            server.terminate()


def workloads(graph):
    dictionary = graph.dictionary()
    nouns = sorted(word.lemma for word in dictionary.all_words if word.pos == "n" and dictionary.weight(word))
    nouns = nouns[:: max(1, len(nouns) // WORDS)]
    yield "`collocates` template", [template("collocates").bind({"word": noun}) for noun in nouns]
    yield "`links` template", [template("links").bind({"word": noun}) for noun in nouns]
    written = "<http://www.w3.org/ns/lemon/ontolex#writtenRep>"
    yield "One triple pattern", [f"SELECT ?form {{ ?form {written} {json.dumps(noun)}@en }}" for noun in nouns]


async def answers(port, paths):
    client = await connect(port)
    bodies = [(await client.get(path))[1] for path in paths]
    client.transport.close()
    return [sorted(json.dumps(row, sort_keys=True) for row in json.loads(b)["results"]["bindings"]) for b in bodies]


async def throughput(port, paths, clients, seconds):
    """Answers a second, and the number of errors."""
    statuses, queue, start = [], cycle(paths), time.perf_counter()

    async def ask_again_and_again():
        client = await connect(port)
        while True:
            statuses.append((await client.get(next(queue)))[0])
            if time.perf_counter() - start > seconds:
                return client.transport.close()

    await asyncio.gather(*(ask_again_and_again() for _ in range(clients)))
    return statuses.count(200) / (time.perf_counter() - start), len(statuses) - statuses.count(200)


async def compare_endpoints(graph, ours, theirs, clients, seconds):
    print(f"| Query, {clients} clients | ColWordNet, a second | Oxigraph, a second | Ratio | Errors |")
    print("|---|---|---|---|---|")
    for name, queries in workloads(graph):
        paths = [f"/sparql?{urlencode({'query': query})}" for query in queries]
        assert await answers(ours, paths) == await answers(theirs, paths), f"{name}: the servers disagree"
        runs = {ours: [], theirs: []}
        for port in [ours, theirs] * ROUNDS:
            runs[port].append(await throughput(port, paths, clients, seconds))
        our_rate, their_rate = (statistics.median(rate for rate, _ in each) for each in runs.values())
        errors = " and ".join(str(sum(count for _, count in each)) for each in runs.values())
        print(f"| {name} | {our_rate:,.0f} | {their_rate:,.0f} | {our_rate / their_rate:.2f} | {errors} |")


async def time_pages(port, paths):
    print("\n| Page | First, ms | Again, ms | kB |\n|---|---|---|---|")
    client = await connect(port)
    for path in paths:
        times = []
        for _ in range(1 + REPEATS):
            start = time.perf_counter()
            status, body = await client.get(path)
            times.append(1000 * (time.perf_counter() - start))
            assert status == 200, f"{path}: status {status}"
        print(f"| `{path}` | {times[0]:.0f} | {statistics.median(times[1:]):.0f} | {len(body) / 1000:.0f} |")


async def time_first_page(port, start):
    await (await connect(port)).get("/word?q=wind")
    print(f"From the command to the first entry: {time.perf_counter() - start:.2f} s")


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seconds", type=float, default=3, help="of each round")
    arguments.add_argument("--clients", type=int, default=16)
    arguments.add_argument("--pages", action="store_true", help="only the release's pages, which need no build")
    options = arguments.parse_args()
    if options.pages:
        start = time.perf_counter()
        with started(["colwordnet", "serve", "--port", "{port}"]) as port:
            uvloop.run(time_first_page(port, start))
            return uvloop.run(time_pages(port, PAGES))
    for scale in options.scale:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name, "graph")
            subprocess.run([COMMAND, "build", scaled(options.lexicon, scale, Path(name)), "--out", folder], check=True)
            print(f"\nSize {scale}\n")
            serve = ["colwordnet", "serve", "--graph", folder, "--port", "{port}"]
            peer = ["oxigraph", "serve-read-only", "--location", folder / "store", "--bind", "127.0.0.1:{port}"]
            with started(serve) as ours, started(peer) as theirs:
                uvloop.run(compare_endpoints(colwordnet.open(folder), ours, theirs, options.clients, options.seconds))
                uvloop.run(time_pages(ours, (*PAGES, "/entry/rain-n")))


if __name__ == "__main__":
    main()
