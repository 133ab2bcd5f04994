"""What a masked language model says about a pair, in both directions. A language's settings have the frames."""

from collections.abc import Sequence

import numpy as np

from colwordnet.languages.language import Language
from colwordnet.learn.language_model import LanguageModel
from colwordnet.lexicon.categories import CONSTRUCTIONS


class Frames:
    def __init__(self, language: Language) -> None:
        self._language, self._settings = language, language.settings["models"]
        self._model = LanguageModel(self._settings["masked"], self._settings["masked_revision"])

    def constructions(self, pos: str) -> list[str]:
        """The construction of each frame that bases of this part of speech are put in."""
        frames = self._settings["base_frames"]
        return [name for name in frames if CONSTRUCTIONS[name].base == pos for _ in frames[name]]

    def base_states(self, bases: Sequence[str], pos: str) -> np.ndarray:
        """By base, frame and dimension."""
        frames = self._settings["base_frames"]
        return self._states(bases, [frame for name in dict.fromkeys(self.constructions(pos)) for frame in frames[name]])

    def collocate_states(self, phrases: Sequence[str], construction: str) -> np.ndarray:
        """By phrase, frame and dimension. A construction may have no frame."""
        return self._states(phrases, self._settings["collocate_frames"].get(construction, []))

    def readers(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each word: a vector, a bias and its number of tokens.

        The first token's log-probability at a mask is the vector times the state, plus the bias.
        """
        tokens = self._model.tokens(words)
        first = [ids[0] for ids in tokens]
        vectors = np.hstack([self._model.token_vectors[first], np.full((len(words), 1), -1, np.float32)])
        return vectors, self._model.token_biases[first], np.array([len(ids) for ids in tokens])

    def _states(self, words: Sequence[str], frames: Sequence[str]) -> np.ndarray:
        states = self._model.states([self._language.smoothed(frame.format(word)) for word in words for frame in frames])
        return states.reshape(len(words), len(frames), states.shape[1])
