"""Run a function over a stream on Dask, with only a few items in flight."""

import logging
import os
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker

import dask
from dask.system import CPU_COUNT
from distributed import Client, Future, KilledWorker, LocalCluster, as_completed
from distributed.client import FutureCancelledError
from distributed.system import MEMORY_LIMIT

from colwordnet.errors import ColWordNetError
from colwordnet.progress import log

CONNECT_SECONDS = 15
WORKER_BYTES = 3 << 29  # what one worker may need
_RESUME = "Run the same command again to resume."


def default_workers() -> int:
    return max(1, min(CPU_COUNT, MEMORY_LIMIT // WORKER_BYTES - 1))


@contextmanager
def connected(scheduler: str | None, workers: int) -> Iterator[Client]:
    """A client of the scheduler or, with none, of new processes that listen on loopback only."""
    with ExitStack() as stack:
        if scheduler:
            try:
                client = stack.enter_context(Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False))
            except (OSError, ValueError) as error:
                raise ColWordNetError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from error
            if not client.nthreads():
                log.info("Waiting for a worker to join %s", scheduler)
        else:
            stack.enter_context(dask.config.set({"distributed.comm.timeouts.tcp": "10 minutes"}))  # for a busy machine
            with _interrupts_held():
                cluster = LocalCluster(
                    n_workers=workers,
                    threads_per_worker=1,
                    memory_limit=0,
                    host="127.0.0.1",
                    dashboard_address="127.0.0.1:0",
                    scheduler_kwargs={"dashboard": False},
                    silence_logs=logging.CRITICAL,  # what goes wrong comes back as an error
                )
                client = stack.enter_context(Client(stack.enter_context(cluster), set_as_default=False))
        yield client


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes that start in the block never see Ctrl-C, so that their parent can end them in order."""
    resource_tracker.ensure_running()  # starting it would lift the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def map_unordered(
    client: Client, function: Callable[..., bytes], items: Iterable[tuple[str, bytes]], *arguments: object
) -> Iterator[tuple[str, bytes]]:
    """Each item's key with its result. Dask runs an item again if its worker dies."""
    keys: dict[str, str] = {}
    running = as_completed(loop=client.loop)

    def finish(future: Future) -> tuple[str, bytes]:
        try:
            return keys.pop(future.key), future.result()
        except KilledWorker as error:
            raise ColWordNetError(f"Workers keep dying, perhaps for lack of memory. {_RESUME}") from error
        except FutureCancelledError as error:
            raise ColWordNetError(f"The connection to the Dask scheduler was lost. {_RESUME}") from error
        finally:
            future.release()

    room, call = 0, pickle.dumps((function, arguments))
    for key, item in items:
        future = client.submit(_run, call, item, key=f"count-{os.urandom(16).hex()}")
        keys[future.key] = key
        running.add(future)
        if len(keys) >= room:
            room = 2 * max(1, sum(client.nthreads().values())) + 1
        while len(keys) >= room or running.has_ready():
            yield finish(next(running))
    yield from map(finish, running)


def _run(call: bytes, item: bytes) -> bytes:
    """Unpickling imports spaCy. Left to Dask, that blocks the worker's event loop, and its connection can time out."""
    function, arguments = pickle.loads(call)
    return function(item, *arguments)
