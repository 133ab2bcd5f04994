"""From named features to probabilities, by logistic regression."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log
from pathlib import Path

from colwordnet.files import DATA, atomic

Features = dict[str, float]  # a name with an equals sign marks a kind of pair; the others are measures
Weights = dict[str, float]
_INTERCEPT = "intercept"


def logit(probability: float) -> float:
    bounded = min(max(probability, 0.002), 0.998)
    return log(bounded / (1 - bounded))


def probability(features: Features, weights: Weights) -> float:
    """A feature that the weights lack counts for nothing, so a new category needs no new weights."""
    total = weights[_INTERCEPT] + sum(weights.get(name, 0) * value for name, value in features.items())
    return 1 / (1 + exp(-max(total, -50)))


def fit_weights(rows: Sequence[Features], labels: Sequence[bool], freedom: float) -> Weights:
    """`freedom` is scikit-learn's C: the less, the closer the weights stay to zero."""
    import numpy as np
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    columns = DictVectorizer(sparse=False)
    table = columns.fit_transform(rows)
    names = list(columns.feature_names_)
    spread = np.where(["=" in name for name in names], 0.4, np.maximum(table.std(0), 0.1))
    model = LogisticRegression(C=freedom, max_iter=2000).fit((table - table.mean(0)) / spread, labels)
    weights = model.coef_[0] / spread
    fitted = zip([*names, _INTERCEPT], [*weights, model.intercept_[0] - weights @ table.mean(0)], strict=True)
    return {name: round(float(weight), 4) for name, weight in fitted}


def weights_file(language: str) -> Path:
    return DATA / language / "weights.json"


@cache
def shipped_weights(language: str) -> dict[str, Weights]:
    """By what they predict. A language that has none of its own yet borrows English's."""
    files = [path for path in map(weights_file, ("en", language)) if path.exists()]
    return {name: weights for path in files for name, weights in json.loads(path.read_bytes()).items()}


def save_weights(language: str, weights: Mapping[str, Weights]) -> None:
    """The sets that are not named stay."""
    path = weights_file(language)
    kept = json.loads(path.read_bytes()) if path.exists() else {}
    with atomic(path) as draft:
        draft.write_text(json.dumps(kept | dict(weights), indent=1, sort_keys=True) + "\n")
    shipped_weights.cache_clear()
