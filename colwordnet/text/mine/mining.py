"""Count a corpus in chunks, on Dask, resuming where an earlier run stopped."""

import hashlib
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from colwordnet.files import DATA
from colwordnet.progress import log, progress
from colwordnet.senses.seeds import SEEDS
from colwordnet.sources.download import spacy_model
from colwordnet.text.checkpoint import Checkpoint
from colwordnet.text.cluster import connected, default_workers, map_unordered
from colwordnet.text.corpus import Passage, batches
from colwordnet.text.counts import Counts, Settings, count_chunk
from colwordnet.text.parsing import PARSERS

CHUNK_CHARACTERS = 100_000


class Counted(NamedTuple):
    counts: Counts
    sha256: str  # of the corpus's text
    resumed_chunks: int


def count_corpus(
    passages: Iterable[Passage], settings: Settings, saved: Checkpoint, workers: int | None, scheduler: str | None
) -> Counted:
    """Chunks depend on the text alone, so the counts are the same for any workers."""
    counts, text_hash, models, resumed = Counts(), hashlib.sha256(), _fingerprint(settings), 0

    def uncounted() -> Iterator[tuple[str, bytes]]:
        nonlocal resumed
        for batch in progress(batches(passages, CHUNK_CHARACTERS), f"Chunks of {CHUNK_CHARACTERS:,} characters"):
            if not (text := "".join(passage.text for passage in batch)).strip():
                continue
            text_hash.update(text.encode())
            chunk = msgspec.msgpack.encode([passage._replace(document="", start=0) for passage in batch])
            if counted := saved.get(key := hashlib.sha256(models + chunk).hexdigest()):
                if not resumed:
                    log.info("Resuming an earlier run")
                counts.add(counted)
                resumed += 1
            else:
                yield key, chunk

    for key, counted in _count_chunks(uncounted(), settings, workers, scheduler):
        saved.put(key, counted)
        counts.add(counted)
    return Counted(counts, text_hash.hexdigest(), resumed)


def _count_chunks(
    chunks: Iterator[tuple[str, bytes]], settings: Settings, workers: int | None, scheduler: str | None
) -> Iterator[tuple[str, bytes]]:
    first = list(islice(chunks, max(2, workers or default_workers())))
    if not first or (len(first) == 1 and not scheduler):  # not worth starting a process
        yield from ((key, count_chunk(chunk, settings)) for key, chunk in first)
        return
    if not scheduler:
        spacy_model(PARSERS[settings.language])  # any download shows here, once
    with connected(scheduler, min(len(first), workers or default_workers())) as client:
        yield from map_unordered(client, count_chunk, chain(first, chunks), settings)


def _fingerprint(settings: Settings) -> bytes:
    digest = hashlib.sha256(repr((settings, version("colwordnet"), version("spacy"))).encode())
    for place in (SEEDS, DATA / "detector", DATA / "classifier", *map(Path, filter(None, [settings.classifier]))):
        for path in filter(Path.is_file, (place, *sorted(place.rglob("*")))):
            digest.update(path.read_bytes())
    return digest.digest()
