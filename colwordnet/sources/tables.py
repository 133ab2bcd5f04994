"""Tables that are slow to derive, kept in the user's cache."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from colwordnet.files import atomic, cache_folder

T = TypeVar("T")


def cached_table(name: str, kind: type[T], derive: Callable[[], T]) -> T:
    """`name` must change whenever the content would. A damaged file is derived again."""
    path = cache_folder() / f"{name}.msgpack"
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError):
        table = derive()
    with atomic(path) as draft:
        draft.write_bytes(msgspec.msgpack.encode(table))
    return table
