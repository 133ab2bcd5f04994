"""The collocates that the ranker weighs for some bases, and the named features of each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import log1p

import numpy as np

from colwordnet.learn.baselines.projection import best_columns
from colwordnet.learn.frames import Frames
from colwordnet.learn.headwords import frequency
from colwordnet.learn.regression import Column, Fold
from colwordnet.learn.views import Views
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, MEANINGLESS
from colwordnet.model.counts import Counts

OVERALL = 70  # candidates from the regression
FROM_OWN_SEEDS = 20
PER_LIST = 4
MIN_LIST_CHANCE = 0.04
FROM_TEXT = 30
_OWN_FEATURES = ("own_seeds", "own_list", "own_size", "own_likest")


class Candidates:
    """Each candidate has a base, by its row in `words`, and a column. The bases' own seeds come last."""

    def __init__(self, voters: Fold, words: Sequence[str], counts: Counts) -> None:
        self._voters, self._table, self.words, self._counts = voters, voters.table, words, counts
        self._predictions, self._list_chances = voters.predict(words)
        nominated = list(dict.fromkeys([*self._from_seeds(), *self._from_text()]))
        own = [(row, column) for row, word in enumerate(words) for column in sorted(self._table.seeds.get(word, ()))]
        pairs = list(dict.fromkeys(nominated + own))
        self.nominated = len(nominated)
        self.rows, self.columns = np.array([row for row, _ in pairs], int), [column for _, column in pairs]

    def features(self, language: str, views: Views, frames: Frames | None) -> dict[str, np.ndarray]:
        features = self._of_regression() | self._of_text(language) | self._of_own_seeds()
        for construction in {column.construction for column in self.columns}:
            places = np.flatnonzero([column.construction == construction for column in self.columns])
            collocates, which = np.unique([self.columns[place].collocate for place in places], return_inverse=True)
            tables = self._of_vectors(construction, collocates.tolist(), views)
            tables |= self._of_language_model(construction, collocates.tolist(), views, frames) if frames else {}
            for name, table in tables.items():
                feature = features.setdefault(name, np.full(len(self.rows), np.nan, np.float32))
                feature[places] = table[self.rows[places], which]
        return features

    def without_own_seeds(self, features: dict[str, np.ndarray], hidden: Sequence[bool]) -> dict[str, np.ndarray]:
        """The features as they would be if the hidden words had no seeds."""
        masked = np.array(hidden)[self.rows]
        return features | {name: np.where(masked, np.nan, features[name]) for name in _OWN_FEATURES}

    def _from_seeds(self) -> Iterator[tuple[int, Column]]:
        table, regression = self._table, self._predictions["regression"]
        picked = [best_columns(regression, OVERALL), best_columns(self._predictions["own_seeds"], FROM_OWN_SEEDS)]
        for number in range(len(table.lists)):
            members = np.flatnonzero(table.list_of == number)
            best = members[best_columns(regression[:, members], PER_LIST)]
            picked.append(np.where(self._list_chances[:, [number]] >= MIN_LIST_CHANCE, best, -1))
        for row, numbers in enumerate(np.hstack(picked).tolist()):
            yield from ((row, table.columns[number]) for number in numbers if number >= 0)

    def _from_text(self) -> Iterator[tuple[int, Column]]:
        """Each in the category that suits it best. A collocate that no seed has is given none of the meanings."""
        table, regression = self._table, self._predictions["regression"]
        for row, word in enumerate(self.words):
            strengths = {
                partner: self._counts.log_dice(word, *partner) * min(seen.count, 3) / 3 + 2 * seen.ngram
                for partner, seen in self._counts.of_base(word).items()
                if seen.count and CONSTRUCTIONS[partner[0]].base == table.pos
            }
            for construction, collocate in nlargest(FROM_TEXT, strengths, key=strengths.__getitem__):
                numbers = table.alike.get((construction, collocate), [])
                best = max(numbers, key=lambda n: regression[row, n] + 1e-5 * self._voters.uses[n], default=None)
                yield row, Column(construction, MEANINGLESS, collocate) if best is None else table.columns[best]

    def _of_regression(self) -> dict[str, np.ndarray]:
        table, voters = self._table, self._voters
        numbers = np.array([table.column_of.get(column, -1) for column in self.columns], int)
        # A column with one use outside the fold exists only because of a base inside it.
        usable = (numbers >= 0) & (voters.uses[numbers] >= 2)
        lists, uses = table.list_of[numbers], voters.uses[numbers]
        features = {name: each[self.rows, numbers] for name, each in self._predictions.items()}
        chance, rate = self._list_chances[self.rows, lists], uses / (voters.list_uses[lists] + 1)
        starts = np.searchsorted(table.list_of, np.arange(len(table.lists)))
        best = np.maximum.reduceat(self._predictions["regression"], starts, axis=1)[self.rows, lists]
        features |= {f"{name}_lift": each / (rate + 1e-9) for name, each in features.items() if name.startswith("near")}
        features |= {
            "list_chance": chance,
            "within_list": features["regression"] / np.maximum(chance, 0.05),
            "behind_best": features["regression"] / np.maximum(best, 1e-3),
            "rate": rate,
            "uses": uses,
            "share_of_uses": uses / np.maximum((voters.uses @ table.same_collocate)[numbers], 1),
        }
        return {name: np.where(usable, each, np.nan) for name, each in features.items()}

    def _of_text(self, language: str) -> dict[str, np.ndarray]:
        counts, rows = self._counts, []
        for row, (construction, _, collocate) in zip(self.rows.tolist(), self.columns, strict=True):
            pair = self.words[row], construction, collocate
            seen = counts.seen(*pair)
            dice, expected = counts.log_dice(*pair) if seen.count else 0, counts.expected(*pair)
            rows.append((seen.count, seen.ngram, dice, expected, frequency(collocate, language), " " in collocate))
        names = "count", "ngram", "log_dice", "expected", "collocate_frequency", "several_words"
        features = dict(zip(names, np.array(rows, np.float32).reshape(-1, len(names)).T, strict=True))
        features["base_frequency"] = np.array([frequency(word, language) for word in self.words])[self.rows]
        features["ngram_lift"] = features["ngram"] - features["base_frequency"] - features["collocate_frequency"]
        constructions, categories, _ = (np.array(cells) for cells in zip(*self.columns, strict=True))
        features |= {f"is_{name}": constructions == name for name in CONSTRUCTIONS}
        return features | {f"is_{name}": categories == name for name in CATEGORIES}

    def _of_own_seeds(self) -> dict[str, np.ndarray]:
        """The size of the base's entry and of its list, without the candidate itself."""
        seeds = [self._table.seeds.get(word, set()) for word in self.words]
        lists = [Counter(column[:2] for column in own) for own in seeds]
        pairs = list(zip(self.rows.tolist(), self.columns, strict=True))
        listed = np.array([column in seeds[row] for row, column in pairs])
        return {
            "own_list": np.array([lists[row][column[:2]] for row, column in pairs]) - listed,
            "own_size": np.array([round(log1p(len(own) // 4)) for own in seeds])[self.rows],
        }

    def _of_vectors(self, construction: str, collocates: list[str], views: Views) -> dict[str, np.ndarray]:
        """By base and collocate."""
        vectors = views.of_words(collocates, CONSTRUCTIONS[construction].collocate)
        place_of, own = {word: place for place, word in enumerate(collocates)}, defaultdict(list)
        for row, word in enumerate(self.words):
            own[row] = [
                place_of[c.collocate] for c in self._table.seeds.get(word, ()) if c.construction == construction
            ]
        similarity = vectors @ vectors.T
        np.fill_diagonal(similarity, 0)
        likest = np.array([similarity[own[row]].max(0, initial=0) for row in range(len(self.words))])
        return {"cosine": views.of_words(self.words, self._table.pos) @ vectors.T, "own_likest": likest}

    def _of_language_model(
        self, construction: str, collocates: list[str], views: Views, frames: Frames
    ) -> dict[str, np.ndarray]:
        """By base and collocate: the log-probability of each word where the other is shown."""
        pos, tables = self._table.pos, {}
        mine = [number for number, name in enumerate(frames.constructions(pos)) if name == construction]
        if not mine:
            return {}
        vectors, biases, lengths = frames.readers(collocates)
        states, mean = frames.base_states(self.words, pos), views.axes[pos].mean
        for place, number in enumerate(mine):
            tables[f"forward_{place}"] = states[:, number] @ vectors.T + biases
            tables[f"surprise_{place}"] = (states[:, number] - mean[number]) @ vectors.T
        tables["collocate_tokens"] = np.broadcast_to(lengths, tables["forward_0"].shape)
        vectors, biases, lengths = frames.readers(self.words)
        tables["base_tokens"] = np.broadcast_to(lengths[:, None], tables["forward_0"].shape)
        # Only the seeds' usual collocates are put in frames, and only the trees' training could tell the difference.
        uses = [sum(self._voters.uses[self._table.alike.get((construction, word), [])]) for word in collocates]
        asked = np.flatnonzero(np.array(uses) >= 2)
        states = frames.collocate_states([collocates[place] for place in asked], construction)
        for number in range(states.shape[1]):
            tables[f"backward_{number}"] = backward = np.full(tables["forward_0"].shape, np.nan, np.float32)
            backward[:, asked] = vectors @ states[:, number].T + biases[:, None]
        return tables
