"""Fill an Oxigraph store, and open one so that it can be trusted."""

import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pyoxigraph as ox

from colwordnet.files import sync
from colwordnet.rdf.iris import graph_iri

MANIFEST = "colwordnet.json"
# Stores of other Oxigraph versions may not open. Raise our own number when the mapping changes.
STORE_FORMAT = f"2, Oxigraph {ox.__version__.rpartition('.')[0]}"
PART_BYTES = 80 << 20  # about half a million triples
LOADERS = max(2, min(os.cpu_count() or 1, 4))  # each holds one part, in about 250 MB


class DamagedStoreError(Exception):
    """Its message completes "The store ..."."""


class StoreLoader:
    """Oxigraph loads without the GIL, so it reads N-Triples while they are written, and sorts while we go on.

    It gets them through pipes, in parts, since one long load takes twice the memory.
    """

    def __init__(self, folder: Path, pool: ThreadPoolExecutor, base_iri: str) -> None:
        self._store, self._pool, self._base_iri = ox.Store(str(folder)), pool, base_iri
        self._loads: list[Future[None]] = []

    def load(self, language: str, pieces: Iterable[bytes]) -> None:
        """Add N-Triples to the language's graph. Each piece has whole lines."""
        name = None if language == "en" else ox.NamedNode(graph_iri(self._base_iri, language))
        rest = iter(pieces)
        for first in rest:
            reader, writer = os.pipe()
            self._loads.append(loading := self._pool.submit(self._load, reader, name))
            try:
                with os.fdopen(writer, "wb") as stream:
                    size = stream.write(first)
                    while size < PART_BYTES and (piece := next(rest, b"")):
                        size += stream.write(piece)
            except BrokenPipeError:
                loading.result()  # raises the cause
                raise

    def close(self) -> None:
        for loading in self._loads:
            loading.result()
        self._store.flush()
        self._store.optimize()  # merges the batches, which halves the time of a query
        del self._store  # there is no other way to close it

    def _load(self, pipe: int, name: ox.NamedNode | None) -> None:
        with os.fdopen(pipe, "rb"):  # lenient, as we mint only valid IRIs
            self._store.bulk_load(path=f"/dev/fd/{pipe}", format=ox.RdfFormat.N_TRIPLES, to_graph=name, lenient=True)


@contextmanager
def new_store(folder: Path, base_iri: str) -> Iterator[StoreLoader]:
    """The store is whole once its manifest is written, which is the last step."""
    with ThreadPoolExecutor(LOADERS) as pool:
        loader = StoreLoader(folder, pool, base_iri)
        yield loader
        loader.close()
    (folder / MANIFEST).write_text(json.dumps({"format": STORE_FORMAT, "files": _table_sizes(folder)}))
    sync(folder / MANIFEST)


def is_current(folder: Path) -> bool:
    """Whether the folder has a whole store of this version's format."""
    return read_manifest(folder).get("format") == STORE_FORMAT


def open_store(folder: Path) -> ox.Store:
    if _table_sizes(folder) != read_manifest(folder).get("files"):
        raise DamagedStoreError("is truncated or damaged")
    try:
        return ox.Store.read_only(str(folder))
    except (OSError, RuntimeError) as error:
        raise DamagedStoreError(f"does not open ({error})") from error


def read_manifest(folder: Path) -> dict:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _table_sizes(store: Path) -> dict[str, int]:
    """A store that lacks its files would open as empty, so the manifest lists them."""
    files = (path for path in sorted(store.iterdir()) if path.suffix == ".sst" or path.name.startswith("MANIFEST"))
    return {path.name: path.stat().st_size for path in files}
