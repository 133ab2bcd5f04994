"""Vectors for words, synsets and senses in one space, derived from pretrained word vectors and WordNet."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from colwordnet.files import atomic, cache_folder
from colwordnet.lexicon.records import Source, lemma_of
from colwordnet.progress import log
from colwordnet.sources.download import SPACY_MODELS, spacy_model
from colwordnet.sources.wordnet import WordNet, load_wordnet

MODEL = "en_core_web_lg"
WORD_VECTORS = Source(f"spaCy {MODEL} 3.8.0", SPACY_MODELS[MODEL].licence, SPACY_MODELS[MODEL].sha256)


def unit(rows: np.ndarray) -> np.ndarray:
    """Each row at length one; a zero row stays zero."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


class WordVectors:
    """Unit vectors. A word that has none gets the mean of its parts, or zeros."""

    def __init__(self, wordnet: WordNet, vocabulary: Sequence[str], words: np.ndarray, synsets: np.ndarray) -> None:
        self._wordnet, self._words, self._synsets = wordnet, words, synsets
        self.dimensions = words.shape[1]
        self._row = {word: row for row, word in enumerate(vocabulary)}

    def __contains__(self, word: str) -> bool:
        return word in self._row

    def words(self, words: Iterable[str]) -> np.ndarray:
        return unit(self.bags([[word] if word in self._row else words_of(word) for word in words]) @ self._words)

    def synsets(self, ids: Iterable[str]) -> np.ndarray:
        return self._synsets[[self._wordnet.synsets[id].ili - 1 for id in ids]]

    def senses(self, keys: Sequence[str]) -> np.ndarray:
        return unit(self.words(map(lemma_of, keys)) + self.synsets(self._wordnet.by_key[key].synset for key in keys))

    def bags(self, texts: Sequence[Sequence[str]]) -> sparse.csr_array:
        """How often each text has each word of the vocabulary."""
        rows = [[self._row[word] for word in text if word in self._row] for text in texts]
        columns = np.fromiter((column for row in rows for column in row), np.int32)
        starts = np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), len(self._row)))


@cache
def load_vectors() -> WordVectors:
    wordnet = load_wordnet()
    paths = [cache_folder() / f"{MODEL}-1-{name}.npy" for name in ("vocabulary", "words", "synsets")]
    try:
        vocabulary, words, synsets = (np.asarray(np.load(path, mmap_mode="r")) for path in paths)
    except (FileNotFoundError, EOFError, ValueError):  # not yet derived, or truncated
        _derive(wordnet, paths)
        vocabulary, words, synsets = (np.asarray(np.load(path, mmap_mode="r")) for path in paths)
    return WordVectors(wordnet, vocabulary.tolist(), words, synsets)


def _derive(wordnet: WordNet, paths: list[Path]) -> None:
    """A synset is the sum of its words, its gloss with rare words weighted up, and its neighbours' words."""
    from spacy.strings import get_string_id
    from spacy.vectors import Vectors

    table = Vectors().from_disk(spacy_model(MODEL) / "vocab", exclude=["strings"])
    log.info("Deriving sense vectors")
    concepts = list(wordnet.synsets.values())
    glosses = [words_of(" ".join((concept.definition, *concept.examples))) for concept in concepts]
    lemmas = {word for word, _ in wordnet.words}
    wanted = lemmas.union(*glosses, *map(words_of, lemmas))
    vocabulary = sorted(word for word in wanted if get_string_id(word) in table.key2row)
    words = unit(table.data[[table.key2row[get_string_id(word)] for word in vocabulary]])
    words = unit(words - words.mean(0))
    vectors = WordVectors(wordnet, vocabulary, words, words)
    counts = vectors.bags(glosses)
    weights = (200 / (200 + counts.sum(0))).astype(np.float32)
    members = unit(vectors.bags([words_of(" ".join(concept.lemmas)) for concept in concepts]) @ words)
    near = [[wordnet.synsets[id].ili - 1 for id in concept.related("@", "@i", "&")] for concept in concepts]
    neighbours = unit(np.stack([members[rows].sum(0) for rows in near]))
    synsets = unit(members + unit(counts @ (words * weights[:, None])) + 0.7 * neighbours)
    for path, array in zip(paths, (np.array(vocabulary), words, synsets), strict=True):
        with atomic(path) as draft:
            np.save(draft, array)
