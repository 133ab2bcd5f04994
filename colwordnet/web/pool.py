"""The worker processes behind /sparql: a few stay ready, and more start while slow queries hold those."""

import asyncio
import os
import signal
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from pathlib import Path

from msgspec import msgpack

from colwordnet.progress import log
from colwordnet.web.limits import Limits
from colwordnet.web.negotiation import Refusal
from colwordnet.web.store_loading import python_module
from colwordnet.web.worker import LENGTH, Answer, Question, framed

SLOW_SECONDS = 0.25
RETRY_SECONDS = 1
_DECODER = msgpack.Decoder(Answer)


class Pool:
    def __init__(self, folder: Path | None, limits: Limits) -> None:
        self._limits = limits
        self._command = python_module("colwordnet.web.worker", folder or "", limits.seconds, limits.megabytes)
        self._ready = min(os.cpu_count() or 1, 7) + 1
        self._idle: asyncio.Queue[Process] = asyncio.Queue()
        self._slow: set[Process] = set()
        self._keepers: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        self._limits = self._limits._replace(workers=0)
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def ask(self, question: Question) -> Answer:
        self.grow()
        worker = await self._take()
        timer = asyncio.get_running_loop().call_later(SLOW_SECONDS, self._mark_slow, worker)
        try:
            assert worker.stdin
            worker.stdin.writelines(framed(question))
            answer = _DECODER.decode(await _receive(worker))
        except asyncio.IncompleteReadError:
            raise Refusal(503, self._why_ended(await worker.wait())) from None
        except BaseException:
            _end(worker)  # its answer must not reach the next client
            raise
        finally:
            timer.cancel()
            self._slow.discard(worker)
        self._idle.put_nowait(worker)
        return answer

    async def _take(self) -> Process:
        try:
            async with asyncio.timeout(max(3 * self._limits.seconds, 30)):
                while (worker := await self._idle.get()).returncode is not None:
                    pass
                return worker
        except TimeoutError:
            raise Refusal(503, "The endpoint is busy. Try again later.") from None

    def _mark_slow(self, worker: Process) -> None:
        self._slow.add(worker)
        self.grow()

    def grow(self) -> None:
        """Start the workers that are wanted. The store must have been loaded."""
        while len(self._keepers) < min(self._ready + len(self._slow), self._limits.workers):
            keeper = asyncio.create_task(self._keep_one())
            keeper.add_done_callback(self._replace)
            self._keepers.add(keeper)

    def _replace(self, keeper: asyncio.Task[None]) -> None:
        self._keepers.discard(keeper)
        self.grow()

    async def _keep_one(self) -> None:
        """Start a worker, and last as long as it does."""
        worker = None
        try:
            worker = await asyncio.create_subprocess_exec(
                *self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=1 << 20, start_new_session=True
            )
            await _receive(worker)
            self._idle.put_nowait(worker)
            await worker.wait()
        except (OSError, asyncio.IncompleteReadError):
            log.warning("A query process did not start. Is the graph still in its folder?")
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            if worker:
                _end(worker)
                await worker.wait()

    def _why_ended(self, status: int) -> str:
        if status == -signal.SIGALRM:
            return f"The query was stopped at the time limit of {self._limits.seconds:g} seconds."
        return f"The query was stopped: it needs more than {self._limits.megabytes} MB of memory, or nests too deeply."


async def _receive(worker: Process) -> bytes:
    assert worker.stdout
    return await worker.stdout.readexactly(*LENGTH.unpack(await worker.stdout.readexactly(LENGTH.size)))


def _end(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
