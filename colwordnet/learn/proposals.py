"""Edges before calibration: the seeds and the ranker's best guesses, each with its named features."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from math import log, log1p
from typing import NamedTuple

import numpy as np

from colwordnet.learn.headwords import frequency, is_offensive, may_be_base
from colwordnet.learn.ranker import Ranker
from colwordnet.learn.regression import NEARNESS_SHARPNESS, Column
from colwordnet.learn.seed_edges import SeedEdges
from colwordnet.learn.task import BaseWord, Task
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.lexicon.table import NO_COLLOCATE
from colwordnet.model.calibration import Features, logit
from colwordnet.model.chooser import Choice, Chooser
from colwordnet.model.pairs import WordPair
from colwordnet.model.scorer import PairScorer
from colwordnet.model.votes import NEIGHBOURS, Neighbours, Votes
from colwordnet.progress import progress

RANKER = "ranker"  # the activity
MIN_SCORE = 0.08
MAX_GUESSES = 5  # for one base in one construction and category
SURE_ORDER = 0.9  # the share of a collocate's compounds that must have it on one side
UNRANKED_SCORE = 0.02
STEM_LETTERS = 5  # a collocate that shares as many with its base only repeats it: "reckless recklessness"
# What makes one seed more usual than another of its list, and the features that a whole list shares.
USUALNESS = {
    **{"place": -1, "essential": 0.8, "chosen": 0.6, "share of seeds": 1.5},
    **{"ranker": 0.25, "attested": 0.2, "count": 0.2, "n-gram": 0.15},
}
OF_THE_LIST = ("base edges", "base frequency", "compound", "seeds in list", "category=", "construction=", "covers=")


class Proposal(NamedTuple):
    edge: Edge
    features: Features


class Proposer:
    def __init__(self, task: Task, seeded: SeedEdges, ranker: Ranker) -> None:
        self._seeded, self._ranker, self._language = seeded, ranker, task.seeds.language
        self._inventory, dictionary = seeded.inventory, seeded.dictionary
        self._scorer = PairScorer(dictionary, task.counts)
        self._chooser = Chooser(dictionary, Votes(dictionary, self._similar_by_gloss))
        self._own: dict[BaseWord, list[Edge]] = defaultdict(list)
        for edge in seeded.edges:
            self._own[lemma_of(edge.base), CONSTRUCTIONS[edge.construction].base].append(edge)
        self._barred = {(seed.base, seed.category, seed.collocate) for seed in task.seeds.pairs if not seed.accepted}
        self._barred |= {note[:3] for note in task.seeds.mistakes}
        self._headwords = {(each.word, each.pos): each for each in task.seeds.headwords}
        self._uses = Counter((edge.construction, edge.category, lemma_of(edge.collocate)) for edge in seeded.edges)
        self._word_uses = Counter((edge.construction, lemma_of(edge.collocate)) for edge in seeded.edges)
        self._sense_uses = Counter((edge.construction, edge.category, edge.collocate) for edge in seeded.edges)
        self._seed_senses = cache(self._senses_with_seeds)

    def propose(self, headwords: list[BaseWord]) -> Iterator[Proposal]:
        ranking = self._ranker.rank(headwords)
        for headword in progress(headwords, "Choosing senses"):
            own, scores = self._own[headword], ranking[headword]
            of_base = self._of_base(headword)
            for edge, features in (*self._seeds(own), *self._guesses(headword, scores)):
                column = Column(edge.construction, edge.category, lemma_of(edge.collocate))
                score = scores.get(column, UNRANKED_SCORE)
                features |= of_base | self._of_edge(edge, column, own) | {"ranker": logit(score)}
                yield Proposal(edge, features if edge.activity == RANKER else _with_usualness(features))

    def _seeds(self, own: list[Edge]) -> Iterator[tuple[Edge, Features]]:
        places = Counter[tuple[str, str, str]]()
        for edge in own:
            places[edge.base, edge.construction, edge.category] += 1
            place, seed = places[edge.base, edge.construction, edge.category], self._seeded.seeds[edge.key]
            yield edge, {"place": log(place), "essential": bool(seed.essential), "chosen": bool(seed.chosen)}

    def _guesses(self, headword: BaseWord, scores: dict[Column, float]) -> Iterator[tuple[Edge, Features]]:
        """The best collocates that the base's seeds neither hold nor reject, each in its likeliest category."""
        word, own = headword[0], self._own[headword]
        senses = [self._inventory.sense(id) for id in dict.fromkeys(edge.base for edge in own)]
        senses = senses or [sense for sense in self._inventory.senses(*headword) if sense.lemma == word]
        taken = {(CONSTRUCTIONS[edge.construction].collocate, lemma_of(edge.collocate)) for edge in own}
        filed = defaultdict(set)  # the categories in which the seeds have each concept
        for edge in own:
            filed[edge.base, edge.construction, self._inventory.sense(edge.collocate).concept].add(edge.category)
        free = set(self._headwords[headword].free_pairs()) if headword in self._headwords else set()
        places = Counter[tuple[str, str]]()
        for column in sorted(scores, key=lambda column: (-scores[column], column)) if senses else ():
            construction, category, collocate = column
            pos = CONSTRUCTIONS[construction].collocate
            if (
                scores[column] < MIN_SCORE
                or (pos, collocate) in taken
                or collocate[:STEM_LETTERS] == word[:STEM_LETTERS]
            ):
                continue
            taken.add((pos, collocate))
            places[column[:2]] += 1  # a rejected guess keeps its place, so that a worse one does not fill it
            bars = (word, category, collocate), (word, category, NO_COLLOCATE), (word, construction, collocate)
            options = self._seeded.dictionary.senses(collocate, pos) or self._inventory.senses(collocate, pos)
            if places[column[:2]] > MAX_GUESSES or not self._barred.isdisjoint(bars) or not options:
                continue
            choice = self._chooser.senses(senses, construction, category, options)
            if category not in filed.get((choice.base.id, construction, choice.collocate.concept), [category]):
                continue  # "fulfil a promise" cannot mean something else than the seed "fulfill a promise"
            if may_be_base(choice.base) and not is_offensive(choice.collocate) and self._order_is_sure(column, choice):
                wording = self._chooser.wording(choice.base, construction, category, choice.collocate)
                features = {
                    "place": log(places[column[:2]]),
                    "left as free": (construction, collocate) in free,
                    "base sense": logit(choice.base_probability),
                    "collocate sense": logit(choice.collocate_probability),
                    "preposition": bool(wording.preposition),
                }
                key = choice.base.id, category, choice.collocate.id
                yield self._seeded.edge(key, construction, wording, RANKER), features

    def _order_is_sure(self, column: Column, choice: Choice) -> bool:
        """Either noun of a compound may come first, and "storm rain" is not "rain storm"."""
        if column.construction != "noun-noun":
            return True
        wordings = self._chooser.habits(choice.collocate.id).wordings.get(column[:2], Counter())
        sides = Counter((wording.position, wording.preposition) for wording in wordings.elements())
        return max(sides.values(), default=0) >= SURE_ORDER * (sides.total() + 1)

    def _of_base(self, headword: BaseWord) -> Features:
        word, covers = headword[0], self._headwords[headword].covers if headword in self._headwords else "nothing"
        return {
            "base frequency": frequency(word, self._language) * word.isalpha(),
            "compound": not word.isalpha(),
            "base has seeds": bool(self._own[headword]),
            f"covers={covers}": 1,
        }

    def _of_edge(self, edge: Edge, column: Column, own: list[Edge]) -> Features:
        base, collocate = self._inventory.sense(edge.base), self._inventory.sense(edge.collocate)
        of_sense, uses = [each for each in own if each.base == edge.base], self._uses[column]
        fellows = sum((each.construction, each.category) == column[:2] for each in of_sense)
        return self._scorer.features(WordPair(lemma_of(edge.base), edge.construction, column.collocate)) | {
            "share of seeds": len(of_sense) / (len(own) + 1),
            "seeds in list": log1p(fellows),
            "base number": log(base.number),
            "collocate frequency": frequency(column.collocate, self._language),
            "collocate of several words": " " in column.collocate,
            "added collocate sense": not collocate.key,
            "collocate number": log(collocate.number),
            "uses": log1p(uses),
            "share of uses": uses / max(self._word_uses[column[::2]], 1),
            "share of the sense": (self._sense_uses[*column[:2], edge.collocate] + 0.5) / (uses + 1),
            f"category={edge.category}": 1,
            f"{edge.category}={column.collocate}": uses >= 100,
        }

    def _similar_by_gloss(self, sense_id: str) -> Neighbours:
        sense = self._inventory.sense(sense_id)
        ids, vectors = self._seed_senses(sense.pos)
        similarity = (vectors @ self._ranker.views.of_senses([sense])[0]).round(4)
        nearest = np.argsort(-similarity, kind="stable")[:NEIGHBOURS]
        weights = np.exp(NEARNESS_SHARPNESS * similarity[nearest])
        return dict(zip([ids[row] for row in nearest], (weights / weights.sum()).tolist(), strict=True))

    def _senses_with_seeds(self, pos: str) -> tuple[list[str], np.ndarray]:
        ids = sorted({edge.base for edge in self._seeded.edges if CONSTRUCTIONS[edge.construction].base == pos})
        return ids, self._ranker.views.of_senses([self._inventory.sense(id) for id in ids])


def _with_usualness(features: Features) -> Features:
    """A judged sample is too small to weigh what tells good seeds apart, so the calibration gets that as one number."""
    shared = {name: value for name, value in features.items() if name.startswith(OF_THE_LIST)}
    return shared | {"usualness": sum(weight * features[name] for name, weight in USUALNESS.items())}
