"""Choose the WordNet senses of a pair: first the base's, then the collocate's with that base."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from colwordnet.files import DATA
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import NO_SENSE, Pair
from colwordnet.progress import progress
from colwordnet.senses.features import SenseFeatures
from colwordnet.senses.seeds import Triple, shipped_seeds, triple
from colwordnet.senses.trees import Trees, fit_trees, fold

CHOOSER = DATA / "sense-trees.json.gz"
ROUNDS = 100
PAIRS_AT_ONCE = 500
TRAINING_PAIRS_PER_COLLOCATE = 120


class Choice(NamedTuple):
    base_sense: str
    collocate_sense: str | None  # None where WordNet has no sense that fits
    base_probability: float
    collocate_probability: float

    @property
    def probability(self) -> float:
        return self.base_probability * self.collocate_probability


class Chooser:
    def __init__(self, seeds: Sequence[Pair], trees: dict[str, str] | None = None) -> None:
        """Without `trees`, they are fitted on the seeds."""
        labelled = [seed for seed in seeds if seed.accepted and seed.base_sense and seed.collocate_sense]
        self._features = SenseFeatures(labelled)
        self._senses = self._features.wordnet.senses
        self._seeded: dict[Triple, dict[str, str]] = defaultdict(dict)
        for seed in labelled:
            self._seeded[triple(seed)].setdefault(seed.base_sense, seed.collocate_sense)
        self.trees = trees or self._fit(labelled)
        self._base_trees, self._collocate_trees = Trees(self.trees["base"]), Trees(self.trees["collocate"])

    def choose(self, triples: Sequence[Triple], given: Sequence[tuple[str, str]] = ()) -> list[Choice | None]:
        """The senses of each pair, or None where WordNet lacks a word. A pair that is a seed keeps the seed's.

        `given` has a base and a collocate sense key for each pair, which are kept unless they are empty.
        """
        choices: list[Choice | None] = [None] * len(triples)
        for rows in progress(list(self._batches(triples)), "Choosing senses"):
            pairs = [triples[row] for row in rows]
            fixed = [given[row] if given else ("", "") for row in rows]
            scores = iter(self._base_trees.probabilities(self._features.for_bases(pairs)))
            bases = []
            for pair, (base_sense, _) in zip(pairs, fixed, strict=True):
                options = {sense.key: next(scores) for sense in self._senses(pair.base, "n")}
                bases.append(_best(options, [base_sense] if base_sense else self._seeded.get(pair, ())))
            features = self._features.for_collocates(pairs, [key for key, _ in bases])
            table = self._collocate_trees.probabilities(np.vstack(list(features))).reshape(features.shape[:2])
            keys = self._collocate_options(pairs[0])
            for row, pair, (base, base_share), (_, wanted), line in zip(rows, pairs, bases, fixed, table, strict=True):
                wanted = wanted or self._seeded.get(pair, {}).get(base, "")
                key, share = _best(dict(zip(keys, line, strict=True)), [wanted] if wanted else ())
                choices[row] = Choice(base, None if key == NO_SENSE else key, base_share, share)
        return choices

    def _collocate_options(self, pair: Triple) -> list[str]:
        return [*(sense.key for sense in self._senses(pair.collocate, CATEGORIES[pair.category].pos)), NO_SENSE]

    def _batches(self, triples: Sequence[Triple], size: int = PAIRS_AT_ONCE, whole: bool = True) -> Iterator[list[int]]:
        """Rows that share a collocate."""
        groups = defaultdict(list)
        for row, (base, category, collocate) in enumerate(triples):
            if self._senses(base, "n") and self._senses(collocate, CATEGORIES[category].pos):
                groups[collocate, CATEGORIES[category].pos].append(row)
        for rows in groups.values():
            yield from (rows[start : start + size] for start in range(0, len(rows) if whole else 1, size))

    def _fit(self, seeds: list[Pair]) -> dict[str, str]:
        seeds = sorted(seeds, key=lambda seed: fold(seed.base + seed.collocate, 1 << 32))
        triples = [triple(seed) for seed in seeds]
        base_rows, base_labels, collocate_rows, collocate_labels = [], [], [], []
        for rows in progress(list(self._batches(triples, TRAINING_PAIRS_PER_COLLOCATE, whole=False)), "Sense features"):
            pairs = [triples[row] for row in rows]
            base_rows.append(self._features.for_bases(pairs, training=True))
            base_labels += [sense.key in self._seeded[pair] for pair in pairs for sense in self._senses(pair.base, "n")]
            collocate_rows += list(self._features.for_collocates(pairs, [seeds[row].base_sense for row in rows], True))
            keys = self._collocate_options(pairs[0])
            collocate_labels += [key == seeds[row].collocate_sense for row in rows for key in keys]
        return {
            "base": fit_trees(np.vstack(base_rows), np.array(base_labels), ROUNDS, categorical=[0, 1]),
            "collocate": fit_trees(np.vstack(collocate_rows), np.array(collocate_labels), ROUNDS, categorical=[0]),
        }


def _best(scores: dict[str, float], allowed: Iterable[str]) -> tuple[str, float]:
    key = max(allowed or scores, key=scores.__getitem__)
    return key, float(scores[key] / sum(scores.values()))


def shipped_trees() -> dict[str, str]:
    return json.loads(gzip.decompress(CHOOSER.read_bytes()))


@cache
def load_chooser() -> Chooser:
    return Chooser(shipped_seeds(), shipped_trees())
