"""Sense-level edges before calibration: the seeds and the ranker's best guesses, each with its evidence."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from colwordnet.learn.nouns import frequency, may_predict, offensive_synsets
from colwordnet.learn.ranker import Ranker, Ranking
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import EdgeKey
from colwordnet.lexicon.table import NO_COLLOCATE, Pair
from colwordnet.senses.chooser import Choice, Chooser
from colwordnet.senses.features import CATEGORY_NUMBER, sense_facts
from colwordnet.senses.seeds import Triple, triple
from colwordnet.sources.word_vectors import load_vectors
from colwordnet.sources.wordnet import load_wordnet

MIN_SUITABILITY = 0.2  # below this, nothing is said of a sense in a category
MIN_SCORE = 0.12
MAX_GUESSES = 5  # for one noun in one category
HELD_OUT_GUESSES = 12
UNRANKED_SCORE = 0.02  # for a seed that was not among the ranker's candidates


class Proposal(NamedTuple):
    key: EdgeKey
    words: Triple
    is_seed: bool
    evidence: dict[str, float]
    pattern: str = ""
    confidence: float | None = None  # a seed's own, if its table gives one


def logit(probability: float) -> float:
    bounded = min(max(probability, 0.002), 0.998)
    return math.log(bounded / (1 - bounded))


class Proposer:
    def __init__(self, seeds: Sequence[Pair], ranker: Ranker, chooser: Chooser) -> None:
        self._wordnet, self._ranker, self._chooser = load_wordnet(), ranker, chooser
        self._seeds: dict[str, list[Pair]] = defaultdict(list)
        for seed in seeds:
            self._seeds[seed.base].append(seed)
        self._uses = Counter((seed.category, seed.collocate) for seed in seeds if seed.accepted)

    def propose(self, nouns: Sequence[str], held_out: bool = False) -> list[Proposal]:
        ranking = self._ranker.rank(nouns, 0 if held_out else MIN_SUITABILITY)
        seeds = [seed for noun in nouns for seed in self._seeds[noun] if seed.accepted]
        guesses = [guess for noun in nouns for guess in self._guesses(noun, ranking, held_out)]
        given = [(seed.base_sense, seed.collocate_sense) for seed in seeds] + [("", "")] * len(guesses)
        choices = self._chooser.choose([*map(triple, seeds), *(words for words, _ in guesses)], given)
        proposals: dict[EdgeKey, Proposal] = {}
        places: Counter[tuple[str, str]] = Counter()
        for seed, choice in zip(seeds, choices, strict=False):
            if choice and choice.collocate_sense:
                places[choice.base_sense, seed.category] += 1
                evidence = self._evidence(triple(seed), choice, ranking, places[choice.base_sense, seed.category])
                key = choice.base_sense, seed.category, choice.collocate_sense
                proposals.setdefault(key, Proposal(key, triple(seed), True, evidence, seed.pattern, seed.confidence))
        for (words, place), choice in zip(guesses, choices[len(seeds) :], strict=True):
            if not (choice and choice.collocate_sense and self._permitted(choice.base_sense, choice.collocate_sense)):
                continue
            suits = ranking.suits[choice.base_sense][CATEGORY_NUMBER[words.category]]
            if held_out or suits >= MIN_SUITABILITY or places[choice.base_sense, words.category]:
                evidence = self._evidence(words, choice, ranking, place) | self._beside_seeds(words, choice.base_sense)
                key = choice.base_sense, words.category, choice.collocate_sense
                proposals[key] = Proposal(key, words, False, evidence)
        return list(proposals.values())

    def _guesses(self, noun: str, ranking: Ranking, held_out: bool) -> Iterator[tuple[Triple, int]]:
        """The best collocates that the noun's seeds neither hold nor reject, each in its likeliest category."""
        seeds = self._seeds[noun]
        taken = {(seed.collocate, CATEGORIES[seed.category].pos) for seed in seeds if seed.accepted}
        rejected = {(seed.category, seed.collocate) for seed in seeds if not seed.accepted}
        seeded = {seed.category for seed in seeds if seed.accepted}
        options = []
        for category, number in CATEGORY_NUMBER.items():
            if (category, NO_COLLOCATE) not in rejected and (scores := ranking.collocates.get((noun, category))):
                suits = max(ranking.suits[sense.key][number] for sense in self._wordnet.senses(noun, "n"))
                best = sorted(scores, key=scores.__getitem__, reverse=True)
                options += [
                    (scores[word] * max(suits, category in seeded), category, word, place)
                    for place, word in enumerate(best, 1)
                ]
        counts: Counter[str] = Counter()
        for _, category, word, place in sorted(options, reverse=True):
            full = counts[category] >= (HELD_OUT_GUESSES if held_out else MAX_GUESSES)
            if full or (not held_out and ranking.collocates[noun, category][word] < MIN_SCORE):
                continue
            if (word, CATEGORIES[category].pos) not in taken and (category, word) not in rejected and word != noun:
                taken.add((word, CATEGORIES[category].pos))
                counts[category] += 1
                yield Triple(noun, category, word), place

    def _permitted(self, base_sense: str, collocate_sense: str) -> bool:
        offensive = self._wordnet.by_key[collocate_sense].synset in offensive_synsets(self._wordnet)
        return may_predict(self._wordnet, base_sense) and not offensive

    def _evidence(self, words: Triple, choice: Choice, ranking: Ranking, place: int) -> dict[str, float]:
        base, category, collocate = words
        uses = self._uses[category, collocate]
        alike = sum(
            self._uses[name, collocate] for name, each in CATEGORIES.items() if each.pos == CATEGORIES[category].pos
        )
        return {
            "ranker": logit(ranking.collocates.get((base, category), {}).get(collocate, UNRANKED_SCORE)),
            "suitability": logit(ranking.suits[choice.base_sense][CATEGORY_NUMBER[category]]),
            "base sense": logit(choice.base_probability),
            "base sense share": sense_facts(choice.base_sense).share,
            "collocate sense": logit(choice.collocate_probability),
            "collocate senses": math.log(len(self._wordnet.senses(collocate, CATEGORIES[category].pos))),
            "place": math.log(place),
            "uses": math.log1p(uses),
            "share of uses": uses / max(alike, 1),
            "frequency": frequency(base),
            category: 1,
        }

    def _beside_seeds(self, words: Triple, base_sense: str) -> dict[str, float]:
        """How a guess stands to the seeds of its own noun."""
        seeds = [seed for seed in self._seeds[words.base] if seed.accepted]
        of_sense = [seed for seed in seeds if seed.base_sense == base_sense]
        fellows = [seed.collocate for seed in of_sense if seed.category == words.category]
        vectors = load_vectors().words([words.collocate, *fellows])
        return {
            "noun has seeds": bool(seeds),
            "sense has seeds": bool(of_sense),
            "list has seeds": bool(fellows),
            "seeds in list": math.log1p(len(fellows)),
            "likest seed": float((vectors[1:] @ vectors[0]).max(initial=0)),
        }
