"""The bigrams and trigrams of the English language model in PocketSphinx's package.

The package's own reader answers for one n-gram at a time and cannot list them, so this reads its trie: see
lm_trie.c and ngram_model_trie.c in its source.
"""

from math import log10
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pocketsphinx import get_model_path

from colwordnet.errors import ColWordNetError

MODEL_FILE = Path(get_model_path("en-us/en-us.lm.bin"))
_MARK = b"Trie Language Model\3"  # and its order
_BINS = 1 << 16  # a probability is stored as one of these
_TO_LOG10 = log10(1.0001)


class NGrams(NamedTuple):
    """The decimal logarithm of each stored n-gram's joint probability."""

    words: dict[str, float]
    bigrams: dict[tuple[str, str], float]
    trigrams: dict[tuple[str, str, str], float]


def read_ngrams() -> NGrams:
    data = MODEL_FILE.read_bytes()
    if not data.startswith(_MARK):
        raise ColWordNetError(f"{MODEL_FILE} is not a trigram model in the format that ColWordNet reads.")
    sizes = np.frombuffer(data, "<u4", 3, len(_MARK)).tolist()
    bins = np.frombuffer(data, "<f4", 3 * _BINS, len(_MARK) + 16) * _TO_LOG10  # bigrams, their back-offs, trigrams
    start = len(_MARK) + 16 + 12 * _BINS
    unigrams = np.frombuffer(data, [("log", "<f4"), ("backoff", "<f4"), ("next", "<u4")], sizes[0] + 1, start)
    word_bits, next_bits = sizes[0].bit_length(), sizes[2].bit_length()
    middle = _Packed(data, start + unigrams.nbytes, word_bits + 32 + next_bits, sizes[1])
    longest = _Packed(data, middle.end, word_bits + 16, sizes[2])
    words = np.array(data[longest.end + 4 :].decode().split("\0")[:-1], object)

    # The trie runs backwards: an n-gram hangs on its last word.
    last = np.repeat(np.arange(sizes[0]), np.diff(unigrams["next"].tolist()))
    before = middle.field(len(last), 0, word_bits)
    logs = unigrams["log"] * _TO_LOG10
    joint = logs[before] + bins[middle.field(len(last), word_bits + 16, 16)]
    bigrams = dict(zip(zip(words[before], words[last], strict=True), joint.tolist(), strict=True))
    parent = np.repeat(np.arange(len(last)), np.diff(middle.field(len(last) + 1, word_bits + 32, next_bits)))
    first = words[longest.field(len(parent), 0, word_bits)]
    conditional = bins[2 * _BINS + longest.field(len(parent), word_bits, 16)].tolist()
    rows = zip(first, words[before[parent]], words[last[parent]], conditional, strict=True)
    trigrams = {(a, b, c): bigrams[a, b] + log for a, b, c, log in rows if (a, b) in bigrams}
    return NGrams(dict(zip(words, logs.tolist(), strict=False)), bigrams, trigrams)


class _Packed:
    """Records of `width` bits, with no padding between them."""

    def __init__(self, data: bytes, start: int, width: int, records: int) -> None:
        self._width, self.end = width, start + ((records + 1) * width + 7) // 8 + 8
        self._at_each_byte = np.ndarray((len(data) - start - 7,), "<u8", data, start, (1,))

    def field(self, records: int, offset: int, bits: int) -> np.ndarray:
        places = np.arange(records, dtype=np.uint64) * self._width + offset
        return ((self._at_each_byte[places >> 3] >> (places & 7)) & ((1 << bits) - 1)).astype(np.int64)
