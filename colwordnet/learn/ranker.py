"""Rank collocates for bases, at the level of words: how likely a lexicographer is to list each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, fields
from pathlib import Path
from typing import Any

import numpy as np

from colwordnet.files import DATA, atomic
from colwordnet.learn.candidates import Candidates
from colwordnet.learn.frames import Frames
from colwordnet.learn.regression import Column, Fold, SeedTable
from colwordnet.learn.seed_edges import SeedEdges
from colwordnet.learn.task import BaseWord, Task
from colwordnet.learn.trees import Trees, fold
from colwordnet.learn.views import Axes, Views
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.model.seeds import coverage
from colwordnet.progress import progress

BASES_AT_ONCE = 400
MIN_BASES = 30  # a part of speech with fewer seed bases gets no predictions
TRAINING_BASES = 7000
MIN_SCORE = 0.04


def ranker_file(language: str) -> Path:
    return DATA / language / "ranker.npz"


class Ranker:
    def __init__(self, seeded: SeedEdges, task: Task, *, refit: bool = False) -> None:
        """It uses the language's shipped trees, unless it has none or is told to `refit` them on the seeds."""
        language, self._counts = seeded.inventory.language, task.counts
        self._language, refit = language.code, refit or not ranker_file(language.code).exists()
        self._frames = Frames(language) if "masked" in language.settings.get("models", {}) else None
        trees, axes = (None, {}) if refit else _load(ranker_file(language.code))
        self.views = Views(seeded, self._frames, axes)
        seeds: dict[str, dict[str, set[Column]]] = defaultdict(lambda: defaultdict(set))
        for seed in seeded.seeds.values():
            pos = CONSTRUCTIONS[seed.construction].base
            seeds[pos][seed.base].add(Column(seed.construction, seed.category, seed.collocate))
        sets = coverage()
        covers = {(each.word, each.pos): sets[each.covers] for each in task.seeds.headwords}
        self._tables = {}
        for pos, own in seeds.items():
            covered = {word: {*covers.get((word, pos), ()), *(c.category for c in own[word])} for word in own}
            if len(own) >= MIN_BASES:
                self._tables[pos] = SeedTable(pos, dict(own), covered, self.views)
        self._trees = trees or self._fit()

    def rank(self, headwords: Iterable[BaseWord]) -> dict[BaseWord, dict[Column, float]]:
        """Each word's likely columns, and those of its own seeds."""
        scores: dict[BaseWord, dict[Column, float]] = defaultdict(dict)
        for table, found in self._candidates(headwords, "Ranking"):
            features = found.features(self._language, self.views, self._frames)
            features = found.without_own_seeds(features, [word not in table.seeds for word in found.words])
            rows = zip(found.rows.tolist(), found.columns, self._trees.probabilities(features).tolist(), strict=True)
            for row, column, score in rows:
                if score >= MIN_SCORE or column in table.seeds.get(found.words[row], ()):
                    scores[found.words[row], table.pos][column] = round(score, 4)
        return scores

    def save(self) -> None:
        arrays: dict[str, Any] = {"trees": self._trees.text.encode()}
        for pos, axes in self.views.axes.items():
            arrays |= {f"{pos} {field.name}": value for field, value in zip(fields(axes), astuple(axes), strict=True)}
        with atomic(ranker_file(self._language)) as draft:
            np.savez_compressed(draft, **arrays)

    def _fit(self) -> Trees:
        """A third of the bases hide their own seeds, so that the trees also serve bases that have none."""
        seeded = [(word, pos) for pos, table in self._tables.items() for word in table.seeds]
        sample = sorted(seeded, key=lambda key: fold(key[0][::-1], 1 << 32))[:TRAINING_BASES]
        batches, labels = [], []
        for table, found in self._candidates(sample, "Training the ranker"):
            features = found.features(self._language, self.views, self._frames)
            features = found.without_own_seeds(features, [fold(word[::-1], 3) == 0 for word in found.words])
            pairs = [(found.words[row], column) for row, column in zip(found.rows, found.columns, strict=True)]
            judged = np.flatnonzero(
                [column.category in table.covered[word] for word, column in pairs[: found.nominated]]
            )
            batches.append({name: each[judged] for name, each in features.items()})
            labels += [pairs[place][1] in table.seeds[pairs[place][0]] for place in judged]
        return Trees.fit(batches, np.array(labels))  # type: ignore[arg-type]

    def _candidates(self, headwords: Iterable[BaseWord], label: str) -> Iterator[tuple[SeedTable, Candidates]]:
        groups = defaultdict(list)
        for word, pos in sorted(headwords):
            if pos in self._tables:
                groups[pos, fold(word)].append(word)
        for (pos, number), words in progress(groups.items(), label):
            voters = Fold(self._tables[pos], number)
            for start in range(0, len(words), BASES_AT_ONCE):
                yield voters.table, Candidates(voters, words[start : start + BASES_AT_ONCE], self._counts)


def _load(path: Path) -> tuple[Trees, dict[str, Axes]]:
    with np.load(path) as arrays:
        parts_of_speech = {name.split()[0] for name in arrays if " " in name}
        axes = {pos: Axes(*(arrays[f"{pos} {field.name}"] for field in fields(Axes))) for pos in parts_of_speech}
        return Trees(arrays["trees"].item().decode()), axes
