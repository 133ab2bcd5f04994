"""Where the product keeps its files, and how it writes them without losing any."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"
RELEASE = DATA / "release.cwn"


def shipped_folder(name: str) -> Path:
    """`ontology` or `queries`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def cache_folder() -> Path:
    from platformdirs import user_cache_dir

    folder = Path(os.environ.get("COLWORDNET_CACHE") or user_cache_dir("colwordnet"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def standing_corrections() -> Path | None:
    """The file that every `learn` and `build` applies, if the user keeps one."""
    from platformdirs import user_config_path

    if named := os.environ.get("COLWORDNET_CORRECTIONS"):
        return Path(named)
    path = user_config_path("colwordnet") / "corrections.tsv"
    return path if path.exists() else None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.urandom(6).hex()}-{path.name}")
    try:
        yield draft
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sync(path: Path) -> None:
    with path.open("rb") as stream:
        os.fsync(stream.fileno())


class FolderLock:
    """An advisory lock on a folder. It ends with `release`, with the object, or with the process."""

    def __init__(self, folder: Path, *, shared: bool = False, wait: bool = True) -> None:
        self._descriptor = -1
        self._descriptor = os.open(folder, os.O_RDONLY)
        fcntl.flock(self._descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))

    def release(self, *_: object) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1

    def __enter__(self) -> None:
        return None

    __exit__ = __del__ = release
