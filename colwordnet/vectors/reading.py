"""The one reader of vector files. The content tells the format, whatever the file is called."""

import codecs
import re
import zlib
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, islice
from lzma import LZMAError
from pathlib import Path
from typing import Any

import numpy as np
from smart_open.compression import compression_wrapper

from colwordnet.errors import ColWordNetError
from colwordnet.progress import progress
from colwordnet.vectors.gensim_file import read_gensim
from colwordnet.vectors.table import BLOCK, VectorTable

MAX_DIMENSIONS = 20_000
MAX_LINE = 1 << 20  # bytes; also the longest word
_HEADER = re.compile(rb"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})[ \t\r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
Block = tuple[list[bytes], Any]  # words, and the bytes of their rows


def read_vectors(path: Path) -> VectorTable:
    """Read word2vec text or binary, GloVe or gensim vectors, packed or not."""
    try:
        with path.open("rb") as raw, packed(raw, path, "rb") as unpacked:
            stream = BufferedReader(unpacked, 1 << 16)
            table = read_gensim(stream, path) if stream.peek(1).startswith(b"\x80") else _read_plain(stream)
        _check(table)
    except ValueError as error:
        raise ColWordNetError(f"Cannot read the vectors in {path}: {error}") from error
    except (EOFError, zlib.error, LZMAError, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise ColWordNetError(f"{path} is truncated or damaged: {error}") from error
    return table


def packed(stream: Any, path: Path, mode: str) -> Any:
    """The stream through the compression that the name ends in, if any: .gz, .bz2 or .xz."""
    return compression_wrapper(stream, mode, filename=path.name.lower())


def _read_plain(stream: BufferedReader) -> VectorTable:
    if stream.peek(3).startswith(codecs.BOM_UTF8):
        stream.read(3)
    start = stream.peek(1 << 16)
    if start.startswith(b"PK\x03\x04"):
        raise ValueError("it is a zip archive. Unpack it first.")
    count = size = None
    if header := _HEADER.match(start):
        stream.read(header.end())
        count, size = int(header[1]), int(header[2])
        if not 0 < size <= MAX_DIMENSIONS:
            raise ValueError(f"its header gives {size:,} dimensions, and the limit is 1 to {MAX_DIMENSIONS:,}.")
    elif _CONTROL.search(start.partition(b"\n")[0]):
        raise ValueError("it is not word2vec, GloVe or gensim vectors, or it is text that is not UTF-8.")
    if header and size and not _is_text(start[header.end() :], size):
        blocks = _binary_blocks(stream, size)
    else:
        blocks = _text_blocks(stream, size, header[0].count(b"\n") + 1 if header else 1)
    words: list[str] = []
    data = bytearray()  # grows in place, so a header cannot make us reserve what the file does not hold
    for names, rows in progress(blocks, "Reading vectors", count and count // BLOCK + 1):
        words += [name.decode(errors="surrogateescape") for name in names]  # word2vec cuts words inside a letter
        data += memoryview(rows)
    if count is not None and len(words) != count:
        cause = "it is truncated" if len(words) < count else "its header is wrong"
        raise ValueError(f"{cause}: the header promises {count:,} vectors, and it holds {len(words):,}.")
    return VectorTable(words, np.frombuffer(data, "<f4").reshape(len(words), -1) if words else np.empty((0, 0)))


def _is_text(start: bytes, size: int) -> bool:
    fields = start.lstrip().partition(b"\n")[0].split()[1:]
    if len(fields) == size and all(map(_is_number, fields)):
        return True
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start[:4096])
    except UnicodeDecodeError:
        return False
    return not _CONTROL.search(start[:4096])


def _binary_blocks(stream: BufferedReader, size: int) -> Iterator[Block]:
    rest, width, done = b"", 4 * size, 0
    while more := stream.read(max(MAX_LINE, min(BLOCK * width, 8 << 20))):
        data, at, names, rows = rest + more, 0, [], []
        while 0 <= (space := data.find(b" ", at)) < len(data) - width:
            names.append(data[at:space].lstrip(b"\n"))
            at = space + 1 + width
            rows.append(data[space + 1 : at])
        rest, done = data[at:], done + len(names)
        if len(rest) > MAX_LINE + width:
            break
        yield names, b"".join(rows)
    if rest.strip():
        raise ValueError(f"it is truncated after {done:,} vectors, or they do not all have {size} dimensions.")


def _text_blocks(stream: BufferedReader, size: int | None, first_line: int) -> Iterator[Block]:
    lines = enumerate(iter(lambda: stream.readline(MAX_LINE), b""), first_line)
    filled = ((number, line) for number, line in lines if not line.isspace())
    if size is None:
        first = list(islice(filled, 1))
        size = len(first[0][1].split()) - 1 if first else 1
        filled = chain(first, filled)  # type: ignore[assignment]
        if not 0 < size <= MAX_DIMENSIONS:
            raise ValueError(f"line {first[0][0]} is not a word followed by 1 to {MAX_DIMENSIONS:,} numbers.")
    while block := list(islice(filled, min(BLOCK, (1 << 21) // size))):
        yield _regular_block([line for _, line in block], size) or _careful_block(block, size)


def _regular_block(lines: list[bytes], size: int) -> Block | None:
    """The quick way, for lines that are all a word and then the numbers."""
    try:
        names, numbers = zip(*(line.split(None, 1) for line in lines), strict=True)
        rows = np.loadtxt(numbers, "<f4", comments=None, ndmin=2, encoding="ascii")
    except ValueError:
        return None
    return (list(names), rows) if rows.shape == (len(lines), size) else None


def _careful_block(block: list[tuple[int, bytes]], size: int) -> Block:
    """A line at a time. Some GloVe words hold spaces; anything else that is irregular gets its error here."""
    names, rows = [], []
    for number, line in block:
        if len(line) == MAX_LINE:
            raise ValueError(f"line {number:,} is longer than the limit of {MAX_LINE >> 20} MiB.")
        fields = line.split()
        if len(fields) <= size and not line.endswith(b"\n"):
            raise ValueError(f"it is truncated: line {number:,} ends after {len(fields) - 1} of {size} numbers.")
        if len(fields) <= size or (len(fields) > size + 1 and _is_number(fields[-size - 1])):
            raise ValueError(f"it mixes dimensions: line {number:,} has {len(fields) - 1} numbers, not {size}.")
        try:
            rows.append([float(field) for field in fields[-size:]])
        except ValueError:
            wrong = next(field for field in fields[-size:] if not _is_number(field))[:40].decode(errors="replace")
            raise ValueError(f"line {number:,} has {wrong!r} where a number should be.") from None
        names.append(b" ".join(fields[:-size]))
    return names, np.array(rows, "<f4")


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _check(table: VectorTable) -> None:
    if not table.words:
        raise ValueError("it holds no vector.")
    for block in table.blocks():
        if not (finite := np.isfinite(table.matrix[block]).all(1)).all():
            raise ValueError(f"the vector of {table.words[block][finite.argmin()]!r} holds NaN or an infinity.")
