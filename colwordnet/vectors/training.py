"""Train a space of senses, and a space that words and synsets share, with gensim's word2vec."""

import random
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from joblib import Parallel, delayed

from colwordnet.errors import ColWordNetError
from colwordnet.progress import log, progress
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.vectors.semcor import read_semcor
from colwordnet.vectors.table import VectorTable
from colwordnet.vectors.tagging import Token, load_tagger

BATCHES_WORTH_A_POOL = 8  # each worker first spends seconds on loading WordNet
Work = list[str] | Path  # passages to tag, or a file of SemCor


class Training(NamedTuple):
    dimensions: int
    window: int
    epochs: int
    min_count: int
    workers: int
    seed: int


class Tagged(NamedTuple):
    """Lines for training each of the two spaces."""

    senses: str
    shared: str
    words: int
    tags: int


def tag_corpus(work: Iterator[Work], senses: Path, shared: Path, workers: int) -> tuple[int, int]:
    """Write both training files, a batch at a time. Returns how many words there are, and how many have a sense."""
    first = list(islice(work, BATCHES_WORTH_A_POOL))
    pool = Parallel(workers if len(first) == BATCHES_WORTH_A_POOL else 1, return_as="generator", batch_size=1)
    words = tags = 0
    with senses.open("w", encoding="utf-8") as sense_lines, shared.open("w", encoding="utf-8") as shared_lines:
        for tagged in progress(pool(map(delayed(_tagged), chain(first, work))), "Tagging senses"):
            sense_lines.write(tagged.senses)
            shared_lines.write(tagged.shared)
            words, tags = words + tagged.words, tags + tagged.tags
    return words, tags


def _tagged(work: Work) -> Tagged:
    tagged = read_semcor(work) if isinstance(work, Path) else chain.from_iterable(map(load_tagger().sentences, work))
    sentences = list(filter(None, tagged))
    senses = "".join(" ".join(token.sense or token.word for token in sentence) + "\n" for sentence in sentences)
    shared = "".join(_mixed(sentences, random.Random(zlib.crc32(senses.encode()))))
    tokens = list(chain.from_iterable(sentences))
    return Tagged(senses, shared, len(tokens), sum(bool(token.sense) for token in tokens))


def _mixed(sentences: Iterable[list[Token]], chance: random.Random) -> Iterator[str]:
    """Each sentence twice: a tagged word is its lemma in one copy and its synset in the other, at random.

    Words and synsets then have the same contexts, which hold both kinds, and so they share one space.
    """
    known = load_wordnet().by_key
    for sentence in sentences:
        pairs = [(key.partition("%")[0], known[key].synset) if key else (word, word) for word, key in sentence]
        for copy in zip(*(pair if chance.random() < 0.5 else pair[::-1] for pair in pairs), strict=True):
            yield " ".join(copy) + "\n"


class _Epochs(CallbackAny2Vec):
    def __init__(self, label: str, epochs: int) -> None:
        self._ticks = iter(progress(range(epochs), label))

    def on_epoch_begin(self, model: Word2Vec) -> None:
        next(self._ticks)


def train(lines: Path, label: str, settings: Training) -> VectorTable:
    """CBOW. Each of gensim's threads reads its own part of the file, so the speed grows with the cores."""
    log.info("Training the %s space", label)
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        workers=settings.workers,
        seed=settings.seed,
        alpha=0.05,  # the original word2vec's rate for CBOW
    )
    model.build_vocab(corpus_file=str(lines))
    if len(model.wv) < 2:
        raise ColWordNetError(f"The corpus is too small: it needs words that occur {settings.min_count} times or more.")
    model.train(
        corpus_file=str(lines),
        total_words=model.corpus_total_words,
        epochs=settings.epochs,
        callbacks=[_Epochs(f"Epochs of the {label} space", settings.epochs)],
    )
    # From a small corpus all vectors lean the same way, which hides their differences from the cosine.
    model.wv.vectors -= model.wv.vectors.mean(0)
    return VectorTable(model.wv.index_to_key, model.wv.vectors)
