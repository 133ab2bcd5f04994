"""The one neighbour vote: what the bases that are most like a base say about a collocate."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import sqrt

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary

NEIGHBOURS = 40
SHORTLIST = 2 * NEIGHBOURS  # those that share most collocates, before their sizes count
MAX_TELLING_USERS = 250  # a collocate of more bases than this says little about any of them
Neighbours = dict[str, float]  # base senses, with weights that add up to 1


class Votes:
    """Two base senses are alike as far as they share collocates. `similar` serves those that have none."""

    def __init__(self, dictionary: Dictionary, similar: Callable[[str], Neighbours] | None = None) -> None:
        self._dictionary, self._similar = dictionary, similar
        self.collocates = lru_cache(REMEMBERED_WORDS)(lambda base: frozenset(dictionary.partners(base)))
        self.users = lru_cache(REMEMBERED_WORDS)(lambda sense: frozenset(dictionary.partners(sense, reverse=True)))
        self.neighbours = lru_cache(REMEMBERED_WORDS)(self._neighbours)

    def share(self, base: str, collocates: Iterable[str]) -> float:
        """The weight of the base's neighbours that take one of the collocate senses, from 0 to 1."""
        neighbours = self.neighbours(base)
        voters = {voter for sense in collocates for voter in self.users(sense).intersection(neighbours)}
        return round(sum(neighbours[voter] for voter in voters), 6)  # rounded, since a set's order varies

    def voters(self, base: str, collocate: str) -> Neighbours:
        """The base's neighbours that take the collocate sense."""
        users = self.users(collocate)
        return {voter: weight for voter, weight in self.neighbours(base).items() if voter in users}

    def _neighbours(self, base: str) -> Neighbours:
        own = self.collocates(base)
        if not own and self._similar:
            return self._similar(base)
        shared: Counter[str] = Counter()
        for users in map(self.users, own):
            if len(users) <= MAX_TELLING_USERS or len(own) < NEIGHBOURS / 4:
                shared.update(users)
        del shared[base]
        least = min(sorted(shared.values())[-SHORTLIST:], default=0)  # most share one collocate, and are dropped early
        closest = sorted([(count, other) for other, count in shared.items() if count >= least])[-SHORTLIST:]
        scores = [(count**2 / sqrt(len(self.collocates(other)) + 5), other) for count, other in closest]
        best = sorted(scores, reverse=True)[:NEIGHBOURS]
        total = sum(score for score, _ in best)
        return {other: score / total for score, other in best}
