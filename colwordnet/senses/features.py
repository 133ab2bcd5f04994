"""Evidence for each sense of a pair's words, from the seeds, SemCor and WordNet's glosses and examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.table import NO_SENSE, Pair
from colwordnet.senses.seeds import Triple
from colwordnet.senses.trees import fold
from colwordnet.sources.semcor import semcor_neighbours
from colwordnet.sources.word_vectors import load_vectors, unit, words_of
from colwordnet.sources.wordnet import load_wordnet

CATEGORY_NUMBER = {name: number for number, name in enumerate(CATEGORIES)}


class Uses(NamedTuple):
    """The seeds of one collocate, as arrays."""

    bases: np.ndarray
    folds: np.ndarray
    categories: np.ndarray
    senses: np.ndarray  # the collocate's
    base_vectors: np.ndarray
    base_synset_vectors: np.ndarray
    base_lexfiles: np.ndarray


class SenseFacts(NamedTuple):
    """How common and how well described a sense is, beside the word's other senses."""

    lexfile: int
    number: int
    senses: int
    tagged: int
    share: float
    is_name: bool
    synonyms: int
    examples: int


@cache
def sense_facts(key: str) -> SenseFacts:
    wordnet = load_wordnet()
    sense, concept = wordnet.by_key[key], wordnet.concept(key)
    siblings = wordnet.senses(lemma_of(key), {"1": "n", "2": "v"}.get(key[key.index("%") + 1], "a"))
    share = (sense.count + 1 / sense.number) / sum(each.count + 1 / each.number for each in siblings)
    is_name = lemma_of(key) not in concept.lemmas
    return SenseFacts(
        concept.lexfile,
        sense.number,
        len(siblings),
        sense.count,
        share,
        is_name,
        len(concept.lemmas),
        len(concept.examples),
    )


@cache
def gloss_words(synset: str) -> frozenset[str]:
    """The words of a gloss and its examples, also with the regular endings taken off."""
    concept = load_wordnet().concepts[synset]
    words = words_of(" ".join((concept.definition, *concept.examples)))
    endings = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
    return frozenset(words) | {
        word.removesuffix(old) + new for word in words for old, new in endings if word.endswith(old)
    }


class SenseFeatures:
    """A pair's own word never votes. In `training`, no word of its fold does."""

    def __init__(self, seeds: Sequence[Pair]) -> None:
        self.wordnet, self.vectors, self._semcor = load_wordnet(), load_vectors(), semcor_neighbours()
        self._by_collocate: dict[tuple[str, str], list[Pair]] = defaultdict(list)
        self._by_base: dict[str, list[Pair]] = defaultdict(list)
        self._synset_uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for seed in seeds:
            self._by_collocate[seed.collocate, CATEGORIES[seed.category].pos].append(seed)
            self._by_base[seed.base].append(seed)
            if seed.collocate_sense != NO_SENSE:
                self._synset_uses[self.wordnet.by_key[seed.collocate_sense].synset, seed.category][seed.collocate] += 1
        self._uses: dict[tuple[str, str], Uses] = {}
        self._own = cache(self._own_seeds)

    def for_bases(self, pairs: Sequence[Triple], training: bool = False) -> np.ndarray:
        """A row for each sense of each base. The pairs share their collocate and its part of speech."""
        collocate, wordnet = pairs[0].collocate, self.wordnet
        senses = [wordnet.senses(pair.base, "n") for pair in pairs]
        owner = np.repeat(np.arange(len(pairs)), [len(each) for each in senses])
        flat = [sense for each in senses for sense in each]
        uses, valid, same = self._voters(pairs, training)
        valid, same = valid[owner], same[owner]
        synsets, word = self.vectors.synsets(sense.synset for sense in flat), self.vectors.words([collocate])[0]
        facts = np.array([sense_facts(sense.key) for sense in flat], np.float32)
        similarity = synsets @ uses.base_synset_vectors.T
        count = same.sum(1) + 1
        evidence = np.column_stack(
            [
                similarity.max(1, where=same, initial=0),
                similarity.max(1, where=valid, initial=0),
                (similarity * same).sum(1) / count,
                np.log((np.exp(similarity * 12) * same).sum(1) / count + 1),
                ((facts[:, :1] == uses.base_lexfiles) & same).sum(1) / count,
                synsets @ word,
                [collocate in gloss_words(sense.synset) for sense in flat],
                [self._semcor.get(sense.key, {}).get(collocate, 0) for sense in flat],
            ]
        )
        starts = np.searchsorted(owner, np.arange(len(pairs)))
        behind_best = evidence - np.maximum.reduceat(evidence, starts)[owner]
        # Half of the training words hide their other seeds, since most nouns have none.
        own = np.vstack([self._own_evidence(pair, word, training and fold(pair.base) % 2 == 0) for pair in pairs])
        category = np.array([CATEGORY_NUMBER[pair.category] for pair in pairs])[owner]
        return np.column_stack([category, facts, count, evidence, behind_best, own]).astype(np.float32)

    def for_collocates(self, pairs: Sequence[Triple], base_senses: Sequence[str], training: bool = False) -> np.ndarray:
        """By pair, sense of the collocate and feature. The last sense is "none fits"."""
        collocate = pairs[0].collocate
        senses = self.wordnet.senses(collocate, CATEGORIES[pairs[0].category].pos)
        uses, valid, same = self._voters(pairs, training)
        chosen = (uses.senses[:, None] == np.array([*(sense.key for sense in senses), NO_SENSE])).astype(np.float32)
        bases = self.vectors.senses(base_senses)
        similarity = bases @ uses.base_vectors.T
        soft = np.exp(similarity * 10)
        lexfiles = np.array([[self.wordnet.concept(key).lexfile] for key in base_senses])
        weights = (same, valid, soft * same, soft * valid, soft**3 * same, same & (lexfiles == uses.base_lexfiles))
        votes = [each @ chosen / (each.sum(1, keepdims=True, dtype=np.float32) + 0.5) for each in weights]
        nearest = [similarity[:, mine].max(1, where=same[:, mine], initial=0) for mine in chosen.T.astype(bool)]
        words, glosses = self.vectors.words(pair.base for pair in pairs), [gloss_words(s.synset) for s in senses]
        synonym_uses = {
            name: [(n := self._synset_uses.get((s.synset, name), Counter())).total() - n[collocate] for s in senses]
            for name in {pair.category for pair in pairs}
        }
        evidence = np.stack(
            [
                bases @ self.vectors.synsets(sense.synset for sense in senses).T,
                np.column_stack([(words @ self.vectors.words(sorted(gloss)).T).max(1, initial=0) for gloss in glosses]),
                [[pair.base in gloss for gloss in glosses] for pair in pairs],
                [[self._semcor.get(sense.key, {}).get(pair.base, 0) for sense in senses] for pair in pairs],
                np.log1p([synonym_uses[pair.category] for pair in pairs]),
            ],
            axis=2,
        )
        facts = np.broadcast_to(
            [sense_facts(sense.key) for sense in senses], (len(pairs), len(senses), len(SenseFacts._fields))
        )
        real = np.concatenate([facts, evidence, evidence - evidence.max(1, keepdims=True)], axis=2)
        shape = len(pairs), len(senses) + 1
        per_pair = [[[CATEGORY_NUMBER[pair.category]] for pair in pairs], same.sum(1)[:, None], valid.sum(1)[:, None]]
        columns = [*(np.broadcast_to(each, shape) for each in per_pair), *votes, np.column_stack(nearest)]
        padded = np.pad(real, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        return np.concatenate([np.stack(columns, axis=2), padded], axis=2).astype(np.float32)

    def _voters(self, pairs: Sequence[Triple], training: bool) -> tuple[Uses, np.ndarray, np.ndarray]:
        """The collocate's seeds, which of them may vote on each pair, and which of those share its category."""
        word = pairs[0].collocate, CATEGORIES[pairs[0].category].pos
        if word not in self._uses:
            seeds = self._by_collocate.get(word, [])
            concepts = [self.wordnet.concept(seed.base_sense) for seed in seeds]
            self._uses[word] = Uses(
                np.array([fold(seed.base, 1 << 32) for seed in seeds]),
                np.array([fold(seed.base) for seed in seeds]),
                np.array([CATEGORY_NUMBER[seed.category] for seed in seeds]),
                np.array([seed.collocate_sense for seed in seeds], str),
                self.vectors.senses([seed.base_sense for seed in seeds]),
                self.vectors.synsets(concept.id for concept in concepts),
                np.array([concept.lexfile for concept in concepts]),
            )
        uses = self._uses[word]
        if training:
            valid = np.array([[fold(pair.base)] for pair in pairs]) != uses.folds
        else:
            valid = np.array([[fold(pair.base, 1 << 32)] for pair in pairs]) != uses.bases
        return uses, valid, valid & (np.array([[CATEGORY_NUMBER[pair.category]] for pair in pairs]) == uses.categories)

    def _own_seeds(self, base: str) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        seeds = self._by_base[base]
        keys = np.array([[sense.key] for sense in self.wordnet.senses(base, "n")])
        return (
            keys == np.array([seed.base_sense for seed in seeds]),
            np.array([seed.collocate for seed in seeds]),
            np.array([seed.category for seed in seeds]),
            unit(self.vectors.words(seed.collocate for seed in seeds)),
        )

    def _own_evidence(self, pair: Triple, collocate_vector: np.ndarray, hidden: bool) -> np.ndarray:
        """Where the base's other seeds went: in all, in this category, and those with the likest collocate."""
        if hidden or pair.base not in self._by_base:
            return np.full((len(self.wordnet.senses(pair.base, "n")), 4), np.nan)
        of_sense, collocates, categories, vectors = self._own(pair.base)
        others = of_sense & (collocates != pair.collocate)
        alike = others & (categories == pair.category)
        similarity = vectors @ collocate_vector
        shares = [each.sum(1) / (each.sum() + 0.5) for each in (others, alike)]
        return np.column_stack([*shares, (others * similarity).max(1), (alike * similarity).max(1)])
