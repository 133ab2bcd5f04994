"""The paper's two vector spaces: senses, for bases; and words together with synsets, for collocates."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colwordnet.errors import ColWordNetError
from colwordnet.files import sha256_of
from colwordnet.learn.task import Task
from colwordnet.lexicon.identifiers import parse_identifier
from colwordnet.lexicon.records import Source, lemma_of
from colwordnet.lexicon.spelling import normal_word
from colwordnet.sources.babelnet import read_mapping
from colwordnet.sources.word_vectors import WORD_VECTORS, load_vectors, unit, words_of
from colwordnet.sources.wordnet import WordNet
from colwordnet.vectors.reading import read_vectors

Space = Mapping[str, np.ndarray]


class Spaces(NamedTuple):
    senses: Space  # by sense key
    shared: Space  # by word or synset id
    sources: tuple[Source, ...]


def load_spaces(wordnet: WordNet, task: Task) -> Spaces:
    babelnet: dict[str, list[str]] = defaultdict(list)
    for babelnet_id, synset in read_mapping(task.babelnet) if task.babelnet else ():
        babelnet[babelnet_id].append(synset)
    files = [task.sense_vectors, task.shared_vectors]
    return Spaces(
        _read_senses(wordnet, task.sense_vectors, babelnet) if task.sense_vectors else _derived_senses(wordnet),
        _read_shared(wordnet, task.shared_vectors, babelnet) if task.shared_vectors else _derived_shared(wordnet),
        tuple(dict.fromkeys(Source(path.name, "", sha256_of(path)) if path else WORD_VECTORS for path in files)),
    )


def _derived_senses(wordnet: WordNet) -> Space:
    keys = list(wordnet.by_key)
    return dict(zip(keys, load_vectors().senses(keys), strict=True))


def _derived_shared(wordnet: WordNet) -> Space:
    vectors = load_vectors()
    words = [word for word, _ in wordnet.words if word in vectors or all(part in vectors for part in words_of(word))]
    return dict(zip(words, vectors.words(words), strict=True)) | dict(
        zip(wordnet.synsets, vectors.synsets(wordnet.synsets), strict=True)
    )


def _read_senses(wordnet: WordNet, path: Path, babelnet: Mapping[str, list[str]]) -> Space:
    space: dict[str, np.ndarray] = {}
    for name, word, synsets, vector in _named_vectors(wordnet, path, babelnet):
        members = [sense.key for id in synsets for sense in wordnet.members(id) if lemma_of(sense.key) == word]
        for key in [name] if name in wordnet.by_key else members:
            space.setdefault(key, unit(vector))
    if not space:
        raise ColWordNetError(
            f"{path} names no WordNet sense. Senses are named like desire%1:07:00::, desire_04945057-n "
            "or, with a BabelNet mapping, desire_bn:00026551n."
        )
    return space


def _read_shared(wordnet: WordNet, path: Path, babelnet: Mapping[str, list[str]]) -> Space:
    space: dict[str, np.ndarray] = {}
    for name, _, synsets, vector in _named_vectors(wordnet, path, babelnet):
        word = normal_word(name)
        for item in synsets or ([word] if any(wordnet.senses(word, pos) for pos in "nva") else []):
            space.setdefault(item, unit(vector))
    if not space:
        raise ColWordNetError(f"{path} names no word or synset of WordNet.")
    return space


def _named_vectors(
    wordnet: WordNet, path: Path, babelnet: Mapping[str, list[str]]
) -> Iterator[tuple[str, str, list[str], np.ndarray]]:
    """Each vector with its name, and the word and the synsets that the name holds."""
    for name, vector in _read_vectors(path):
        word, _, suffix = name.rpartition("_")
        identifier = parse_identifier(name) or parse_identifier(suffix)
        if identifier is None or identifier.scheme == "sense":
            yield name, "", [], vector
        elif identifier.scheme == "name":
            yield name, identifier.numbered_sense[0], list(filter(None, [wordnet.identified(identifier)])), vector
        else:
            linked = babelnet.get(f"bn:{identifier.value}", []) if identifier.scheme == "babelnet" else None
            ids = [wordnet.identified(identifier)] if linked is None else linked
            yield name, normal_word(word), [id for id in ids if id and id in wordnet.synsets], vector


def _read_vectors(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    table = read_vectors(path)
    return zip(table.words, table.matrix, strict=True)
