"""The paper's transformation matrix, with a ridge penalty."""

import numpy as np


def fit_matrix(bases: np.ndarray, collocates: np.ndarray, strength: float) -> np.ndarray:
    """The matrix that takes each row of `bases` nearest to that row of `collocates`."""
    gram = bases.T.astype(np.float64) @ bases + strength * np.eye(bases.shape[1])
    return np.linalg.solve(gram, bases.T @ collocates).astype(np.float32)


def best_columns(scores: np.ndarray, count: int) -> np.ndarray:
    """The columns of each row's highest scores, best first."""
    count = min(count, scores.shape[1])
    top = np.sort(np.argpartition(scores, -count, axis=1)[:, -count:], axis=1)
    return np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, 1), axis=1, kind="stable"), 1)
