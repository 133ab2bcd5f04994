"""The one rule for outputs: a file is replaced only if ColWordNet wrote it and nobody has changed it since.

A file in one of our own packed formats shows that by its header. Any other gets a receipt in an extended attribute,
which stays with the file. On a file system that has none, such a file is never replaced.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.files import atomic, sha256_of

if sys.platform == "darwin":
    from xattr import getxattr, setxattr
else:
    from os import getxattr, setxattr

_RECEIPT = "user.colwordnet.sha256"
Recogniser = Callable[[Path], bool]


def has_receipt(path: Path) -> bool:
    return getxattr(str(path), _RECEIPT) == sha256_of(path).encode()


def check_replaceable(path: Path, *inputs: Path, is_ours: Recogniser = has_receipt) -> None:
    """Long jobs call this before they start."""
    if not os.path.lexists(path):
        return
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise ColWordNetError(f"{path} is an input, so it is left alone. Choose another name.")
    with suppress(OSError):
        if path.is_file() and is_ours(path):
            return
    raise ColWordNetError(
        f"{path} exists, and is not an unchanged output of this command, so it is left alone. "
        "Delete it or choose another name."
    )


@contextmanager
def output(path: Path, is_ours: Recogniser = has_receipt) -> Iterator[Path]:
    """`atomic`, with the check and the receipt."""
    check_replaceable(path, is_ours=is_ours)
    with atomic(path) as draft:
        yield draft
        with suppress(OSError):
            setxattr(str(draft), _RECEIPT, sha256_of(draft).encode())
        check_replaceable(path, is_ours=is_ours)
