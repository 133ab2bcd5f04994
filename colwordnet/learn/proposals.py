"""Sense-level edges before calibration: the seeds and the ranker's best guesses, each with its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from colwordnet.learn.evidence import Evidence, Witness
from colwordnet.learn.nouns import may_predict, offensive_synsets
from colwordnet.learn.ranker import Ranker, Ranking
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import EdgeKey
from colwordnet.lexicon.table import NO_COLLOCATE, Pair
from colwordnet.senses.chooser import Chooser
from colwordnet.senses.features import CATEGORY_NUMBER
from colwordnet.senses.seeds import Triple, triple
from colwordnet.sources.wordnet import load_wordnet

MIN_SUITABILITY = 0.2  # below this, nothing is said of a sense in a category
MIN_SCORE = 0.12
MAX_GUESSES = 5  # for one noun in one category
HELD_OUT_GUESSES = 12
STEM_LETTERS = 5  # a collocate that shares as many with its base only repeats it: "reckless recklessness"


class Proposal(NamedTuple):
    key: EdgeKey
    words: Triple
    is_seed: bool
    evidence: Evidence
    pattern: str = ""
    confidence: float | None = None  # a seed's own, if its table gives one


class Proposer:
    def __init__(self, seeds: Sequence[Pair], ranker: Ranker, chooser: Chooser) -> None:
        self._wordnet, self._ranker, self._chooser = load_wordnet(), ranker, chooser
        self._seeds: dict[str, list[Pair]] = defaultdict(list)
        for seed in seeds:
            self._seeds[seed.base].append(seed)
        self._witness = Witness(seeds)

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
                key = choice.base_sense, seed.category, choice.collocate_sense
                evidence = self._witness.of_edge(triple(seed), choice, ranking, places[key[:2]])
                proposals.setdefault(key, Proposal(key, triple(seed), True, evidence, seed.pattern, seed.confidence))
        for (words, place), choice in zip(guesses, choices[len(seeds) :], strict=True):
            if not (choice and choice.collocate_sense and self._permitted(choice.base_sense, choice.collocate_sense)):
                continue
            suits = ranking.suits[choice.base_sense][CATEGORY_NUMBER[words.category]]
            if held_out or suits >= MIN_SUITABILITY or places[choice.base_sense, words.category]:
                evidence = self._witness.of_edge(words, choice, ranking, place)
                evidence |= self._witness.beside_seeds(words, choice.base_sense, self._seeds[words.base])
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
            if (word, CATEGORIES[category].pos) not in taken and word[:STEM_LETTERS] != noun[:STEM_LETTERS]:
                taken.add((word, CATEGORIES[category].pos))
                counts[category] += 1  # a rejected guess keeps its place, so that a worse one does not fill it
                if (category, word) not in rejected:
                    yield Triple(noun, category, word), place

    def _permitted(self, base_sense: str, collocate_sense: str) -> bool:
        offensive = self._wordnet.by_key[collocate_sense].synset in offensive_synsets(self._wordnet)
        return may_predict(self._wordnet, base_sense) and not offensive
