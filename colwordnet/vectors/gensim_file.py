"""Read what gensim's `save` writes, without running any of it.

The file is a pickle. Every name that it asks for is answered with an inert record or refused, so nothing is imported
and nothing of the file's choosing is called. The words and the matrix are then picked out of the records.
"""

import pickle
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

from colwordnet.vectors.table import VectorTable

_PACKAGES = ("gensim", "numpy")
_ALSO_IN_MODELS = {"hash", "int", "long", "set", "frozenset", "object", "defaultdict", "encode", "_reconstructor"}
_STANDARD_MODULES = {"builtins", "__builtin__", "collections", "_codecs", "copyreg", "copy_reg"}
_FLOATS = {"f2", "f4", "f8"}


class _Record:
    """Stands for any class or function. It only remembers what the file would have handed over."""

    name = ""
    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        """A model's dictionaries of counts are not needed."""


class _InertReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] in _PACKAGES or (module in _STANDARD_MODULES and name in _ALSO_IN_MODELS):
            return type("Record", (_Record,), {"name": name})
        raise ValueError(f"it is a pickle that asks for {module}.{name}, which gensim's vectors never do. Nothing ran.")


def read_gensim(stream: IO[bytes], path: Path) -> VectorTable:
    """The vectors of a saved KeyedVectors, or of a Word2Vec model, from gensim 3 or 4."""
    try:
        saved = _InertReader(stream, encoding="latin1").load().state
        inner = "wv." if "wv" in saved else ""
        fields = saved["wv"].state if inner else saved
        words = fields.get("index_to_key") or fields["index2word"]
        name = "syn0" if "syn0" in [*fields, *fields.get("__numpys", ())] else "vectors"
        if name in fields.get("__numpys", ()):
            matrix = _array_beside(path, inner + name)
        elif fields.get(name) is None:
            raise ValueError("it stores no word vectors, as is usual for FastText. Use gensim's save_word2vec_format.")
        else:
            matrix = _array(fields[name])
    except pickle.UnpicklingError as error:
        raise EOFError(error) from error
    except (AttributeError, LookupError, TypeError, OverflowError, MemoryError) as error:
        raise ValueError("it is a pickle, but not of gensim's KeyedVectors or Word2Vec.") from error
    if not isinstance(words, list) or not all(isinstance(word, str | int) for word in words):
        raise ValueError("its keys are not words.")
    if matrix.dtype.kind != "f" or matrix.ndim != 2 or len(matrix) != len(words) or not matrix.size:
        raise ValueError(f"it has {len(words):,} words, but a matrix of {matrix.dtype} with the shape {matrix.shape}.")
    return VectorTable(list(map(str, words)), np.require(matrix, np.float32, ["C", "W"]))


def _array(record: _Record) -> np.ndarray:
    """An array from the two ways in which numpy pickles one. Only plain floats are built."""
    if record.name == "_frombuffer":
        data, dtype, shape, order = record.arguments[:4]
    else:
        _, shape, dtype, by_column, data = record.state
        order = "F" if by_column else "C"
    if isinstance(data, _Record):  # protocol 2 spells bytes as a call that encodes a string
        data = data.arguments[0]
    if dtype.arguments[0] not in _FLOATS:
        raise ValueError("its vectors are not floating-point numbers.")
    element = (">" if dtype.state[1] == ">" else "<") + dtype.arguments[0]
    return np.frombuffer(data.encode("latin1") if isinstance(data, str) else data, element).reshape(shape, order=order)


def _array_beside(path: Path, name: str) -> np.ndarray:
    """gensim puts a large matrix in a file of its own."""
    compressed = path.suffix in (".gz", ".bz2")
    beside = path.with_name(f"{path.name}.{name}.{'npz' if compressed else 'npy'}")
    if not beside.exists():
        raise ValueError(f"its matrix belongs in {beside.name}, beside it, and that file is missing.")
    try:
        with beside.open("rb") as stream:
            loaded = np.load(stream, allow_pickle=False)
            return loaded["val"] if compressed else loaded
    except (ValueError, zipfile.BadZipFile) as error:
        raise EOFError(f"{beside.name} is not a whole matrix of numbers") from error
