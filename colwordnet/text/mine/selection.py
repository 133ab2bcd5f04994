"""Which of a corpus's pairs are collocations: the general language's, and the field's own terms."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.util import get_lang_class

from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, LEVELS, MEANINGLESS
from colwordnet.model.pairs import WordPair
from colwordnet.progress import progress
from colwordnet.text.deciding import Decider, Decision
from colwordnet.text.mine.counts import PairScores, Tally

# The least frequency and logDice of a term. Verbs and their objects are more often free.
TERMS = {"adjective-noun": (3, 9), "noun-noun": (3, 9), "verb-noun": (5, 11)}
TERM_LIKELIHOOD = 15.13  # the log-likelihood that chance gives once in 10,000 times
TERM_CONFIDENCE = 0.6  # medium: only the corpus vouches for a term
GENERAL_SHARE = 0.001  # a collocate with this share of its construction's uses goes with almost anything
EMPTY_SHARE = 0.01  # and one with this share, such as "good" or "new", with anything at all
GENERAL_TERM_FREQUENCY = 10
_VAGUE = ("good", "bad", MEANINGLESS)  # categories in which a general collocate says little


class JudgedPair(NamedTuple):
    scores: PairScores
    decision: Decision | None  # None for a free combination


class Selector:
    def __init__(self, decider: Decider) -> None:
        self._decider, self._scorer = decider, decider.scorer
        self._function_words = get_lang_class(decider.dictionary.language).Defaults.stop_words

    def judge(self, scores: Sequence[PairScores]) -> list[JudgedPair]:
        """Either noun of a compound may be the base, so it is a collocation in its best reading only."""
        judged = [JudgedPair(each, self._decision(each)) for each in progress(scores, "Judging pairs")]
        ranked = sorted((each for each in judged if each.decision), key=_preference)
        best = {_words(each.scores.tally): each for each in ranked}
        return [
            each if best.get(_words(each.scores.tally)) is each else JudgedPair(each.scores, None) for each in judged
        ]

    def _decision(self, scores: PairScores) -> Decision | None:
        pair, side = scores.tally.pair, scores.tally.side
        decision, is_term = self._decider.decide(pair, side), self._is_term(scores)
        if decision and decision.edges:
            limit = EMPTY_SHARE if decision.edges[0].salience >= LEVELS["high"] else GENERAL_SHARE
            return None if decision.category in _VAGUE and self._share(pair) >= limit and not is_term else decision
        if decision and (is_term or self._share(pair) < GENERAL_SHARE):
            votes = (scores.tally.categories or {}).items()
            fitting = [(count, name) for name, count in votes if pair.construction in CATEGORIES[name].constructions]
            return decision._replace(category=max(fitting)[1]) if fitting else decision
        return Decision(MEANINGLESS, TERM_CONFIDENCE) if is_term and not self._decider.is_ruled_out(pair) else None

    def _is_term(self, scores: PairScores) -> bool:
        """Whether the corpus ties the two words far more than chance would."""
        (tally, (log_dice, pmi, likelihood), exclusiveness), pair = scores, scores.tally.pair
        if pair.construction not in TERMS or (pair.construction == "verb-noun" and pair.preposition):
            return False
        least_frequency, least_dice = TERMS[pair.construction]
        if tally.frequency < least_frequency or log_dice < least_dice or likelihood < TERM_LIKELIHOOD or pmi <= 0:
            return False
        if any(word in self._function_words or len(word) < 2 for word in (pair.base, pair.collocate)):
            return False
        if self._share(pair) < GENERAL_SHARE:
            return True
        bound = tally.frequency >= GENERAL_TERM_FREQUENCY and exclusiveness >= 0.5  # as in "free software"
        return bound and self._scorer.category(pair).category not in ("good", "bad", "intense", "weak")

    def _share(self, pair: WordPair) -> float:
        """How general the collocate is: its share of the language's pairs, or else of the dictionary's edges."""
        if counts := self._scorer.counts:
            return counts.collocate_share(pair.construction, pair.collocate)
        dictionary = self._decider.dictionary
        senses = dictionary.sense_ids(pair.collocate, CONSTRUCTIONS[pair.construction].collocate)
        return sum(len(self._scorer.votes.users(id)) for id in senses) / len(dictionary)


def _words(tally: Tally) -> tuple[str, ...]:
    """The same for the two readings of a compound."""
    base, construction, collocate, preposition = tally.pair
    if construction not in ("noun-noun", "noun-of-noun"):
        return tally.pair
    return (base, preposition, collocate) if tally.side == "after" else (collocate, preposition, base)


def _preference(judged: JudgedPair) -> tuple:
    """Where nothing else tells two readings apart, the head noun is the base."""
    assert judged.decision
    pair, side = judged.scores.tally.pair, judged.scores.tally.side
    return judged.decision.rank, pair.construction == "noun-noun", (side == "after") == bool(pair.preposition)
