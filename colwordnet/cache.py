"""See and clear what ColWordNet keeps in the user's cache. All of it is fetched or derived again when needed."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from colwordnet.files import FolderLock, cache_folder

# Each part with the patterns of its files. The cache may be a folder of the user's, so nothing else is touched.
PARTS = {
    "graphs": ("graphs/*/*", "release/graph"),  # the second is from release 0.1.0
    "downloads": ("sources/corpora/*", "sources/models/*", "sources/??_core_*"),
    "derived": (
        "*-[0-9].msgpack",
        "seeds-1-*.msgpack",
        "??_core_*.npy",
        "classifier-*.npz",
        "*-frames.sqlite",
        "parses/*.spacy",
    ),
}


class CachePart(NamedTuple):
    name: str
    size: int  # in bytes


def cache_parts() -> list[CachePart]:
    return [CachePart(name, sum(map(_size, _paths(name)))) for name in PARTS]


def clear_cache(parts: Sequence[str]) -> int:
    """Remove the parts, except for a graph that is in use, and give the bytes freed."""
    freed = 0
    for path in (path for name in parts for path in _paths(name)):
        with suppress(BlockingIOError), FolderLock(path, wait=False):
            freed += _size(path)
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    return freed


def _paths(part: str) -> list[Path]:
    return [path for pattern in PARTS[part] for path in cache_folder().glob(pattern) if not path.is_symlink()]


def _size(path: Path) -> int:
    return sum(each.lstat().st_size for each in (path.rglob("*") if path.is_dir() else [path]))
