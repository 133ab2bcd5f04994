"""Judge an unlisted pair: is it a slip for a salient edge whose collocate means nearly the same?

Two words are near if learners are known to confuse them, or if they share a concept and the wrong one has the edge's
category with other bases. A logistic regression, which `tools/checker.py weights` fits, weighs the evidence.
"""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from math import log, log1p
from typing import NamedTuple

from colwordnet.checking.grammar import Grammar
from colwordnet.checking.usage import Usage
from colwordnet.checking.uses import Use
from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.lexicon.categories import CONSTRUCTIONS, LEVELS, SALIENT
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.model.calibration import Features, probability, shipped_weights
from colwordnet.model.pairs import WordPair
from colwordnet.model.scorer import PairScorer

SLIP, REPAIR = "slip", "repair"  # the names of its weights
JUDGED = ("verb-noun", "adjective-noun", "adverb-verb", "adverb-adjective")
MAX_SEEN = 3  # a pair that the counts have more often is never a slip
MIN_SALIENCE = 0.6 * SALIENT
FIRST_LOOK = 0.1  # the share of the threshold that a pair must reach before its neighbours are asked, which is slow


class Nearness(NamedTuple):
    place: int = 0  # in the wrong word's list of confusions, from 1
    mistakes: int = 0  # the bases with which it is a known mistake for the other
    synonym: bool = False


class Slip(NamedTuple):
    probability: float
    edges: list[Edge]  # what may have been meant, the likeliest first


def may_be_slip(use: Use) -> bool:
    """Only where the words plainly belong together, since the evidence is weaker than a known mistake's."""
    plain = use.direct and not (use.loose or use.other_object or use.particle or use.pair.preposition)
    return plain and use.pair.construction in JUDGED


class SlipJudge:
    def __init__(self, dictionary: Dictionary, grammar: Grammar, usage: Usage) -> None:
        self._dictionary, self._grammar, self._usage = dictionary, grammar, usage
        self._near = lru_cache(REMEMBERED_WORDS)(self._near_words)
        self._habits = lru_cache(REMEMBERED_WORDS)(self._categories)
        self._salient = lru_cache(REMEMBERED_WORDS)(self._salient_edges)
        self.slip = lru_cache(REMEMBERED_WORDS)(self._slip)

    @cached_property
    def _scorer(self) -> PairScorer:
        return PairScorer(self._dictionary)

    def _slip(self, pair: WordPair, threshold: float) -> Slip | None:
        weights = shipped_weights(self._dictionary.language)
        if SLIP not in weights or not (options := self.options(pair)):
            return None
        ranked = sorted(options, key=lambda edge: -probability(options[edge], weights[REPAIR]))
        features = options[ranked[0]] | self.own_features(pair)
        if probability(features, weights[SLIP]) < FIRST_LOOK * threshold:
            return None
        chance = probability(features | self.neighbour_features(pair, ranked[0]), weights[SLIP])
        return Slip(chance, ranked) if chance >= threshold and self._scorer.probability(pair) < SALIENT else None

    def options(self, pair: WordPair, *, held_out: int = 0) -> dict[Edge, Features]:
        """The edges that may have been meant. For fitting, `held_out` of the pair's own uses do not count."""
        if not self._usage:
            return {}
        near = self._near(pair.collocate, CONSTRUCTIONS[pair.construction].collocate)
        if not near or self._seen(pair)[0] - held_out > MAX_SEEN:
            return {}
        own = {lemma_of(mistake.edge[2]) for mistake in self._dictionary.mistakes.get((pair.base, pair.collocate), ())}
        found = {}
        for place, (right, edge) in enumerate(self._salient(pair.base, pair.construction).items()):
            if nearness := near.get(right):
                nearness = nearness._replace(mistakes=nearness.mistakes - (right in own))
                habit = self._habits(pair.collocate, pair.construction).get(edge.category, 0)
                if nearness.place or nearness.mistakes > 1 or (nearness.synonym and habit):
                    found[edge] = self._features(pair, edge, nearness, habit) | {"place of edge": log1p(place)}
        return found

    def own_features(self, pair: WordPair, *, held_out: int = 0) -> Features:
        kind, (seen, heard) = CONSTRUCTIONS[pair.construction], self._seen(pair)
        expected = self._scorer.counts.expected(*pair[:3])
        uses = self._usage.of(pair.collocate, kind.collocate).total
        return {
            "seen": log1p(max(seen - held_out, 0)),
            "heard": log1p(10 * heard),
            "heard at all": heard > 0,
            "expected": log(expected + 0.02),
            "base uses": log1p(self._usage.of(pair.base, kind.base).total),
            "collocate uses": log1p(uses),
            "collocate's mistakes": log1p(sum(map(len, self._confusions.get(pair.collocate, {}).values()))),
            f"construction={pair.construction}": 1,
        }

    def neighbour_features(self, pair: WordPair, edge: Edge) -> Features:
        """Whether the bases that are most like this one take the collocate, or have it as a known mistake."""
        votes, kind = self._scorer.votes, CONSTRUCTIONS[pair.construction]
        collocates = self._dictionary.sense_ids(pair.collocate, kind.collocate)
        senses = [id for id in self._dictionary.sense_ids(pair.base, kind.base) if votes.collocates(id)]
        mistaken = sum(
            weight
            for other, weight in votes.neighbours(edge.base).items()
            if lemma_of(other) != pair.base and (lemma_of(other), pair.collocate) in self._dictionary.mistakes
        )
        return {
            "neighbours": votes.share(edge.base, collocates) ** 0.5,
            "neighbours of any sense": max(votes.share(id, collocates) for id in senses) ** 0.5,
            "neighbours' mistakes": mistaken**0.5,
        }

    def _features(self, pair: WordPair, edge: Edge, nearness: Nearness, habit: float) -> Features:
        right = pair._replace(collocate=lemma_of(edge.collocate), preposition=edge.wording.preposition)
        seen, heard = self._seen(right)
        sense = self._dictionary.sense(edge.base)
        return {
            "confusion": nearness.place and nearness.place**-0.5,
            "confused at all": nearness.place > 0,
            "known mistakes": log1p(nearness.mistakes),
            "synonym": nearness.synonym,
            "habit": habit**0.5,
            "salience": edge.salience,
            "right seen": log1p(seen),
            "right heard": log1p(10 * heard),
            "right share": log(
                (seen + heard + 0.5) / (self._usage.of(pair.base, sense.pos if sense else "n").total + 20)
            ),
            "right uses": log1p(self._usage.of(right.collocate, CONSTRUCTIONS[pair.construction].collocate).total),
            "sense number": log(sense.number) if sense else 0,
            f"category={edge.category}": 1,
        }

    def _seen(self, pair: WordPair) -> tuple[float, float]:
        """The pair's uses in the corpora, and in as much text by the n-gram model."""
        if pair.construction == "verb-noun":
            words = pair.base, pair.collocate, pair.preposition
            return self._usage.together(*words), self._usage.together(*words, heard=True)
        seen = self._scorer.counts.seen(*pair[:3])
        return seen.count, 10 ** (seen.ngram - 2) if seen.ngram else 0

    def _salient_edges(self, base: str, construction: str) -> dict[str, Edge]:
        """The best edge of each collocate, the most salient first."""
        found: dict[str, Edge] = {}
        for edge in self._dictionary.word_edges(base, CONSTRUCTIONS[construction].base):
            if edge.salience < MIN_SALIENCE:
                break
            if edge.construction == construction and edge.confidence >= LEVELS["medium"] and not edge.wording.passive:
                found.setdefault(lemma_of(edge.collocate), edge)
        return found

    @cached_property
    def _confusions(self) -> dict[str, dict[str, set[str]]]:
        """The bases of the known mistakes, by the wrong collocate and the right one."""
        found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for (base, wrong), mistakes in self._dictionary.mistakes.items():
            for mistake in mistakes:
                found[wrong][lemma_of(mistake.edge[2])].add(base)
        return found

    def _near_words(self, wrong: str, pos: str) -> dict[str, Nearness]:
        written, known = self._grammar.confusions.get((wrong, pos), []), self._confusions.get(wrong, {})
        concepts = (self._dictionary.concept(sense.concept) for sense in self._dictionary.senses(wrong, pos))
        synonyms = {word.lower().replace("_", " ") for concept in concepts if concept for word in concept.lemmas}
        places = {word: place for place, word in enumerate(written, 1)}
        return {
            word: Nearness(places.get(word, 0), len(known.get(word, ())), word in synonyms)
            for word in {*places, *known, *synonyms} - {wrong}
        }

    def _categories(self, collocate: str, construction: str) -> dict[str, float]:
        """The share of each category among the collocate's edges."""
        uses = Counter[str]()
        for sense in self._dictionary.sense_ids(collocate, CONSTRUCTIONS[construction].collocate):
            habits = self._scorer.chooser.habits(sense).uses
            uses.update({category: count for (kind, category), count in habits.items() if kind == construction})
        return {category: count / uses.total() for category, count in uses.items()}
