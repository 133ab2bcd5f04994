"""Write vector files, a block of rows at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

import numpy as np
import orjson

from colwordnet.errors import ColWordNetError
from colwordnet.progress import progress
from colwordnet.vectors.reading import packed
from colwordnet.vectors.table import VectorTable


def write_vectors(table: VectorTable, path: Path, format: str) -> None:
    """`format` is word2vec, word2vec-binary, glove or gensim."""
    with path.open("wb") as raw, packed(raw, path, "wb") as stream:
        if format == "gensim":
            _write_gensim(table, stream)
            return
        if format != "glove":
            stream.write(b"%d %d\n" % table.matrix.shape)
        spell: Callable[[np.ndarray], bytes] = _binary if format == "word2vec-binary" else _text
        for block in progress(list(table.blocks()), "Writing vectors"):
            words = _encoded(table.words[block])
            if format != "glove" and (spaced := [word for word in words if len(word.split()) != 1]):
                raise ColWordNetError(
                    f"The word {spaced[0].decode(errors='replace')!r} has a space, which the format {format} cannot "
                    "hold. Write the format glove or gensim instead."
                )
            stream.write(
                b"".join(b"%b %b\n" % pair for pair in zip(words, map(spell, table.matrix[block]), strict=True))
            )


def _encoded(words: list[str]) -> list[bytes]:
    return [word.encode(errors="surrogateescape") for word in words]


def _binary(row: np.ndarray) -> bytes:
    return row.astype("<f4", copy=False).tobytes()


def _text(row: np.ndarray) -> bytes:
    """orjson writes the shortest digits that give the same float32 back, and far faster than numpy does."""
    return orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].replace(b",", b" ")


def _write_gensim(table: VectorTable, stream: IO[bytes]) -> None:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(table.matrix.shape[1])
    vectors.index_to_key, vectors.key_to_index, vectors.vectors = table.words, table.rows, table.matrix
    vectors.save(stream, pickle_protocol=5)  # one file, and protocol 5 writes the matrix without copying it
