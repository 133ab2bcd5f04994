"""Vectors for words, by which the ranker finds the seed bases that are like a base."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from colwordnet.learn.frames import Frames
from colwordnet.learn.seed_edges import SeedEdges
from colwordnet.lexicon.records import Sense
from colwordnet.sources.word_vectors import load_vectors, unit
from colwordnet.sources.wordnet import load_wordnet

DIMENSIONS = 128
WEIGHTS = {"word": 0.3, "concepts": 0.3, "masked": 0.4}


@dataclass
class Axes:
    """The principal axes of the language model's states for one part of speech, half whitened."""

    mean: np.ndarray  # of the seed bases, for each frame
    axes: np.ndarray
    words: np.ndarray  # the seed bases, whose short vectors are stored so that a small run need not ask for them
    vectors: np.ndarray

    @classmethod
    def fit(cls, words: list[str], states: np.ndarray) -> "Axes":
        flat = states[:, :, :-1].reshape(len(states), -1)
        spread = flat.std(0) + 1e-6
        standard = (flat - flat.mean(0)) / spread
        variances, directions = np.linalg.eigh(standard.T @ standard / len(flat))
        axes = directions[:, -DIMENSIONS:] / np.maximum(variances[-DIMENSIONS:], 1e-6) ** 0.25 / spread[:, None]
        fitted = cls(states.mean(0), axes.astype(np.float16), np.array(words), np.zeros(0))
        fitted.vectors = fitted.shorten(states)
        return fitted

    def shorten(self, states: np.ndarray) -> np.ndarray:
        flat = (states - self.mean)[:, :, :-1].reshape(len(states), len(self.axes))
        return np.round(unit(flat @ self.axes.astype(np.float32)) * 127).astype(np.int8)


class Views:
    """A language with no models of its own is seen through its concepts, which have English glosses."""

    def __init__(self, seeded: SeedEdges, frames: Frames | None, axes: dict[str, Axes]) -> None:
        self._seeded, self._frames, self.axes = seeded, frames, axes
        self._has_word_vectors = "vectors" in seeded.inventory.language.settings.get("models", {})

    def of_bases(self, words: Sequence[str], pos: str) -> dict[str, np.ndarray]:
        """Unit rows, by the name of the view."""
        views = {"concepts": self._concepts(words, pos)}
        if self._has_word_vectors:
            views["word"] = load_vectors().words(words)
        if self._frames and self._frames.constructions(pos):
            views["masked"] = self._masked(self._frames, words, pos)
        return views

    def of_words(self, words: Sequence[str], pos: str) -> np.ndarray:
        return load_vectors().words(words) if self._has_word_vectors else self._concepts(words, pos)

    def of_senses(self, senses: Sequence[Sense]) -> np.ndarray:
        """Zeros for a concept of our own."""
        known = np.array([sense.concept in load_wordnet().synsets for sense in senses])
        ids = [sense.concept for sense, is_known in zip(senses, known, strict=True) if is_known]
        vectors = np.zeros((len(senses), load_vectors().dimensions), np.float32)
        vectors[np.flatnonzero(known)] = load_vectors().synsets(ids)
        return vectors

    def _concepts(self, words: Sequence[str], pos: str) -> np.ndarray:
        """The mean of a word's senses, by their use in SemCor, or else by their order."""
        by_key, rows = load_wordnet().by_key, []
        for word in words:
            senses = self._seeded.inventory.senses(word, pos)
            uses = [(by_key[sense.id].count if sense.id in by_key else 0) + 1 / sense.number for sense in senses]
            rows.append(np.array(uses, np.float32) @ self.of_senses(senses))
        return unit(np.array(rows))

    def _masked(self, frames: Frames, words: Sequence[str], pos: str) -> np.ndarray:
        if pos not in self.axes:
            self.axes[pos] = Axes.fit(list(words), frames.base_states(words, pos))
        axes = self.axes[pos]
        known = dict(zip(axes.words.tolist(), axes.vectors, strict=True))
        if new := [word for word in words if word not in known]:
            known.update(zip(new, axes.shorten(frames.base_states(new, pos)), strict=True))
        return unit(np.array([known[word] for word in words], np.float32))


def kernel(left: dict[str, np.ndarray], right: dict[str, np.ndarray], sharpness: float) -> np.ndarray:
    total = sum(WEIGHTS[name] for name in left)
    joined = np.hstack([WEIGHTS[name] / total * view for name, view in left.items()])
    return np.exp(sharpness * (joined @ np.hstack([right[name] for name in left]).T - 1))
