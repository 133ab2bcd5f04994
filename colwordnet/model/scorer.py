"""The pair scorer: whether a pair that the dictionary lacks is a collocation, and of which category.

It reads only the dictionary and the counts, so it runs on the base install. `learn` gives its features, with those
of the language model, to the calibration of every edge.
"""

from collections import Counter
from math import log1p
from typing import NamedTuple

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.lexicon.categories import CONSTRUCTIONS, MEANINGLESS
from colwordnet.model.calibration import Features, probability, shipped_weights
from colwordnet.model.chooser import Chooser
from colwordnet.model.counts import Counts, shipped_counts
from colwordnet.model.pairs import WordPair

WITH_COUNTS, WITHOUT_COUNTS = "pair", "pair without counts"  # the names of its weights
UNHEARD = 0.03  # the worth of a collocate's habit, beside the votes of the base's own neighbours


class CategoryGuess(NamedTuple):
    category: str
    probability: float


class PairScorer:
    def __init__(self, dictionary: Dictionary, counts: Counts | None = None) -> None:
        self.dictionary, self.chooser = dictionary, Chooser(dictionary)
        self.votes = self.chooser.votes
        self.counts = shipped_counts(dictionary.language) if counts is None else counts
        self._kind = WITH_COUNTS if self.counts else WITHOUT_COUNTS

    def probability(self, pair: WordPair) -> float:
        """That a dictionary would list the pair, among pairs as running text has them."""
        return probability(self.features(pair), shipped_weights(self.dictionary.language)[self._kind])

    def features(self, pair: WordPair) -> Features:
        base, construction, collocate, _ = pair
        bases, collocates = self._senses(pair)
        share = max((self.votes.share(id, collocates) for id in bases), default=0)
        seen = self.counts.seen(base, construction, collocate)
        expected = self.counts.expected(base, construction, collocate)
        users = sum(len(self.votes.users(id)) for id in collocates)
        return {
            "neighbours": share**0.5,
            "some neighbour": share > 0,
            "base edges": log1p(sum(len(self.votes.collocates(id)) for id in bases)),
            "collocate edges": log1p(users),
            "collocate is listed": users > 0,
            "count": log1p(seen.count),
            "expected count": log1p(expected),
            "log dice": self.counts.log_dice(base, construction, collocate),
            "n-gram": seen.ngram,
            "attested": bool(seen.sources),
            f"construction={construction}": 1,
        }

    def category(self, pair: WordPair) -> CategoryGuess:
        """What the collocate means with the base's neighbours or, failing that, with any base."""
        bases, collocates = self._senses(pair)
        votes, habits = Counter[str](), Counter[str]()
        for collocate in collocates:
            for (construction, category), uses in self.chooser.habits(collocate).uses.items():
                habits[category] += uses * (construction == pair.construction)
            voters = {voter: weight for base in bases for voter, weight in self.votes.voters(base, collocate).items()}
            for edge in self.dictionary.edges_between(voters, [collocate]):
                votes[edge.category] += voters[edge.base] * (edge.construction == pair.construction)  # type: ignore[assignment]
        total = habits.total()
        if not total:
            return CategoryGuess(MEANINGLESS, 0.5)
        scores = {name: votes[name] + UNHEARD * habits[name] / total for name in habits}
        best = max(scores, key=scores.__getitem__)
        return CategoryGuess(best, scores[best] / sum(scores.values()))

    def _senses(self, pair: WordPair) -> tuple[list[str], tuple[str, ...]]:
        kind = CONSTRUCTIONS[pair.construction]
        bases = [id for id in self.dictionary.sense_ids(pair.base, kind.base) if self.votes.collocates(id)]
        return bases, self.dictionary.sense_ids(pair.collocate, kind.collocate)
