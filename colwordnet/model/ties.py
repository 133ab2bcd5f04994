"""Whether a listed pair is tied, as "heavy rain" is, or only common, as "old man" is."""

from math import log, log1p

from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.model.calibration import Features, logit, probability, shipped_weights
from colwordnet.model.scorer import PairScorer

TIED, TIED_WITHOUT_COUNTS = "tied", "tied without counts"  # the names of the weights
FIELD_WIDTH = 250_000  # WordNet's offsets run through its semantic fields in order, so near ones are of one field


def tie_probability(edge: Edge, scorer: PairScorer) -> float:
    weights = shipped_weights(scorer.dictionary.language)
    return probability(tie_features(edge, scorer), weights[TIED if scorer.counts else TIED_WITHOUT_COUNTS])


def tie_features(edge: Edge, scorer: PairScorer) -> Features:
    """Without counts, they are the same in every language: they name concepts, not words."""
    base, collocate = scorer.dictionary.sense(edge.base), scorer.dictionary.sense(edge.collocate)
    assert base and collocate
    offset, kind = base.concept.partition("-")[0], f"{edge.construction} {edge.category}"
    features: Features = {
        "predicted": scorer.dictionary.activities[edge.activity].origin == "predicted",
        "collocate edges": log1p(len(scorer.votes.users(edge.collocate))),
        "preposition": bool(edge.wording.preposition or edge.wording.complement),
        f"kind={kind}": 1,
        f"category={edge.category}": 1,
        f"field={base.pos} {int(offset) // FIELD_WIDTH if offset.isdecimal() else ''}": 1,
        f"concept={collocate.concept}": 1,
    }
    if counts := scorer.counts:
        pair = lemma_of(edge.base), edge.construction, lemma_of(edge.collocate)
        features |= {
            "salience": logit(edge.salience),
            "base edges": log1p(len(scorer.votes.collocates(edge.base))),
            "log dice": counts.log_dice(*pair),
            "count": log1p(counts.seen(*pair).count),
            "expected count": log(counts.expected(*pair) + 0.01),
            "collocate number": log(collocate.number),
            "base number": log(base.number),
        }
    return features
