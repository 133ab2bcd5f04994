"""Gradient-boosted trees, stored as LightGBM's plain text."""

import zlib
from collections.abc import Sequence

import lightgbm
import numpy as np


def fit_trees(features: np.ndarray, labels: np.ndarray, rounds: int, categorical: Sequence[int] = ()) -> str:
    settings = {
        "objective": "binary",
        "learning_rate": 0.12,
        "num_leaves": 63,
        "min_data_in_leaf": 100,
        "max_bin": 63,
        "lambda_l2": 10,
        "feature_fraction": 0.7,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(features, labels, categorical_feature=list(categorical))
    return lightgbm.train(settings, data, rounds).model_to_string()


class Trees:
    def __init__(self, text: str) -> None:
        self.text = text
        self._booster = lightgbm.Booster(model_str=text)

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        return np.asarray(self._booster.predict(features)) if len(features) else np.zeros(0)


def fold(word: str, folds: int = 10) -> int:
    """A base's fold, the same in every run. Features for training come from the other folds' seeds."""
    return zlib.crc32(word.encode()) % folds
