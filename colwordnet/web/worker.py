"""A process that answers SPARQL queries, one at a time.

Oxigraph cannot interrupt a query, so the kernel ends this process when one passes its time or memory.
"""

import os
import resource
import signal
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pyoxigraph as ox
from msgspec import msgpack

from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.store.limits import check_query
from colwordnet.web.guard import refuse_service
from colwordnet.web.limits import Limits
from colwordnet.web.negotiation import RDF_TYPES, RESULT_TYPES, Refusal, negotiate

LENGTH = struct.Struct("!Q")  # before each message


class Question(NamedTuple):
    query: str
    accept: str
    default_graphs: list[str]
    named_graphs: list[str]


class Answer(NamedTuple):
    status: int
    media_type: str
    body: bytes


def framed(message: Question | Answer) -> tuple[bytes, bytes]:
    data = msgpack.encode(message)
    return LENGTH.pack(len(data)), data


def answer(graph: Graph, question: Question, limits: Limits) -> Answer:
    """The whole result or an error: nothing is sent before the query has ended."""
    try:
        return _result(graph, question, limits)
    except Refusal as refusal:
        status, message = refusal.status, str(refusal)
    except SyntaxError as error:
        status, message = 400, f"The query is not valid SPARQL: {error}"
    except (ColWordNetError, ValueError, RuntimeError) as error:
        status, message = 400, f"The query cannot be run: {error}"
    except OSError as error:
        status, message = 500, f"The store cannot be read: {error}"
    return Answer(status, "text/plain", f"{message}\n".encode())


def _result(graph: Graph, question: Question, limits: Limits) -> Answer:
    current, prefixes = graph.current, graph.namespaces
    check_query(question.query)
    refuse_service(question.query, prefixes)
    dataset: dict[str, Any] = {}
    if question.default_graphs or question.named_graphs:
        dataset["default_graph"] = [ox.NamedNode(iri) for iri in question.default_graphs]
        dataset["named_graphs"] = [ox.NamedNode(iri) for iri in question.named_graphs]
    results = current.store.query(question.query, prefixes=prefixes, **dataset)
    if isinstance(results, ox.QueryTriples):
        media_type = negotiate(question.accept, tuple(RDF_TYPES))
        body = ox.serialize(results, format=RDF_TYPES[media_type], prefixes=prefixes) or b""
    else:
        media_type = negotiate(question.accept, tuple(RESULT_TYPES))
        body = results.serialize(format=RESULT_TYPES[media_type]) or b""
    if len(body) > limits.result_megabytes << 20:
        raise Refusal(503, f"The result is larger than {limits.result_megabytes} MB. Use LIMIT, or download the dumps.")
    return Answer(200, media_type, body)


def _cap_memory(megabytes: int) -> None:
    """On Linux. The allowance comes on top of what the open store has mapped, which grows with the cores."""
    with suppress(FileNotFoundError, ValueError):  # another system, or one that already sets a lower limit
        mapped = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (mapped + (megabytes << 20),) * 2)


def main(folder: str, seconds: str, megabytes: str) -> None:
    """Serve standard input until it ends, as it does when the server dies."""
    graph, limits = Graph(folder), Limits(float(seconds), int(megabytes))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _cap_memory(limits.megabytes)
    questions, decoder = sys.stdin.buffer, msgpack.Decoder(Question)
    with os.fdopen(sys.stdout.fileno(), "wb") as answers:  # buffered, whatever PYTHONUNBUFFERED says
        answers.write(LENGTH.pack(0))  # ready
        answers.flush()
        while header := questions.read(LENGTH.size):
            question = decoder.decode(questions.read(*LENGTH.unpack(header)))
            signal.setitimer(signal.ITIMER_REAL, limits.seconds)
            reply = answer(graph, question, limits)
            signal.setitimer(signal.ITIMER_REAL, 0)
            answers.writelines(framed(reply))
            answers.flush()
            del reply


if __name__ == "__main__":
    main(*sys.argv[1:])
