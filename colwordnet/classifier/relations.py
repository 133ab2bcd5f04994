"""How a parse may link a base to its collocate, and what that says of their function."""

from collections.abc import Sequence

import numpy as np

from colwordnet.classifier.functions import syntax_of

# For each relation, the syntax that a function may have.
RELATIONS = {
    "modifier": ("modifier",),
    "object": ("object",),
    "subject": ("subject",),
    "agent": ("subject",),  # the subject of a verb that has an object
    "inverted": ("subject", "object"),  # a Spanish noun after its verb, where the parser confuses the two
    "verb": ("subject", "object"),  # the parse does not link the two words
    "unknown": ("modifier", "subject", "object"),
}
RELATION_NUMBERS = {name: number for number, name in enumerate(RELATIONS)}

# Assumed shares of the relations, but for "unknown", in the parses of each syntax, the parser's mistakes included.
_ASSUMED = {
    "modifier": (0.97, 0.005, 0.005, 0.005, 0.001, 0.014),
    "object": (0.005, 0.87, 0.005, 0.01, 0.01, 0.1),
    "subject": (0.005, 0.1, 0.495, 0.1, 0.2, 0.1),
    None: (1 / 6,) * 6,
}
_ASSUMED_ROWS = 30  # how many parsed examples of a class weigh as much as the assumption
_FLOOR = 0.002


def likelihoods(classes: Sequence[str], relations: Sequence[str], targets: np.ndarray) -> np.ndarray:
    """P(relation | class), a row for each relation, from the examples' relations and class numbers."""
    counts = np.zeros((len(RELATIONS), len(classes)))
    np.add.at(counts, (np.array([RELATION_NUMBERS[name] for name in relations]), targets), 1)
    known = counts[:-1] + _ASSUMED_ROWS * np.array([_ASSUMED[syntax_of(name)] for name in classes]).T
    return np.vstack([known / known.sum(0) + _FLOOR, np.ones(len(classes))]).astype(np.float32)


def fitting(classes: Sequence[str]) -> np.ndarray:
    """Whether each relation (a row) allows each class (a column)."""
    return np.array([[syntax_of(name) in (*allowed, None) for name in classes] for allowed in RELATIONS.values()])
