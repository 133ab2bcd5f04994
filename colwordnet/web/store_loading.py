"""Load the store when SPARQL or an IRI first needs it.

A process of its own does that, so that pages stay quick meanwhile, its memory is given back, and Ctrl-C ends it.
"""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress

from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.graph.snapshot import Snapshot
from colwordnet.progress import log
from colwordnet.web.negotiation import Refusal

LOADING = (
    "The graph is being loaded for SPARQL and linked data. This happens once, and takes a minute or two. "
    "The dictionary can be used meanwhile."
)


def python_module(name: str, *arguments: object) -> list[str]:
    return [sys.executable, "-P", "-m", name, *map(str, arguments)]


class StoreLoading:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._loaded: Snapshot | None = None
        self._task: asyncio.Task[str] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    async def wait(self) -> None:
        """Return when the store can be opened at once. The loading goes on if the caller gives up."""
        current = self._graph.current
        if current is not self._loaded and not current.has_store:
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._load())
            if problem := await asyncio.shield(self._task):
                raise Refusal(503, f"The graph could not be loaded for SPARQL. {problem}")
        self._loaded = current

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def _load(self) -> str:
        """What went wrong, if anything did."""
        log.info(LOADING)
        command = python_module(__name__, self._graph.folder or "")
        loader = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
        try:
            said, _ = await loader.communicate()
        finally:
            with suppress(ProcessLookupError):
                loader.kill()
            await loader.wait()
        problem = (said.decode(errors="replace") or "The machine may lack memory.") if loader.returncode else ""
        log.info(problem or "The graph is loaded.")
        return problem


def main(folder: str) -> None:
    try:
        _ = Graph(folder or None).current.store
    except (ColWordNetError, OSError) as error:
        print(error, end="")
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
