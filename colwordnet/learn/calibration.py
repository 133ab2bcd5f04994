"""From evidence to the probability that pair, category and senses are all right."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from colwordnet.files import DATA
from colwordnet.learn.proposals import Proposal
from colwordnet.lexicon.records import EdgeKey

CALIBRATION = DATA / "calibration.json"
Weights = dict[str, dict[str, float]]  # for "seed" and "predicted": a weight for each piece of evidence
_INTERCEPT = "intercept"


def shipped_weights() -> Weights:
    return json.loads(CALIBRATION.read_bytes())


def fit_weights(proposals: Sequence[Proposal], verdicts: Mapping[EdgeKey, bool]) -> Weights:
    """One logistic regression for seeds and one for predictions, on the proposals that were judged."""
    import numpy as np
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    weights = {}
    for origin, is_seed in (("seed", True), ("predicted", False)):
        judged = [each for each in proposals if each.is_seed == is_seed and each.key in verdicts]
        columns = DictVectorizer(sparse=False)
        table = columns.fit_transform([each.evidence for each in judged])
        names = list(columns.feature_names_)
        spread = np.where(["=" in name for name in names], 0.25, table.std(0) + 1e-9)
        model = LogisticRegression(C=0.02, max_iter=2000).fit(table / spread, [verdicts[each.key] for each in judged])
        fitted = zip([*names, _INTERCEPT], [*(model.coef_[0] / spread), model.intercept_[0]], strict=True)
        weights[origin] = {name: round(float(weight), 4) for name, weight in fitted}
    return weights


def confidences(proposals: Sequence[Proposal], weights: Weights) -> list[float]:
    """The seeds of one sense and category share out their probabilities in the order in which they were listed."""
    found = []
    lists = defaultdict(list)
    for row, proposal in enumerate(proposals):
        weight = weights["seed" if proposal.is_seed else "predicted"]
        total = weight[_INTERCEPT] + sum(weight.get(name, 0) * value for name, value in proposal.evidence.items())
        found.append(1 / (1 + math.exp(-total)))
        if proposal.is_seed:
            lists[proposal.key[:2]].append(row)
    for rows in lists.values():
        for row, value in zip(rows, sorted((found[row] for row in rows), reverse=True), strict=True):
            found[row] = value
    return [
        round(value, 3) if each.confidence is None else each.confidence
        for each, value in zip(proposals, found, strict=True)
    ]
