"""Where the product keeps its files, and how it writes them without losing any."""

import fcntl
import gc
import glob
import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from colwordnet.errors import ColWordNetError

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"
PathLike = str | os.PathLike[str]
Paths = Sequence[PathLike] | PathLike  # one path or several


def release_file(language: str) -> Path:
    return DATA / language / "release.cwn"


def wordnet_notice() -> str:
    """Princeton's licence, which must be on every copy of the data."""
    return (DATA / "wordnet-licence.txt").read_text(encoding="utf-8").strip()


def shipped_folder(name: str) -> Path:
    """`ontology` or `queries`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def cache_folder() -> Path:
    from platformdirs import user_cache_dir

    folder = Path(os.environ.get("COLWORDNET_CACHE") or user_cache_dir("colwordnet"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def standing_correction_places() -> list[Path]:
    """Where the user may keep the corrections that every graph obeys."""
    from platformdirs import user_config_path

    if named := os.environ.get("COLWORDNET_CORRECTIONS"):
        if not Path(named).is_file():
            raise ColWordNetError(
                f"The corrections file {named} is missing. Restore it, or unset COLWORDNET_CORRECTIONS."
            )
        return [Path(named).absolute()]
    return [user_config_path("colwordnet") / f"corrections.{ending}" for ending in ("tsv", "csv", "xlsx")]


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file does. It is empty for a missing file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return status.st_size, status.st_mtime_ns


def as_paths(paths: Paths | None) -> list[Path]:
    """One path, several or none, as a list."""
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths or ()]


def decoded(data: bytes, name: str) -> str:
    """Text as editors and spreadsheets save it."""
    from charset_normalizer import from_bytes

    if (best := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()) is None:
        raise ColWordNetError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(best).removeprefix("\ufeff")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces `path` only if the block ends well.

    A writer holds a lock on its draft, so a draft that nobody holds was left by a killed run, and is removed.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.urandom(6).hex()}-{path.name}")
    _remove_abandoned_drafts(path)
    try:
        with draft.open("xb") as held:
            fcntl.flock(held, fcntl.LOCK_SH)
            yield draft
            sync(draft)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(path: Path) -> None:
    for draft in path.parent.glob(f".draft-{'[0-9a-f]' * 12}-{glob.escape(path.name)}"):
        with suppress(OSError), FolderLock(draft, wait=False):
            if draft.stat().st_size or time.time() - draft.stat().st_mtime > 1:  # else its writer is about to lock it
                draft.unlink()


@contextmanager
def uncollected() -> Iterator[None]:
    """Millions of small lists hold no cycle, and looking for one would double the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def sync(path: Path) -> None:
    with path.open("rb") as stream:
        os.fsync(stream.fileno())


class FolderLock:
    """An advisory lock on a folder or a file. It ends with `release`, with the object, or with the process."""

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
