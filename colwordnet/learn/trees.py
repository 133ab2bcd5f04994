"""Gradient-boosted trees over named features, stored as LightGBM's plain text."""

import zlib
from collections.abc import Mapping

import numpy as np

from colwordnet.errors import ColWordNetError

try:
    import lightgbm
except OSError as error:
    raise ColWordNetError(
        f"LightGBM, which `learn` needs, cannot load OpenMP. On macOS, run: brew install libomp\n({error})"
    ) from error

FeatureColumns = Mapping[str, np.ndarray]
ROUNDS = 220
_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.1,
    "num_leaves": 63,
    "min_data_in_leaf": 100,
    "max_bin": 63,
    "lambda_l2": 10,
    "feature_fraction": 0.7,
    "deterministic": True,
    "force_col_wise": True,
    "verbosity": -1,
}


class Trees:
    """A feature that the trees do not know is ignored, and one that is not given counts as missing."""

    def __init__(self, text: str) -> None:
        self.text, self._booster = text, lightgbm.Booster(model_str=text)

    @classmethod
    def fit(cls, batches: list[FeatureColumns], labels: np.ndarray) -> "Trees":
        names = sorted({name for batch in batches for name in batch})
        data = lightgbm.Dataset(np.vstack([_table(batch, names) for batch in batches]), labels, feature_name=names)
        return cls(lightgbm.train(_SETTINGS, data, ROUNDS).model_to_string())

    def probabilities(self, features: FeatureColumns) -> np.ndarray:
        table = _table(features, self._booster.feature_name())
        return np.asarray(self._booster.predict(table)) if len(table) else np.zeros(0)


def fold(word: str, folds: int = 10) -> int:
    """A word's fold, the same in every run. Features for training come from the other folds' seeds."""
    return zlib.crc32(word.encode()) % folds


def _table(features: FeatureColumns, names: list[str]) -> np.ndarray:
    missing = np.full(len(next(iter(features.values()))), np.nan)
    return np.stack([features.get(name, missing) for name in names], axis=1, dtype=np.float32, casting="unsafe")
