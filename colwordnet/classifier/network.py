"""The default method: a small neural network over word vectors and the known pairs' votes, weighed by the syntax."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from zlib import crc32

import numpy as np
from scipy.special import softmax

from colwordnet.classifier.readings import PairReading, read_examples, read_tokens
from colwordnet.classifier.relations import RELATION_NUMBERS, fitting, likelihoods
from colwordnet.classifier.votes import Voters
from colwordnet.progress import progress
from colwordnet.sources.word_vectors import load_vectors, unit
from colwordnet.text.parsing import load_parser

BATCH = 256
BASE_DIMENSIONS = 96
HIDDEN_UNITS = 192
TAIL_SLOTS = 32
EPOCHS = 6
KNOWN_PAIR_ODDS = 5  # how much likelier a function becomes if the pair itself is known to have it
EITHER_WAY = 0.05  # of verbs of change, the share that has the other use too: "it grew", "they grew it"
_TWO_USES = (("IncepPredPlus", "CausPredPlus"), ("IncepPredMinus", "CausPredMinus"))


class Network:
    method = "network"
    describe = staticmethod(read_examples)
    describe_tokens = staticmethod(read_tokens)

    def __init__(self, language: str, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = arrays
        self.classes: list[str] = arrays["classes"].tolist()
        self._vectors = _word_vectors(language)
        self._collocates, self._tails, self._bases = (
            {word: number for number, word in enumerate(arrays[name].tolist())}
            for name in ("collocates", "tails", "bases")
        )
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items() if array.dtype.kind == "f"}
        self._base_table = self._reduced(list(self._bases))
        self._collocate_table = self._vectors(list(self._collocates))
        self._voters = Voters(arrays["pairs"], self._base_table, len(self.classes))
        self._fits, self._uses = fitting(self.classes), np.eye(len(self.classes))
        for uses in _TWO_USES:
            if set(uses) <= set(self.classes):
                numbers = [self.classes.index(name) for name in uses]
                self._uses[numbers, numbers[::-1]] = EITHER_WAY

    @staticmethod
    def without_base(reading: PairReading) -> PairReading:
        return reading._replace(base="")

    def probabilities(self, readings: Sequence[PairReading]) -> np.ndarray:
        rows, weights = [], self._weights
        for start in range(0, len(readings), BATCH):
            batch = readings[start : start + BATCH]
            relations = [RELATION_NUMBERS[reading.relation] for reading in batch]
            words, votes, own = self._inputs(batch)
            hidden = np.maximum(np.hstack([words, votes]) @ weights["hidden"] + weights["hidden_bias"], 0)
            odds = softmax(hidden @ weights["out"] + weights["bias"], 1) @ self._uses * weights["relations"][relations]
            rows.append(odds * np.where(own & self._fits[relations], KNOWN_PAIR_ODDS, 1))
        scores = np.vstack(rows)
        return scores / scores.sum(1, keepdims=True)

    @classmethod
    def fit(cls, language: str, readings: Sequence[PairReading], labels: Sequence[str]) -> "Network":
        classes, targets = np.unique(labels, return_inverse=True)
        arrays = {"classes": classes, **_known_pairs(language, readings, targets)}
        network, random = cls(language, arrays), np.random.default_rng(0)
        batches = [readings[start : start + BATCH] for start in range(0, len(readings), BATCH)]
        words, votes, _ = map(np.vstack, zip(*map(network._inputs, progress(batches, "Counting votes")), strict=True))
        arrays["relations"] = likelihoods(classes.tolist(), [reading.relation for reading in readings], targets)

        def noisy_inputs() -> np.ndarray:
            """Some rows lose their votes, as a new collocate has none."""
            return np.hstack([words, votes * (random.random((len(votes), 1)) > 0.15)])

        return cls(language, arrays | _train(noisy_inputs, targets))

    def _inputs(self, readings: Sequence[PairReading]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        known = self._collocates
        heads = [next((word for word in each.spellings if word in known), each.spellings[0]) for each in readings]
        bases = _rows([each.base for each in readings], self._bases, self._base_table, self._reduced)
        numbers = [
            (known.get(head, -1), self._tails.get(each.tail, -1), self._bases.get(each.base, -1))
            for head, each in zip(heads, readings, strict=True)
        ]
        tails = np.eye(TAIL_SLOTS, dtype=np.float32)[[crc32(each.tail.encode()) % TAIL_SLOTS for each in readings]]
        collocates = _rows(heads, known, self._collocate_table, self._vectors)
        words = np.hstack([4 * collocates, 3 * bases, 2 * tails])
        return words, *self._voters.votes(numbers, bases)

    def _reduced(self, bases: Sequence[str]) -> np.ndarray:
        return unit(self._vectors(bases) @ self._weights["projection"])


def _known_pairs(language: str, readings: Sequence[PairReading], targets: np.ndarray) -> dict[str, np.ndarray]:
    columns = zip(*((reading.spellings[0], reading.tail, reading.base) for reading in readings), strict=True)
    words, numbers = zip(*(np.unique(column, return_inverse=True) for column in columns), strict=True)
    pairs = np.unique(np.column_stack([*numbers, targets]), axis=0).astype(np.int32)
    vectors = _word_vectors(language)(words[2].tolist())
    directions = np.linalg.eigh(vectors.T @ vectors)[1][:, -BASE_DIMENSIONS:]
    arrays = dict(zip(("collocates", "tails", "bases"), words, strict=True))
    return arrays | {"pairs": np.asfortranarray(pairs), "projection": directions.astype(np.float16)}


def _train(inputs: Callable[[], np.ndarray], targets: np.ndarray) -> dict[str, np.ndarray]:
    from sklearn.neural_network import MLPClassifier

    counts = np.bincount(targets)
    model = MLPClassifier((HIDDEN_UNITS,), alpha=0.02, batch_size=min(BATCH, len(targets)), random_state=0)
    epochs = int(np.clip(150_000 // len(targets), EPOCHS, 60))
    total: list[np.ndarray | float] = [0, 0, 0, 0]
    for epoch in progress(range(epochs), "Training"):
        with warnings.catch_warnings():  # scikit-learn would turn Ctrl-C into a warning, and go on
            warnings.filterwarnings("error", "Training interrupted")
            try:
                model.partial_fit(inputs(), targets, classes=np.arange(len(counts)))
            except UserWarning:
                raise KeyboardInterrupt from None
        if epoch >= epochs // 2:  # the mean of the later epochs' weights is steadier than the last
            total = [sum_ + array for sum_, array in zip(total, model.coefs_ + model.intercepts_, strict=True)]
    hidden, out, hidden_bias, bias = (np.divide(array, epochs - epochs // 2) for array in total)
    if len(counts) == 2:  # two classes share one logistic unit
        out, bias = np.hstack([0 * out, out]), np.hstack([0, bias])
    layers = {"hidden": hidden, "hidden_bias": hidden_bias, "out": out, "bias": bias}
    return {name: array.astype(np.float16) for name, array in layers.items()}


def _rows(
    words: Sequence[str], numbers: Mapping[str, int], table: np.ndarray, compute: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    """Each word's row of the table; computed for the words that it lacks."""
    found = np.array([numbers.get(word, -1) for word in words])
    rows = table[found]
    if missing := np.flatnonzero(found < 0).tolist():
        rows[missing] = compute([words[position] for position in missing])
    return rows


@cache
def _word_vectors(language: str) -> Callable[[Sequence[str]], np.ndarray]:
    if language == "en":
        return load_vectors().words
    vocabulary = load_parser(language).vocab
    mean = unit(vocabulary.vectors.data).mean(0)

    def vectors(words: Sequence[str]) -> np.ndarray:
        rows = unit(np.array([vocabulary.get_vector(word.partition(" ")[0]) for word in words]))
        return unit(rows - mean * rows.any(1, keepdims=True))

    return vectors
