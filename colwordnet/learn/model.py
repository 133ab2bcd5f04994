"""What the ranker has fitted, stored as plain arrays."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from colwordnet.files import DATA, atomic

MODEL_FILE = DATA / "ranker.npz"
DIMENSIONS = 160


@dataclass
class Model:
    mean_states: np.ndarray  # of the seed bases, for each frame
    axes: np.ndarray  # from a base's states to its short vector
    words: np.ndarray  # the seed bases, whose short vectors are stored so that a small run need not ask for them
    short_vectors: np.ndarray
    suitability_trees: str = ""
    ranking_trees: str = ""

    @classmethod
    def from_states(cls, words: list[str], states: np.ndarray) -> "Model":
        """The principal axes of the language model's states, half whitened."""
        flat = states[:, :, :-1].reshape(len(states), -1)
        spread = flat.std(0) + 1e-6
        standard = (flat - flat.mean(0)) / spread
        variances, directions = np.linalg.eigh(standard.T @ standard / len(flat))
        axes = directions[:, -DIMENSIONS:] / np.maximum(variances[-DIMENSIONS:], 1e-6) ** 0.25 / spread[:, None]
        model = cls(states.mean(0), axes.astype(np.float16), np.array(words), np.zeros(0))
        model.short_vectors = model.shorten(states)
        return model

    def shorten(self, states: np.ndarray) -> np.ndarray:
        flat = (states - self.mean_states)[:, :, :-1].reshape(len(states), len(self.axes))
        return (flat @ self.axes.astype(np.float32)).astype(np.float16)

    def save(self, path: Path = MODEL_FILE) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays: dict[str, Any] = {name: v.encode() if isinstance(v, str) else v for name, v in values.items()}
        with atomic(path) as draft:
            np.savez_compressed(draft, **arrays)

    @classmethod
    def load(cls, path: Path = MODEL_FILE) -> "Model":
        with np.load(path) as arrays:
            return cls(**{name: each if each.ndim else each.item().decode() for name, each in arrays.items()})
