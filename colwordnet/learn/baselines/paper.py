"""Section 3 of Espinosa-Anke et al. (2016), and the analogy baseline of its section 4."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

import numpy as np

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.learn.baselines.projection import best_columns, fit_matrix
from colwordnet.learn.baselines.spaces import Spaces, load_spaces
from colwordnet.learn.task import Task, named_bases
from colwordnet.learn.trees import fold
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, CORE
from colwordnet.lexicon.records import WORDNET, Activity, Edge, EdgeKey, Lexicon, lemma_of, part_of_speech
from colwordnet.model.linking import Linker
from colwordnet.progress import progress
from colwordnet.sources.word_vectors import unit
from colwordnet.sources.wordnet import WordNet, load_wordnet

NEAREST = 10
STRENGTHS = (0.01, 0.1, 1.0, 10.0, 100.0)
MAX_HELD_OUT = 300
# Footnote 11 of the paper.
GRADABLE_CONCEPTS = ("attitude.n.01", "feeling.n.01", "ability.n.02")
OTHER_CONCEPTS = ("cognition.n.01", "act.n.02", "action.n.01")
# The analogy's prototype for each category, as base and collocate.
PROTOTYPES = {
    "intense": ("applause", "thunderous"),
    "weak": ("chance", "remote"),
    "perform": ("chase", "give"),
    "begin": ("attack", "launch"),
    "increase": ("concentration", "improve"),
    "decrease": ("choice", "limit"),
    "create": ("challenge", "pose"),
    "end": ("calm", "break"),
}
SensePair = tuple[str, str]
Projection = Callable[[Sequence[str]], np.ndarray]  # base sense keys to points of the shared space


def disambiguate(wordnet: WordNet, spaces: Spaces, bases: Sequence[str], collocate: str, pos: str) -> SensePair | None:
    """Equation 1: of the given base senses and all the collocate's, the two with the highest cosine."""
    left = [key for key in bases if key in spaces.senses]
    right = [sense.key for sense in wordnet.senses(collocate, pos) if sense.key in spaces.senses]
    if not (left and right):
        return None
    cosines = np.array([spaces.senses[key] for key in left]) @ np.array([spaces.senses[key] for key in right]).T
    row, column = divmod(int(cosines.argmax()), len(right))
    return left[row], right[column]


class Retriever:
    """The words and synsets of one part of speech in the shared space."""

    def __init__(self, wordnet: WordNet, spaces: Spaces, pos: str) -> None:
        self.wordnet, self.spaces, self.pos = wordnet, spaces, pos
        self.items = sorted(
            item
            for item in spaces.shared
            if (part_of_speech(item) == pos if item in wordnet.synsets else wordnet.senses(item, pos))
        )
        self.matrix = np.array([spaces.shared[item] for item in self.items])

    def scores(self, bases: Sequence[str], project: Projection) -> Iterator[tuple[str, dict[str, float]]]:
        """For each base sense, the collocate senses of its ten nearest items, scored as cosine over rank."""
        for start in range(0, len(bases) if self.items else 0, 512):
            keys = bases[start : start + 512]
            points = unit(project(keys))
            cosines = points @ self.matrix.T
            for key, point, row, columns in zip(keys, points, cosines, best_columns(cosines, NEAREST), strict=True):
                found: dict[str, float] = {}
                for rank, column in enumerate(columns, 1):
                    sense = self._sense(key, self.items[column], point)
                    if sense and lemma_of(sense) != lemma_of(key) and row[column] > 0:
                        found.setdefault(sense, min(float(row[column]), 1) / rank)
                yield key, found

    def _sense(self, base: str, item: str, point: np.ndarray) -> str | None:
        """An edge joins senses: a word gets its sense by equation 1, a synset its word nearest to the point."""
        if item not in self.wordnet.synsets:
            pair = disambiguate(self.wordnet, self.spaces, [base], item, self.pos)
            return pair[1] if pair else None
        shared = self.spaces.shared
        keys = [sense.key for sense in self.wordnet.members(item)]
        return max(keys, key=lambda key: float(shared[lemma_of(key)] @ point) if lemma_of(key) in shared else -1)


def learn_paper(task: Task) -> Lexicon:
    return _learn(task, "paper", "Linear projection from senses to collocates (Espinosa-Anke et al. 2016)", _matrix)


def learn_analogy(task: Task) -> Lexicon:
    return _learn(task, "analogy", "Word analogy from one prototype for each category", _analogy)


Fit = Callable[[Retriever, str, list[SensePair]], tuple[Projection, dict[str, float]] | None]


def _learn(task: Task, name: str, description: str, fit: Fit) -> Lexicon:
    wordnet = load_wordnet()
    spaces, linker = load_spaces(wordnet, task), Linker(release_dictionary("en"))
    retrievers = {pos: Retriever(wordnet, spaces, pos) for pos in "avn"}
    edges, settings = [], dict[str, str | float]()
    for category in progress(list(CATEGORIES) if task.held_out else CORE, "Categories"):
        construction = CATEGORIES[category].constructions[0]
        retriever = retrievers[CONSTRUCTIONS[construction].collocate]
        fitted = fit(retriever, category, _disambiguated_seeds(task, retriever, category))
        if not fitted:
            continue
        project, chosen = fitted
        settings |= {f"{category}.{setting}": value for setting, value in chosen.items()}
        wanted = (task.bases or named_bases(GRADABLE_CONCEPTS if retriever.pos == "a" else OTHER_CONCEPTS)).noun_keys()
        for base, collocate, score in _averaged(retriever, wanted, project):
            if task.held_out or score >= chosen["threshold"]:
                edges.append(_edge(linker, (base, category, collocate), construction, round(score, 3), name))
    if not settings:
        raise ColWordNetError("No seed of the paper's eight categories has vectors for both of its words.")
    activity = Activity(name, "predicted", description, settings, (WORDNET, *spaces.sources, *task.seed_sources))
    return linker.inventory.lexicon(edges, [activity])


def _edge(linker: Linker, key: EdgeKey, construction: str, score: float, activity: str) -> Edge:
    """The score serves as confidence and as salience. The release lends the wording."""
    inventory, (base, category, collocate) = linker.inventory, key
    wording = linker.chooser.wording(inventory.sense(base), construction, category, inventory.sense(collocate))
    pattern = inventory.language.pattern(inventory.word_of(base), inventory.word_of(collocate), construction, wording)
    return Edge(*key, construction, score, score, wording, pattern, activity)


def _disambiguated_seeds(task: Task, retriever: Retriever, category: str) -> list[SensePair]:
    wordnet = retriever.wordnet
    kind = CATEGORIES[category].constructions[0], category
    words = dict.fromkeys((s.base, s.collocate) for s in task.seeds.pairs if s.accepted and s[2:4] == kind)
    pairs = (
        disambiguate(wordnet, retriever.spaces, [s.key for s in wordnet.senses(base, "n")], collocate, retriever.pos)
        for base, collocate in words
    )
    return [pair for pair in pairs if pair]


def _averaged(retriever: Retriever, wanted: frozenset[str], project: Projection) -> Iterator[tuple[str, str, float]]:
    """A collocate that several words of a synset retrieve gets the mean of their scores."""
    wordnet = retriever.wordnet
    synsets = {wordnet.by_key[key].synset for key in wanted}
    keys = sorted(sense.key for id in synsets for sense in wordnet.members(id) if sense.key in retriever.spaces.senses)
    found = dict(retriever.scores(keys, project))
    repeats: dict[tuple[str, str], list[float]] = defaultdict(list)
    for base, scores in found.items():
        for collocate, score in scores.items():
            repeats[wordnet.by_key[base].synset, collocate].append(score)
    for base in wanted & found.keys():
        yield from ((base, each, fmean(repeats[wordnet.by_key[base].synset, each])) for each in found[base])


def _matrix(retriever: Retriever, category: str, seeds: list[SensePair]) -> tuple[Projection, dict[str, float]] | None:
    spaces = retriever.spaces

    def fitted(pairs: list[SensePair], strength: float) -> Projection | None:
        targets = [
            (base, item) for base, key in pairs for item in (lemma_of(key), retriever.wordnet.by_key[key].synset)
        ]
        rows = [(spaces.senses[base], spaces.shared[item]) for base, item in targets if item in spaces.shared]
        if not rows:
            return None
        matrix = fit_matrix(np.array([row[0] for row in rows]), np.array([row[1] for row in rows]), strength)
        return lambda keys: np.array([spaces.senses[key] for key in keys]) @ matrix

    training = [pair for pair in seeds if fold(lemma_of(pair[0]), 5)]
    trials = {s: _held_out(retriever, seeds, project) for s in STRENGTHS if (project := fitted(training, s))}
    strength = max(trials, key=lambda s: (trials[s][0], -abs(np.log(s))), default=1.0)
    project = fitted(seeds, strength)
    return (project, {"ridge": strength, "threshold": trials[strength][1] if trials else 0}) if project else None


def _analogy(retriever: Retriever, category: str, seeds: list[SensePair]) -> tuple[Projection, dict[str, float]] | None:
    shared = retriever.spaces.shared
    base, collocate = PROTOTYPES.get(category, ("", ""))
    if base not in shared or collocate not in shared:
        return None

    def project(keys: Sequence[str]) -> np.ndarray:
        offset = shared[collocate] - shared[base]
        starts = (shared.get(lemma_of(key), shared.get(retriever.wordnet.by_key[key].synset)) for key in keys)
        return np.array([0 * offset if start is None else start + offset for start in starts])

    return project, {"threshold": _held_out(retriever, seeds, project)[1]}


def _held_out(retriever: Retriever, seeds: list[SensePair], project: Projection) -> tuple[float, float]:
    """On the fifth of the bases that training left out: the mean reciprocal rank, and the threshold of best F1."""
    right: dict[str, set[str]] = defaultdict(set)
    for base, collocate in seeds:
        right[lemma_of(base)].add(lemma_of(collocate))
    keys = sorted({base for base, _ in seeds if not fold(lemma_of(base), 5)}, key=lambda k: (fold(k, 1 << 30), k))
    keys = keys[:MAX_HELD_OUT]
    lists = [
        [(score, lemma_of(collocate) in right[lemma_of(base)]) for collocate, score in found.items()]
        for base, found in retriever.scores(keys, project)
    ]
    judged = sorted((each for found in lists for each in found), reverse=True)
    if not any(hit for _, hit in judged):
        return 0, 0
    reciprocal = fmean(next((1 / rank for rank, (_, hit) in enumerate(found, 1) if hit), 0) for found in lists)
    wanted = sum(len(right[lemma_of(key)]) for key in keys)
    f1 = np.cumsum([hit for _, hit in judged]) / (np.arange(1, len(judged) + 1) + wanted)
    return reciprocal, round(judged[int(f1.argmax())][0], 3)
