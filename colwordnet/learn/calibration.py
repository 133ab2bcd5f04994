"""From evidence to the probability that pair, category and senses are all right."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from colwordnet.files import DATA
from colwordnet.learn.proposals import Proposal
from colwordnet.lexicon.records import EdgeKey

CALIBRATION = DATA / "calibration.json"
Weights = dict[str, dict[str, float]]  # for "seed" and "predicted": a weight for each piece of evidence
_INTERCEPT = "intercept"
_STEP = 0.001  # between neighbours in a list, so that their order is never a tie


def shipped_weights() -> Weights:
    return json.loads(CALIBRATION.read_bytes())


def fit_weights(proposals: Sequence[Proposal], verdicts: Mapping[EdgeKey, bool]) -> Weights:
    """One logistic regression for seeds and one for predictions, on the proposals that were judged."""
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


def probability(proposal: Proposal, weights: Weights) -> float:
    weight = weights["seed" if proposal.is_seed else "predicted"]
    total = weight[_INTERCEPT] + sum(weight.get(name, 0) * value for name, value in proposal.evidence.items())
    return 1 / (1 + math.exp(-total))


def confidences(proposals: Sequence[Proposal], weights: Weights) -> list[float]:
    """Confidence also orders a noun's list for a category, where users want the typical word first.

    So the list's seeds share out their probabilities by typicality, as do its predictions, which stay below them.
    """
    found = [probability(proposal, weights) for proposal in proposals]
    lists = defaultdict(list)
    for row, proposal in enumerate(proposals):
        lists[proposal.words.base, proposal.words.category].append(row)
    for rows in lists.values():
        values = sorted(((proposals[row].is_seed, found[row]) for row in rows), reverse=True)
        head = rows[0] if proposals[rows[0]].is_seed else None  # the seed that the table lists first
        rows.sort(key=lambda row: (row == head, proposals[row].is_seed, _typicality(proposals[row])), reverse=True)
        ceiling = 1.0
        for row, (_, value) in zip(rows, values, strict=True):
            found[row] = ceiling = round(max(min(value, ceiling - _STEP), 0), 3)
    return [value if each.confidence is None else each.confidence for each, value in zip(proposals, found, strict=True)]


def _typicality(proposal: Proposal) -> float:
    """For a seed, mostly its place in the table; for a prediction, mostly the ranker's score."""
    evidence = proposal.evidence
    if proposal.is_seed:
        return -evidence["place"] + 0.5 * math.log(evidence["share of seeds"] + 0.01) + 0.2 * evidence["ranker"]
    return evidence["ranker"] + 0.3 * evidence["suitability"]
