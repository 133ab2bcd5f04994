"""Candidate collocates for the nouns of one category, and the evidence for each."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from colwordnet.learn.frames import BASE_FRAMES_OF, collocate_states, readers
from colwordnet.learn.language_model import LanguageModel
from colwordnet.learn.nouns import frequency
from colwordnet.learn.projection import best_columns
from colwordnet.learn.votes import MIN_USES, Votes
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.senses.features import CATEGORY_NUMBER, gloss_words
from colwordnet.senses.patterns import Patterns
from colwordnet.sources.semcor import semcor_neighbours
from colwordnet.sources.wordnet import load_wordnet

FROM_SEEDS = 34
FROM_LANGUAGE_MODEL = 6


@cache
def _seen_beside(word: str, pos: str) -> tuple[frozenset[str], frozenset[str]]:
    """The words in a word's glosses and examples, and those near it in SemCor."""
    senses = load_wordnet().senses(word, pos)
    glosses = frozenset[str]().union(*(gloss_words(sense.synset) for sense in senses))
    return glosses, frozenset[str]().union(*(semcor_neighbours().get(sense.key, ()) for sense in senses))


def candidates(
    votes: Votes,
    rows: np.ndarray,
    category: str,
    states: np.ndarray,
    mean_states: np.ndarray,
    language_model: LanguageModel,
    patterns: Patterns,
) -> tuple[np.ndarray, np.ndarray]:
    """The collocates by noun and candidate, and their features. `rows` picks the nouns from `votes` and `states`."""
    table, number, syntax = votes.table, CATEGORY_NUMBER[category], CATEGORIES[category].syntax
    columns = np.flatnonzero((table.categories == number) & (votes.uses >= MIN_USES))
    nouns, collocates = [votes.words[row] for row in rows], [table.columns[column][1] for column in columns]
    if not collocates:
        return np.zeros((len(rows), 0), str), np.zeros((len(rows), 0, 0))

    vectors, biases, lengths = readers(language_model, collocates)
    frames = list(BASE_FRAMES_OF[syntax])
    forward = [states[rows, frame] @ vectors.T + biases for frame in frames]
    surprise = [(states[rows, frame] - mean_states[frame]) @ vectors.T for frame in frames]
    uses, regression = votes.uses[columns], votes.regression[np.ix_(rows, columns)]
    rate = np.log(uses / votes.category_uses[number])
    picked = _pick(regression, sum(surprise) / 2 + rate)

    def take(by_column: np.ndarray) -> np.ndarray:
        return np.take_along_axis(np.broadcast_to(by_column, regression.shape), picked, 1)

    of_category = np.maximum(votes.category_regression[rows, number], 0.05)[:, None]
    alike = np.maximum(table.collocate_vectors[columns] @ table.collocate_vectors[columns].T, 0) ** 4
    np.fill_diagonal(alike, 0)
    all_uses = (votes.uses @ table.same_collocate)[columns]
    noun_vectors, noun_biases, noun_lengths = readers(language_model, nouns)
    compared = [
        take(regression),
        take(votes.any_category[np.ix_(rows, columns)]),
        take((regression - uses / len(table.words)) @ alike),
        take(votes.projection(columns)[rows]),
        take(votes.views[0][rows] @ table.collocate_vectors[columns].T),
        *map(take, forward + surprise),
        *_backward(
            language_model,
            [patterns.lead(category, word) for word in collocates],
            picked,
            noun_vectors,
            noun_biases,
            category,
        ),
    ]
    words = np.array(collocates)[picked]
    plain = [
        np.full(picked.shape, number),
        np.broadcast_to(np.arange(picked.shape[1]), picked.shape),
        take(rate),
        take(all_uses),
        take(uses / all_uses),
        take(np.array([frequency(word) for word in collocates])),
        take(lengths),
        take(of_category),
        take(regression / of_category),
        take(np.array([[frequency(noun)] for noun in nouns])),
        take(noun_lengths[:, None]),
        *(take(each[np.ix_(rows, columns)]) for each in votes.neighbours),
        *(take(np.log(each[np.ix_(rows, columns)] + 1e-6) - rate) for each in votes.neighbours),
        *_attested(nouns, words, CATEGORIES[category].pos),
    ]
    relative = [each - each.mean(1, keepdims=True) for each in compared]
    return words, np.stack([*plain, *compared, *relative], axis=2, dtype=np.float32, casting="unsafe")


def _pick(by_seeds: np.ndarray, by_language_model: np.ndarray) -> np.ndarray:
    first = best_columns(by_seeds, FROM_SEEDS)
    if by_seeds.shape[1] < FROM_SEEDS + FROM_LANGUAGE_MODEL:
        return first
    np.put_along_axis(by_language_model, first, -np.inf, 1)
    return np.hstack([first, best_columns(by_language_model, FROM_LANGUAGE_MODEL)])


def _backward(
    model: LanguageModel,
    phrases: Sequence[str],
    picked: np.ndarray,
    vectors: np.ndarray,
    biases: np.ndarray,
    category: str,
) -> list[np.ndarray]:
    """The noun's log-probability after each candidate: in the first frame, the best frame and on average."""
    needed, place = np.unique(picked, return_inverse=True)
    states = collocate_states(model, [phrases[column] for column in needed], CATEGORIES[category].syntax)
    scores = np.stack([np.take_along_axis(vectors @ frame.T, place, 1) for frame in states.swapaxes(0, 1)])
    scores += biases[:, None]
    return [scores[0], scores.max(0), scores.mean(0)]


def _attested(nouns: Sequence[str], words: np.ndarray, pos: str) -> np.ndarray:
    """Whether the noun's glosses have the collocate, the collocate's have the noun, and SemCor has both."""
    found = []
    for noun, collocates in zip(nouns, words.tolist(), strict=True):
        glosses, semcor = _seen_beside(noun, "n")
        found.append([(word in glosses, noun in _seen_beside(word, pos)[0], word in semcor) for word in collocates])
    return np.array(found).transpose(2, 0, 1)
