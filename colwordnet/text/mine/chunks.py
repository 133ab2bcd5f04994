"""Count a corpus in chunks, on Dask, resuming where an earlier run stopped."""

import hashlib
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.files import release_file, sha256_of
from colwordnet.languages import load_language
from colwordnet.progress import log, progress
from colwordnet.sources.download import spacy_model
from colwordnet.text.annotation import SHIPPED
from colwordnet.text.corpus import Passage, batches
from colwordnet.text.mine.checkpoint import Checkpoint
from colwordnet.text.mine.counts import CorpusCounts, Settings, count_chunk

CHUNK_CHARACTERS = 100_000


class Counted(NamedTuple):
    counts: CorpusCounts
    sha256: str  # of the corpus's text
    resumed_chunks: int


def count_corpus(
    passages: Iterable[Passage], settings: Settings, saved: Checkpoint, workers: int | None, scheduler: str | None
) -> Counted:
    """Chunks depend on the text alone, so the counts are the same for any workers."""
    counts, text_hash, models, resumed = CorpusCounts(), hashlib.sha256(), _fingerprint(settings), 0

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
    first = list(islice(chunks, 2))
    if not first or (not scheduler and (workers == 1 or len(first) == 1)):  # not worth starting a process
        yield from ((key, count_chunk(chunk, settings)) for key, chunk in chain(first, chunks))
        return
    from colwordnet.text.mine.cluster import connected, default_workers, map_unordered  # Dask is slow to load

    workers = workers or default_workers()
    first += islice(chunks, max(0, workers - len(first)))
    if not scheduler:  # any download or indexing shows here, once
        spacy_model(load_language(settings.language).parser)
        release_dictionary(settings.language)
    with connected(scheduler, min(len(first), workers)) as client:
        yield from map_unordered(client, count_chunk, chain(first, chunks), settings)


def _fingerprint(settings: Settings) -> bytes:
    files = [
        release_file(settings.language),
        *(Path(name) for name in [settings.classifier] if name and name != SHIPPED),
    ]
    return repr((settings, version("colwordnet"), version("spacy"), *map(sha256_of, files))).encode()
