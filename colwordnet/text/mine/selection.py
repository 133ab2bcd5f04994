"""Which of a corpus's pairs are collocations: the general language's, and the field's own terms."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.util import get_lang_class

from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, MEANINGLESS, SALIENT
from colwordnet.model.pairs import WordPair
from colwordnet.progress import progress
from colwordnet.text.deciding import Decider, Decision
from colwordnet.text.mine.counts import PairScores, Tally

TERM_FREQUENCY = 3
TERM_LIKELIHOOD = 15.13  # the log-likelihood that chance gives once in 10,000 times
TERM_LOG_DICE = 9
TERM_CONFIDENCE = 0.6  # medium: only the corpus vouches for a term
GENERAL_SHARE = 0.001  # a collocate with this share of its construction's uses goes with almost anything
GENERAL_TERM_FREQUENCY = 10
_TERM_CONSTRUCTIONS = ("adjective-noun", "verb-noun", "noun-noun", "noun-of-noun")


class Judged(NamedTuple):
    scores: PairScores
    decision: Decision | None  # None for a free combination


class Selector:
    def __init__(self, decider: Decider) -> None:
        self._decider, self._scorer = decider, decider.scorer
        self._function_words = get_lang_class(decider.dictionary.language).Defaults.stop_words

    def judge(self, scores: Sequence[PairScores]) -> list[Judged]:
        """Either noun of a compound may be the base, so it is a collocation in its best reading only."""
        judged = [Judged(each, self._decision(each)) for each in progress(scores, "Judging pairs")]
        ranked = sorted((each for each in judged if each.decision), key=_preference)
        best = {_words(each.scores.tally): each for each in ranked}
        return [each if best.get(_words(each.scores.tally)) is each else Judged(each.scores, None) for each in judged]

    def _decision(self, scores: PairScores) -> Decision | None:
        pair, side = scores.tally.pair, scores.tally.side
        decision, is_term = self._decider.decide(pair, side), self._is_term(scores)
        if decision and decision.edges:
            return decision if is_term or decision.edges[0].salience >= SALIENT or not self._is_general(pair) else None
        if decision and (is_term or not self._is_general(pair)):
            votes = (scores.tally.categories or {}).items()
            fitting = [(count, name) for name, count in votes if pair.construction in CATEGORIES[name].constructions]
            return decision._replace(category=max(fitting)[1]) if fitting else decision
        return Decision(MEANINGLESS, TERM_CONFIDENCE) if is_term and not self._decider.is_ruled_out(pair) else None

    def _is_term(self, scores: PairScores) -> bool:
        """Whether the corpus ties the two words far more than chance would."""
        (tally, (log_dice, pmi, likelihood), exclusiveness), pair = scores, scores.tally.pair
        if tally.frequency < TERM_FREQUENCY or likelihood < TERM_LIKELIHOOD or log_dice < TERM_LOG_DICE or pmi <= 0:
            return False
        if pair.construction not in _TERM_CONSTRUCTIONS or {pair.base, pair.collocate} & self._function_words:
            return False
        if len(tally.examples) < 2 or min(map(len, (pair.base, pair.collocate))) < 2:  # one sentence, repeated
            return False
        if not self._is_general(pair):
            return True
        bound = tally.frequency >= GENERAL_TERM_FREQUENCY and exclusiveness >= 0.5  # as in "free software"
        return bound and self._scorer.category(pair).category not in ("good", "bad", "intense", "weak")

    def _is_general(self, pair: WordPair) -> bool:
        """Whether the collocate is a word such as "good" or "new"."""
        if counts := self._scorer.counts:
            return counts.collocate_share(pair.construction, pair.collocate) >= GENERAL_SHARE
        dictionary = self._decider.dictionary
        senses = dictionary.sense_ids(pair.collocate, CONSTRUCTIONS[pair.construction].collocate)
        return sum(len(self._scorer.votes.users(id)) for id in senses) >= GENERAL_SHARE * len(dictionary)


def _words(tally: Tally) -> tuple[str, ...]:
    """The same for the two readings of a compound."""
    base, construction, collocate, preposition = tally.pair
    if construction not in ("noun-noun", "noun-of-noun"):
        return tally.pair
    return (base, preposition, collocate) if tally.side == "after" else (collocate, preposition, base)


def _preference(judged: Judged) -> tuple:
    """Where nothing else tells two readings apart, the head noun is the base."""
    assert judged.decision
    pair, side = judged.scores.tally.pair, judged.scores.tally.side
    return judged.decision.rank, pair.construction == "noun-noun", (side == "after") == bool(pair.preposition)
