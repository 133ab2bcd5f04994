"""The named numbers from which calibration makes an edge's confidence."""

import math
from collections import Counter
from collections.abc import Sequence

from colwordnet.learn.nouns import frequency, noun_share
from colwordnet.learn.ranker import Ranking
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import Pair
from colwordnet.senses.chooser import Choice
from colwordnet.senses.features import CATEGORY_NUMBER, sense_facts
from colwordnet.senses.seeds import Triple
from colwordnet.sources.word_vectors import load_vectors
from colwordnet.sources.wordnet import load_wordnet

UNRANKED_SCORE = 0.02  # for a seed that was not among the ranker's candidates
SCREENED_REJECTIONS = 2  # with as many, the wrong guesses for a noun have probably been struck out
Evidence = dict[str, float]


def logit(probability: float) -> float:
    bounded = min(max(probability, 0.002), 0.998)
    return math.log(bounded / (1 - bounded))


class Witness:
    def __init__(self, seeds: Sequence[Pair]) -> None:
        self._wordnet, self._vectors = load_wordnet(), load_vectors()
        accepted = [seed for seed in seeds if seed.accepted]
        self._uses = Counter((seed.category, seed.collocate) for seed in accepted)
        self._sense_uses = Counter((seed.category, seed.collocate_sense) for seed in accepted)
        self._base_uses = Counter(name for seed in accepted for name in (seed.base, seed.base_sense))
        self._word_uses = Counter((CATEGORIES[seed.category].pos, seed.collocate) for seed in accepted)

    def of_edge(self, words: Triple, choice: Choice, ranking: Ranking, place: int) -> Evidence:
        """A name with an equals sign marks a kind of edge; the others are measures."""
        base, category, collocate = words
        pos, uses, facts = CATEGORIES[category].pos, self._uses[category, collocate], sense_facts(choice.base_sense)
        noun, word = self._vectors.words([base, collocate])
        synset = self._vectors.synsets([self._wordnet.by_key[choice.base_sense].synset])[0]
        return {
            "ranker": logit(ranking.collocates.get((base, category), {}).get(collocate, UNRANKED_SCORE)),
            "place": math.log(place),
            "suitability": logit(ranking.suits[choice.base_sense][CATEGORY_NUMBER[category]]),
            "cosine": float(noun @ word),
            "cosine with the synset": float(synset @ word),
            "base sense": logit(choice.base_probability),
            "base sense share": facts.share,
            "share of seeds": self._base_uses[choice.base_sense] / (self._base_uses[base] + 1),
            "base senses": math.log(facts.senses),
            "base frequency": frequency(base) * base.isalpha(),
            "compound": not base.isalpha(),
            "gerund": base.endswith("ing"),
            "noun share": noun_share(base),
            "collocate sense": logit(choice.collocate_probability),
            "collocate senses": math.log(len(self._wordnet.senses(collocate, pos))),
            "collocate frequency": frequency(collocate),
            "uses": math.log1p(uses),
            "share of uses": uses / max(self._word_uses[pos, collocate], 1),
            "share of the sense": (self._sense_uses[category, choice.collocate_sense or ""] + 0.5) / (uses + 1),
            f"category={category}": 1,
            f"lexfile={facts.lexfile}": 1,
            f"{category}={collocate}": 1,
        }

    def beside_seeds(self, words: Triple, base_sense: str, own_seeds: Sequence[Pair]) -> Evidence:
        """How a guess stands to the seeds of its own noun."""
        seeds = [seed for seed in own_seeds if seed.accepted]
        of_sense = [seed for seed in seeds if seed.base_sense == base_sense]
        fellows = [seed.collocate for seed in of_sense if seed.category == words.category]
        rejected = [seed.category for seed in own_seeds if not seed.accepted]
        vectors = self._vectors.words([words.collocate, *fellows])
        return {
            "screened": len(rejected) >= SCREENED_REJECTIONS,
            "rejections in list": rejected.count(words.category),
            "noun has seeds": bool(seeds),
            "sense has seeds": bool(of_sense),
            "list has seeds": bool(fellows),
            "seeds in list": math.log1p(len(fellows)),
            "likest seed": float((vectors[1:] @ vectors[0]).max(initial=0)),
        }
