"""Files in other people's formats, which have no room for a mark of ours.

A receipt in the cache tells a file that the product wrote, and that nobody has changed since, from any other.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.files import atomic, cache_folder


def check_replaceable(path: Path, *inputs: Path) -> None:
    """Long jobs call this before they start."""
    if not os.path.lexists(path):
        return
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise ColWordNetError(f"{path} is an input, so it is left alone. Choose another name.")
    with suppress(OSError):
        if _receipt(path).read_text() == _stamp(path):
            return
    raise ColWordNetError(
        f"{path} exists, and is not an unchanged output of this command, so it is left alone. "
        "Delete it or choose another name."
    )


@contextmanager
def output(path: Path) -> Iterator[Path]:
    """`atomic`, with the check and the receipt."""
    check_replaceable(path)
    with atomic(path) as draft:
        yield draft
        check_replaceable(path)
    with suppress(OSError), atomic(_receipt(path)) as draft:  # without one, the file is merely never replaced
        draft.write_text(_stamp(path))


def _receipt(path: Path) -> Path:
    return cache_folder() / "receipts" / hashlib.sha256(bytes(path.resolve())).hexdigest()


def _stamp(path: Path) -> str:
    status = path.lstat()
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"
