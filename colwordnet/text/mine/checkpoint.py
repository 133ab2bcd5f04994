"""The counts of finished chunks, kept on disk so that a stopped run resumes."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.files import atomic

_APPLICATION_ID = b"CWNm"  # SQLite keeps it at byte 68 of the file


class Checkpoint:
    """A chunk's key covers its text, the settings and the models, so a stale result is never found."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, key: str) -> bytes | None:
        row = self._database.execute("SELECT counts FROM chunks WHERE key = ?", (key,)).fetchone()
        return row and zlib.decompress(row[0])

    def put(self, key: str, counts: bytes) -> None:
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO chunks VALUES (?, ?)", (key, zlib.compress(counts, 1)))


@contextmanager
def checkpoint(path: Path) -> Iterator[Checkpoint]:
    """The file stays if the block fails after a chunk was counted, and goes otherwise."""
    if not path.exists():
        with atomic(path) as draft, closing(sqlite3.connect(draft)) as database:
            database.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
            database.execute("CREATE TABLE chunks (key TEXT PRIMARY KEY, counts BLOB)")
    with path.open("rb") as stream:
        if stream.read(72)[68:] != _APPLICATION_ID:
            raise ColWordNetError(f"{path} exists and is not a mining run's progress. Move it, or use another name.")
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            try:
                yield Checkpoint(database)
            except BaseException:
                if not database.execute("SELECT 1 FROM chunks LIMIT 1").fetchone():
                    path.unlink(missing_ok=True)
                raise
    except (sqlite3.DatabaseError, zlib.error) as error:
        raise ColWordNetError(f"Cannot use {path}: {error}. If the disk is not full, delete that file.") from error
    path.unlink(missing_ok=True)
