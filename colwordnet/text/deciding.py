"""Whether a pair is a collocation, and of which category: the dictionary's answer, or else the pair scorer's."""

from functools import lru_cache
from typing import NamedTuple

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, MEANINGLESS
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.model.pairs import WordPair
from colwordnet.model.scorer import PairScorer
from colwordnet.model.ties import tie_probability
from colwordnet.text.annotation import THRESHOLD
from colwordnet.text.matching import Matcher

NON_STANDARD = "NonStandard"  # the function of a category that has no standard one
UNLISTED_TYPICAL = 0.5  # discounts a guess with no standard meaning: "buy a car" looks like "buy a ticket"
# The least chance of being tied that a listed pair needs at the default threshold. Other kinds are seldom free.
TIE_OF_VERBS = {"perform": 0.35, "fulfil": 0.3, "undergo": 0.3, "begin": 0.2, "create": 0.2, MEANINGLESS: 0.5}
TIE_OF_TERMS = 0.8  # for the other typical pairs


class Decision(NamedTuple):
    category: str
    confidence: float
    edges: tuple[Edge, ...] = ()  # among which the sentence chooses; none if the scorer decided

    @property
    def rank(self) -> tuple[bool, float]:
        return bool(self.edges), self.edges[0].salience if self.edges else self.confidence


class Decider:
    def __init__(self, dictionary: Dictionary, threshold: float) -> None:
        self.dictionary, self.matcher, self._threshold = dictionary, Matcher(dictionary), checked_threshold(threshold)
        self._rejected = {(lemma_of(base), lemma_of(collocate)) for base, _, collocate in dictionary.rejected}
        self.scorer = PairScorer(dictionary)
        self._has_such_uses = lru_cache(REMEMBERED_WORDS)(self._find_uses)
        self.decide = lru_cache(REMEMBERED_WORDS)(self._decide)
        self.is_free = lru_cache(REMEMBERED_WORDS)(self._is_free)

    def is_ruled_out(self, pair: WordPair) -> bool:
        """Whether the user has rejected an unlisted pair, or it is a known mistake."""
        mistakes = self.dictionary.mistakes.get((pair.base, pair.collocate), ())
        return (pair.base, pair.collocate) in self._rejected or any(
            mistake.preposition == pair.preposition for mistake in mistakes
        )

    def _is_free(self, edge: Edge) -> bool:
        """Whether a listed pair is only a common one, as "old man" and "read a book" are."""
        if self.dictionary.activities[edge.activity].origin not in ("seed", "predicted"):
            return False
        verbs = TIE_OF_VERBS.get(edge.category, 0)
        least = verbs if edge.construction == "verb-noun" else TIE_OF_TERMS * (edge.category == MEANINGLESS)
        return bool(least) and tie_probability(edge, self.scorer) < least * min(self._threshold / THRESHOLD, 1)

    def _decide(self, pair: WordPair, side: str) -> Decision | None:
        """None for a free combination."""
        if edges := self.matcher.edges(pair, side):
            own = [edge for edge in edges if self.dictionary.activities[edge.activity].origin == "imported"]
            kept = own or [edge for edge in edges if _chance(edge) >= self._threshold]
            return Decision(kept[0].category, kept[0].confidence, tuple(kept)) if kept else None
        # The scorer knows no prepositions and no order, so it cannot tell a listed pair from a wrong wording of it.
        if self._threshold and not self._has_such_uses(pair.construction, pair.collocate, pair.preposition):
            return None
        if self.is_ruled_out(pair) or self.dictionary.pair_edges(*pair[:3]):
            return None
        if (chance := self.scorer.probability(pair)) < self._threshold:
            return None
        category, share = self.scorer.category(pair)
        confidence = chance * share * (UNLISTED_TYPICAL if category == MEANINGLESS else 1)
        return Decision(category, confidence) if confidence >= self._threshold else None

    def _find_uses(self, construction: str, collocate: str, preposition: str) -> bool:
        """Whether the collocate goes with any base in this way."""
        senses = self.dictionary.sense_ids(collocate, CONSTRUCTIONS[construction].collocate)
        habits = (habit for id in senses for habit in self.scorer.chooser.habits(id).wordings.items())
        return any(
            wording.preposition == preposition
            for (kind, category), wordings in habits
            if kind == construction and (category != MEANINGLESS or self._threshold < UNLISTED_TYPICAL)
            for wording in wordings
        )


def _chance(edge: Edge) -> float:
    """A pair with no standard meaning, such as "old man", is a collocation only if a dictionary would print it."""
    return min(edge.confidence, edge.salience) if edge.category == MEANINGLESS else edge.confidence


def function_of(category: str) -> str:
    return next(iter(CATEGORIES[category].functions), NON_STANDARD)


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ColWordNetError(f"The threshold is a number from 0 to 1, not {threshold}.")
    return threshold
