"""What the masked language model says about a pair, in both directions."""

from collections.abc import Sequence

import numpy as np

from colwordnet.learn.language_model import LanguageModel
from colwordnet.lexicon.categories import Syntax
from colwordnet.senses.patterns import with_article

# The collocate is masked: one pass serves every collocate of a base, by its first token.
BASE_FRAMES = ("Despite the <mask> {},", "They will <mask> the {}.", "He would <mask> no {}.")
BASE_FRAMES_OF: dict[Syntax, tuple[int, int]] = {"modifier": (0, 0), "object": (1, 2), "subject": (1, 2)}
# The base is masked: one pass serves every base of a collocate, however many tokens or words that has.
COLLOCATE_FRAMES: dict[Syntax, tuple[str, ...]] = {
    "modifier": ("It was {a_word} <mask>.", "With {word} <mask>,"),
    "object": ("To {word} the <mask>.", "To {word} a <mask>.", "They {word} <mask>."),
    "subject": ("The <mask> will {word}.", "As <mask> began to {word},"),
}


def base_states(model: LanguageModel, bases: Sequence[str]) -> np.ndarray:
    """By base, frame and dimension."""
    states = model.states([frame.format(base) for base in bases for frame in BASE_FRAMES])
    return states.reshape(len(bases), len(BASE_FRAMES), states.shape[1])


def collocate_states(model: LanguageModel, phrases: Sequence[str], syntax: Syntax) -> np.ndarray:
    """By phrase, frame and dimension."""
    frames = COLLOCATE_FRAMES[syntax]
    states = model.states([frame.format(word=each, a_word=with_article(each)) for each in phrases for frame in frames])
    return states.reshape(len(phrases), len(frames), states.shape[1])


def readers(model: LanguageModel, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each word: a vector, a bias and its number of tokens. The first token's log-probability at a mask is
    the vector times the state, plus the bias."""
    tokens = model.tokens(words)
    first = [ids[0] for ids in tokens]
    vectors = np.hstack([model.token_vectors[first], np.full((len(words), 1), -1, np.float32)])
    return vectors, model.token_biases[first], np.array([len(ids) for ids in tokens])
