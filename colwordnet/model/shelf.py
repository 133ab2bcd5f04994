"""A large table of JSON values, stored in compressed buckets so that a few keys are quick to read."""

import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from msgspec import Raw, json, msgpack

from colwordnet.files import atomic

BUCKETS = 512


class Shelf(Mapping[str, Raw]):
    def __init__(self, path: Path) -> None:
        header, self._size, self._buckets = msgpack.decode(path.read_bytes(), type=tuple[bytes, int, list[bytes]])
        self.header = zlib.decompress(header)  # JSON
        self._bucket = cache(lambda place: json.decode(zlib.decompress(self._buckets[place]), type=dict[str, Raw]))

    def __getitem__(self, key: str) -> Raw:
        return self._bucket(_place(key, len(self._buckets)))[key]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(key for place in range(len(self._buckets)) for key in self._bucket(place)))

    def __len__(self) -> int:
        return self._size


def write_shelf(path: Path, values: Mapping[str, object], header: object = None) -> None:
    buckets: list[dict[str, object]] = [{} for _ in range(BUCKETS)]
    for key in sorted(values):
        buckets[_place(key, BUCKETS)][key] = values[key]
    packed = [zlib.compress(json.encode(each), 9) for each in (header, *buckets)]
    with atomic(path) as draft:
        draft.write_bytes(msgpack.encode((packed[0], len(values), packed[1:])))


def _place(key: str, buckets: int) -> int:
    return zlib.crc32(key.encode(errors="replace")) % buckets
