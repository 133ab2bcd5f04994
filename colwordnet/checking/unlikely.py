"""Judge an unlisted pair: is it a slip for a salient edge whose collocate means nearly the same?

Two words are near if `checking.toml` says so, or if the wrong one has the edge's category with other bases and they
share a concept or several known mistakes. A logistic regression weighs the evidence; `tools/checker.py` fits it.
"""

from collections import defaultdict
from functools import cached_property, lru_cache
from math import log, log1p
from typing import NamedTuple

from colwordnet.checking.grammar import Grammar
from colwordnet.checking.usage import MODIFIED, Usage
from colwordnet.checking.uses import Use
from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.lexicon.categories import CONSTRUCTIONS, LEVELS, SALIENT
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.model.calibration import Features, probability, shipped_weights
from colwordnet.model.pairs import WordPair
from colwordnet.model.scorer import PairScorer

SLIP, REPAIR = "slip", "repair"  # the names of its weights
JUDGED = ("verb-noun", "adjective-noun", "adverb-verb", "adverb-adjective")
NOISE = 0.12  # how often a wrong pair turns up in the corpora, as a share of what chance would give
MAX_SEEN = 5  # a pair that the counts have more often is never a slip
MIN_MISTAKES = 3  # known ones, for two words to count as confused
RUNNER_UP = 0.25  # the share of the best repair's chance that another needs
HAVE_DISCOUNT = 0.5
MIN_SALIENCE = 0.6 * SALIENT
UNWRITTEN_THRESHOLD = 0.6  # the least for two words that `checking.toml` does not call confused
FIRST_LOOK = 0.1  # the share of the threshold that a pair must reach before its neighbours are asked, which is slow
_lemma_of = lru_cache(REMEMBERED_WORDS)(lemma_of)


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
    special = use.phrase is not None and use.phrase.compound
    return plain and not special and use.pair.construction in JUDGED


def discounted(chance: float, factor: float) -> float:
    """The probability after its odds are multiplied by the factor."""
    return chance * factor / (1 - chance + chance * factor)


def repaired(pair: WordPair, edge: Edge) -> WordPair:
    return pair._replace(collocate=lemma_of(edge.collocate), preposition=edge.wording.preposition)


class SlipJudge:
    def __init__(self, dictionary: Dictionary, grammar: Grammar, usage: Usage) -> None:
        self._dictionary, self._grammar, self._usage = dictionary, grammar, usage
        self._near = lru_cache(REMEMBERED_WORDS)(self._near_words)
        self._habits = lru_cache(REMEMBERED_WORDS)(self._bases_by_category)
        self._partners = lru_cache(REMEMBERED_WORDS)(self._partner_places)
        self._shared = lru_cache(REMEMBERED_WORDS)(self._shared_bases)
        self.slip = lru_cache(REMEMBERED_WORDS)(self._slip)

    @cached_property
    def _scorer(self) -> PairScorer:
        return PairScorer(self._dictionary)

    def _slip(self, pair: WordPair, threshold: float) -> Slip | None:
        weights = shipped_weights(self._dictionary.language)
        if not (options := self.options(pair)):
            return None
        ranked = self.likeliest(options)
        features, doubt = options[ranked[0]] | self.own_features(pair), self.doubt(pair, ranked[0])
        if not features["confused at all"]:
            threshold = max(threshold, UNWRITTEN_THRESHOLD)
        if discounted(probability(features, weights[SLIP]), doubt) < FIRST_LOOK * threshold:
            return None
        chance = discounted(probability(features | self.neighbour_features(pair, ranked[0]), weights[SLIP]), doubt)
        return Slip(chance, ranked) if chance >= threshold and self._scorer.probability(pair) < LEVELS["high"] else None

    def likeliest(self, options: dict[Edge, Features]) -> list[Edge]:
        """The options in order, without those that are far behind the first."""
        weights = shipped_weights(self._dictionary.language)[REPAIR]
        chances = {edge: probability(features, weights) for edge, features in options.items()}
        for edge in chances:  # "have" goes with almost any noun, which makes it look likelier than it is
            chances[edge] *= HAVE_DISCOUNT if _lemma_of(edge.collocate) == "have" else 1
        ranked = sorted(chances, key=lambda edge: -chances[edge])
        return [edge for edge in ranked if chances[edge] >= RUNNER_UP * chances[ranked[0]]]

    def fits(self, use: Use, edge: Edge) -> bool:
        """Whether the edge is used in the base's number: "carry notices" is no slip for "take notice"."""
        noun, construction, verb, preposition = repaired(use.pair, edge)
        if construction != "verb-noun" or not use.phrase or use.phrase.plural == edge.wording.plural:
            return True
        shapes = self._usage.shapes(noun, verb, preposition)
        shapes.pop(MODIFIED, None)
        same = sum(count for shape, count in shapes.items() if shape.endswith("+") == use.phrase.plural)
        return same >= (sum(shapes.values()) - 2) / 10

    def doubt(self, pair: WordPair, edge: Edge, *, held_out: int = 0) -> float:
        """What the pair's uses in the corpora do to the odds of a slip.

        Known mistakes have none, so this cannot be fitted. A wrong pair turns up too, through misparses and old
        English, the more so the commoner its words and its repair are. Both kinds of count are taken as geometric.
        """
        expected, right = self._scorer.counts.expected(*pair[:3]), self.seen(repaired(pair, edge))[0]
        if_wrong, if_good = NOISE * (expected + right / 10), 1 + expected
        each = if_wrong / (1 + if_wrong) * (1 + if_good) / if_good
        return min(each, 1) ** max(self.seen(pair)[0] - held_out, 0)

    def options(self, pair: WordPair, *, held_out: int = 0) -> dict[Edge, Features]:
        """The edges that may have been meant. For fitting, `held_out` of the pair's own uses do not count."""
        kind = CONSTRUCTIONS[pair.construction]
        near = self._near(pair.collocate, kind.collocate) if self._usage else {}
        partners = self._partners(pair.base, kind.base) if near else {}
        own = {lemma_of(mistake.edge[2]) for mistake in self._dictionary.mistakes.get((pair.base, pair.collocate), ())}
        found = []
        for right in sorted(near.keys() & partners.keys(), key=partners.__getitem__):
            if edge := self._salient_edge(pair._replace(collocate=right)):
                nearness = near[right]._replace(mistakes=near[right].mistakes - (right in own))
                if nearness.place or self._is_alike(pair, edge, nearness):
                    found.append((edge, nearness, partners[right]))
        if not found or self.seen(pair)[0] - held_out > MAX_SEEN:
            return {}
        return {edge: self._features(pair, edge, nearness, place) for edge, nearness, place in found}

    def _is_alike(self, pair: WordPair, edge: Edge, nearness: Nearness) -> bool:
        close = nearness.synonym or nearness.mistakes >= MIN_MISTAKES
        return (
            close and not edge.wording.preposition and edge.category in self._habits(pair.collocate, pair.construction)
        )

    def own_features(self, pair: WordPair) -> Features:
        kind, heard = CONSTRUCTIONS[pair.construction], self.seen(pair)[1]
        expected = self._scorer.counts.expected(*pair[:3])
        uses = self._usage.of(pair.collocate, kind.collocate).total
        return {
            "heard": log1p(10 * heard),
            "heard at all": heard > 0,
            "expected": log(expected + 0.02),
            "base uses": log1p(self._usage.of(pair.base, kind.base).total),
            "collocate uses": log1p(uses),
            "collocate's mistakes": log1p(self._mistakes_of(pair.collocate)),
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

    def _features(self, pair: WordPair, edge: Edge, nearness: Nearness, place: int) -> Features:
        right = repaired(pair, edge)
        seen, heard = self.seen(right)
        sense, habits = self._dictionary.sense(edge.base), self._habits(pair.collocate, pair.construction)
        habit = len(habits.get(edge.category, ())) / (sum(map(len, habits.values())) or 1)
        return {
            "confusion": nearness.place and nearness.place**-0.5,
            "confused at all": nearness.place > 0,
            "known mistakes": log1p(nearness.mistakes),
            "share of mistakes": (nearness.mistakes / (self._mistakes_of(pair.collocate) + 1)) ** 0.5,
            "shared bases": self._shared(pair.collocate, right.collocate, pair.construction, edge.category) ** 0.5,
            "synonym": nearness.synonym,
            "habit": habit**0.5,
            "salience": edge.salience,
            "place of edge": log1p(place),
            "right seen": log1p(seen),
            "right heard": log1p(10 * heard),
            "right share": log(
                (seen + heard + 0.5) / (self._usage.of(pair.base, sense.pos if sense else "n").total + 20)
            ),
            "right uses": log1p(self._usage.of(right.collocate, CONSTRUCTIONS[pair.construction].collocate).total),
            "sense number": log(sense.number) if sense else 0,
        }

    def seen(self, pair: WordPair) -> tuple[float, float]:
        """The pair's uses in the corpora, and in as much text by the n-gram model."""
        if pair.construction == "verb-noun":
            words = pair.base, pair.collocate, pair.preposition
            return self._usage.together(*words), self._usage.together(*words, heard=True)
        seen = self._scorer.counts.seen(*pair[:3])
        return seen.count, 10 ** (seen.ngram - 2) if seen.ngram else 0

    def _partner_places(self, base: str, pos: str) -> dict[str, int]:
        """The base's collocates, with their best places in its senses' lists."""
        places: dict[str, int] = {}
        for sense in self._dictionary.sense_ids(base, pos):
            for place, collocate in enumerate(map(_lemma_of, self._dictionary.partners(sense))):
                places[collocate] = min(place, places.get(collocate, place))
        return places

    def _salient_edge(self, pair: WordPair) -> Edge | None:
        edges = (edge for edge in self._dictionary.pair_edges(*pair[:3]) if not edge.wording.passive)
        return next((e for e in edges if e.salience >= MIN_SALIENCE and e.confidence >= LEVELS["medium"]), None)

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

    def _mistakes_of(self, wrong: str) -> int:
        return sum(map(len, self._confusions.get(wrong, {}).values()))

    def _bases_by_category(self, collocate: str, construction: str) -> dict[str, set[str]]:
        found = defaultdict(set)
        for edge in self._dictionary.word_edges(collocate, CONSTRUCTIONS[construction].collocate, reverse=True):
            if edge.construction == construction and edge.salience >= MIN_SALIENCE:
                found[edge.category].add(edge.base)
        return dict(found)

    def _shared_bases(self, wrong: str, right: str, construction: str, category: str) -> float:
        """How far the same bases take both words in the category, from 0 to 1."""
        first, second = (self._habits(word, construction).get(category, set()) for word in (wrong, right))
        return len(first & second) / (len(first) * len(second) + 1) ** 0.5
