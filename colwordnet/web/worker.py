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
from typing import NamedTuple

import pyoxigraph as ox
from msgspec import msgpack

from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.store.limits import check_query
from colwordnet.web.dataset import resolve_dataset
from colwordnet.web.guard import refuse_service
from colwordnet.web.limits import Limits
from colwordnet.web.negotiation import RDF_TYPES, RESULT_TYPES, Refusal, negotiate
from colwordnet.web.syntax_errors import explain

LENGTH = struct.Struct("!Q")  # before each message


class Question(NamedTuple):
    query: str
    accept: str
    format: str  # a media type, or empty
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
        status, message = 400, explain(question.query, error, graph.namespaces)
    except (ColWordNetError, ValueError, RuntimeError) as error:
        status, message = 400, f"The query cannot be run: {error}"
    except OSError as error:
        status, message = 500, f"The store cannot be read: {error}"
    return Answer(status, "text/plain", f"{message}\n".encode())


def _result(graph: Graph, question: Question, limits: Limits) -> Answer:
    current, prefixes = graph.current, graph.namespaces
    check_query(question.query)
    query, dataset = resolve_dataset(
        question.query, question.default_graphs, question.named_graphs, current.base_iri, prefixes
    )
    refuse_service(query, prefixes)
    results = current.store.query(query, base_iri=current.base_iri, prefixes=prefixes, **dataset)
    if isinstance(results, ox.QueryTriples):
        media_type = _media_type(question, tuple(RDF_TYPES))
        body = ox.serialize(results, format=RDF_TYPES[media_type], prefixes=prefixes) or b""
    else:
        media_type = _media_type(question, tuple(RESULT_TYPES))
        body = results.serialize(format=RESULT_TYPES[media_type]) or b""
    if len(body) > limits.result_megabytes << 20:
        raise Refusal(503, f"The result is larger than {limits.result_megabytes} MB. Use LIMIT, or download the dumps.")
    return Answer(200, media_type, body)


def _media_type(question: Question, offers: tuple[str, ...]) -> str:
    """A `format` comes before Accept, if this kind of query has it. Plain JSON and XML are the standard's own."""
    if question.format not in offers:
        return negotiate(question.accept, offers)
    syntax = question.format.removeprefix("application/")
    return next((offer for offer in offers if offer.endswith(f"+{syntax}")), question.format)


def _cap_memory(megabytes: int) -> None:
    """On Linux. The allowance comes on top of what the open store has mapped, which grows with the cores."""
    with suppress(FileNotFoundError, ValueError):  # another system, or one that already sets a lower limit
        mapped = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (mapped + (megabytes << 20),) * 2)


def _open_store(graph: Graph) -> None:
    """Before a query's clock starts. If it fails, the query will say why."""
    with suppress(ColWordNetError, OSError):
        _ = graph.current.store


def main(folder: str, seconds: str, megabytes: str) -> None:
    """Serve standard input until it ends, as it does when the server dies."""
    graph, limits = Graph(folder or None), Limits(float(seconds), int(megabytes))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _open_store(graph)
    _cap_memory(limits.megabytes)
    questions, decoder = sys.stdin.buffer, msgpack.Decoder(Question)
    with os.fdopen(sys.stdout.fileno(), "wb") as answers:  # buffered, whatever PYTHONUNBUFFERED says
        answers.write(LENGTH.pack(0))  # ready
        answers.flush()
        while header := questions.read(LENGTH.size):
            question = decoder.decode(questions.read(*LENGTH.unpack(header)))
            _open_store(graph)
            signal.setitimer(signal.ITIMER_REAL, limits.seconds)
            reply = answer(graph, question, limits)
            signal.setitimer(signal.ITIMER_REAL, 0)
            answers.writelines(framed(reply))
            answers.flush()
            del reply


if __name__ == "__main__":
    main(*sys.argv[1:])
