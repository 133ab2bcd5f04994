"""The method of Moreno, Ferraro and Wanner (2013): their features, and a linear SVM for each class."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.special import softmax
from spacy.tokens import Token

from colwordnet.classifier.examples import Example, parse_pairs
from colwordnet.progress import progress
from colwordnet.text.candidates import lemma

FeatureNames = tuple[str, ...]
_BASE_WORDS = ("base=", "pair=", "base word=")


def paper_features(base: Token, collocate: Token) -> FeatureNames:
    """The four families of the paper's section 3.1: lexical, part of speech, morphological and syntactic."""
    features = [f"word={token.lower_}" for token in _sentence(base, collocate) if token.i != base.i]
    features += [f"base word={base.lower_}", f"base={lemma(base)}", f"collocate={lemma(collocate)}"]
    features.append(f"pair={lemma(base)} {lemma(collocate)}")
    for role, token, other, inflections in (
        ("base", base, collocate, ("Gender", "Number", "Person")),
        ("collocate", collocate, base, ("Number", "Person", "Tense", "Mood")),
    ):
        window = [token.doc[i].pos_ if 0 <= i < len(token.doc) else "" for i in range(token.i - 2, token.i + 3)]
        features += [f"{role} pos{offset:+}={pos}" for offset, pos in enumerate(window, -2)]
        features.append(f"{role} trigram={' '.join(window[1:4])}")
        features += [f"{role} {name}={value}" for name in inflections for value in token.morph.get(name)]
        for child in token.children:
            if child.i != other.i:
                features += [f"{role} dependent pos={token.pos_} {child.pos_}", f"{role} dependent={child.dep_}"]
    features += [f"head pos={collocate.head.pos_} {collocate.pos_}", f"head relation={collocate.dep_}"]
    features.append(f"relation={_relation(base, collocate)}")
    return tuple(dict.fromkeys(features))


def _sentence(base: Token, collocate: Token) -> Sequence[Token]:
    return base.doc[min(base.sent.start, collocate.sent.start) : max(base.sent.end, collocate.sent.end)]


def _relation(base: Token, collocate: Token) -> str:
    if collocate.head.i == base.i:
        return f"collocate is {collocate.dep_}"
    if base.head.i == collocate.i:
        return f"base is {base.dep_}"
    return f"base is {base.dep_} of {base.head.dep_}" if base.head.head.i == collocate.i else "none"


class Svms:
    method = "paper"
    describe_tokens = staticmethod(paper_features)

    def __init__(self, language: str, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = arrays
        self.classes: list[str] = arrays["classes"].tolist()
        self._columns = {name: column for column, name in enumerate(bytes(arrays["features"]).decode().split("\0"))}

    @staticmethod
    def describe(examples: Sequence[Example], language: str) -> list[FeatureNames]:
        return [paper_features(*pair) for pair in parse_pairs(examples, language)]

    @staticmethod
    def without_base(features: FeatureNames) -> FeatureNames:
        return tuple(feature for feature in features if not feature.startswith(_BASE_WORDS))

    def margins(self, rows: Sequence[FeatureNames]) -> np.ndarray:
        """Above zero where a class's own SVM accepts the row."""
        return _matrix(rows, self._columns) @ self.arrays["weights"] + self.arrays["bias"]

    def probabilities(self, rows: Sequence[FeatureNames]) -> np.ndarray:
        """The margins, scaled to sum to one. They are not calibrated."""
        return softmax(self.margins(rows), 1)

    @classmethod
    def fit(cls, language: str, rows: Sequence[FeatureNames], labels: Sequence[str]) -> "Svms":
        from sklearn.svm import LinearSVC

        classes, targets = np.unique(labels, return_inverse=True)
        names = sorted({feature for row in rows for feature in row if "\0" not in feature})
        matrix, random = _matrix(rows, {name: column for column, name in enumerate(names)}), np.random.default_rng(0)
        weights, bias = np.zeros((len(names), len(classes)), np.float32), np.zeros(len(classes), np.float32)
        for number in progress(range(len(classes)), "Training"):
            chosen = undersample(targets == number, random)
            svm = LinearSVC(loss="hinge", tol=0.1, max_iter=100_000, random_state=0)  # LibSVM's loss and C
            svm.fit(matrix[chosen], targets[chosen] == number)
            weights[:, number], bias[number] = svm.coef_[0], svm.intercept_[0]
        features = np.frombuffer("\0".join(names).encode(), np.uint8)
        return cls(language, {"classes": classes, "features": features, "weights": weights, "bias": bias})


def undersample(positive: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """All rows of the smaller side, and as many of the larger."""
    smaller, larger = sorted((np.flatnonzero(positive), np.flatnonzero(~positive)), key=len)
    return np.concatenate([smaller, random.choice(larger, len(smaller), replace=False)])


def _matrix(rows: Sequence[FeatureNames], columns: Mapping[str, int]) -> sparse.csr_array:
    known = [[columns[feature] for feature in row if feature in columns] for row in rows]
    indices = np.fromiter((column for row in known for column in row), np.int32)
    starts = np.cumsum([0, *map(len, known)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(indices), np.float32), indices, starts), (len(rows), len(columns)))
