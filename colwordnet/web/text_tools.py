"""Run `proofread` and `annotate` for the pages: one text at a time, and with word of what a first use is doing."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib.util import find_spec
from typing import Any, Literal

from starlette.requests import Request

import colwordnet
from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.graph.graph import Graph
from colwordnet.languages import load_language
from colwordnet.progress import log
from colwordnet.sources.download import SPACY_MODELS, installed_spacy_model
from colwordnet.web.exchange import read_body, read_fields
from colwordnet.web.negotiation import Refusal

MAX_CHARACTERS = 20_000
MAX_WAITING = 32
Tool = Literal["proofread", "annotate"]


async def read_form(request: Request) -> dict[str, str]:
    fields = read_fields(await read_body(request) if request.method == "POST" else request.scope["query_string"])
    return {name: values[0] for name, values in fields.items()}


def missing_extra() -> str:
    """How to install what texts need. Empty if it is there."""
    try:
        with needs_extra("text"):
            if not find_spec("spacy"):
                raise ModuleNotFoundError(name="spacy")
    except ColWordNetError as error:
        return str(error)
    return ""


def megabytes_to_fetch(language: str) -> int:
    parser = load_language(language).parser
    return 0 if installed_spacy_model(parser) else SPACY_MODELS[parser].megabytes


async def in_daemon_thread(work: Callable[..., Any], *arguments: Any) -> Any:
    """Ctrl-C would wait for a thread of the pool, and a first use may be downloading for minutes."""
    outcome: Future[Any] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work(*arguments))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


class TextTools:
    def __init__(self) -> None:
        self.step = ""  # of a first use, such as a download
        self._turn = asyncio.Lock()  # the parser takes one text at a time
        self._waiting, self._used = 0, set[tuple[Tool, str]]()

    async def run(self, tool: Tool, text: str, graph: Graph, language: str) -> list[Any]:
        if len(text) > MAX_CHARACTERS:
            raise Refusal(
                413, f"A text has at most {MAX_CHARACTERS:,} characters here. For more, run: colwordnet {tool}"
            )
        if self._waiting >= MAX_WAITING:
            raise Refusal(503, "Too many texts are waiting. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:  # waiting here leaves the threads to the other pages
                return await in_daemon_thread(self._call, tool, text, graph, load_language(language).code)
        finally:
            self._waiting -= 1

    def _call(self, tool: Tool, text: str, graph: Graph, language: str) -> list[Any]:
        thread = threading.get_ident()

        def note_step(record: logging.LogRecord) -> bool:
            if record.thread == thread:
                self.step = record.getMessage()
            return True

        if (tool, language) not in self._used:
            self.step = f"Loading the {load_language(language).name} models, which takes a few seconds the first time"
        log.addFilter(note_step)
        try:
            found = getattr(colwordnet, tool)(text, graph=graph, language=language)
        finally:
            log.removeFilter(note_step)
            self.step = ""
        self._used.add((tool, language))
        return found
