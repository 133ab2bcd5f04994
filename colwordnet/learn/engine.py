"""The default method: the seeds and the ranker's predictions, with chosen senses and calibrated confidences."""

from collections.abc import Sequence

from colwordnet.errors import ColWordNetError
from colwordnet.learn.calibration import CALIBRATION, confidences, shipped_weights
from colwordnet.learn.language_model import MODEL
from colwordnet.learn.model import MODEL_FILE, Model
from colwordnet.learn.nouns import common_nouns
from colwordnet.learn.proposals import MAX_GUESSES, MIN_SCORE, MIN_SUITABILITY, Proposal, Proposer
from colwordnet.learn.ranker import Ranker
from colwordnet.learn.task import Learned, Task
from colwordnet.lexicon.records import Activity, Edge, Source, lemma_of
from colwordnet.lexicon.table import Pair
from colwordnet.senses.chooser import CHOOSER, Chooser, shipped_trees
from colwordnet.senses.patterns import Patterns
from colwordnet.senses.seeds import file_source
from colwordnet.sources.semcor import SEMCOR
from colwordnet.sources.word_vectors import WORD_VECTORS
from colwordnet.sources.wordnet import WORDNET, load_wordnet

MIN_CONFIDENCE = 0.4  # of a prediction


def propose(task: Task, patterns: Patterns) -> list[Proposal]:
    chooser = Chooser(task.seeds, None if task.held_out else shipped_trees())
    ranker = Ranker(task.seeds, patterns, None if task.held_out else Model.load())
    nouns = {lemma_of(key) for key in task.bases} if task.bases else _all_nouns(task.seeds)
    proposals = Proposer(task.seeds, ranker, chooser).propose(sorted(nouns), task.held_out)
    return [each for each in proposals if not task.bases or each.key[0] in task.bases]


def learn_ranker(task: Task) -> Learned:
    if task.sense_vectors or task.shared_vectors:
        raise ColWordNetError("Your own vectors are for the methods paper and analogy. Choose one with --method.")
    patterns = Patterns(task.seeds)
    proposals = propose(task, patterns)
    edges = [
        Edge(
            *each.key,
            confidence,
            each.pattern or patterns.pattern(each.words, each.key[0]),
            "seeds" if each.is_seed else "ranker",
        )
        for each, confidence in zip(proposals, confidences(proposals, shipped_weights()), strict=True)
        if each.is_seed or task.held_out or confidence >= MIN_CONFIDENCE
    ]
    settings: dict[str, str | float] = {
        "min_suitability": MIN_SUITABILITY,
        "min_score": MIN_SCORE,
        "max_guesses": MAX_GUESSES,
        "min_confidence": MIN_CONFIDENCE,
    }
    inputs = (WORDNET, *task.seed_sources)
    models = (SEMCOR, WORD_VECTORS, Source(MODEL, "MIT"), *fitted_sources())
    return edges, [
        Activity("seeds", "seed", "Taken from the seeds, with a calibrated confidence", {}, inputs),
        Activity(
            "ranker", "predicted", "Predicted by the ranker, with a calibrated confidence", settings, inputs + models
        ),
    ]


def fitted_sources() -> list[Source]:
    return [file_source(path) for path in (MODEL_FILE, CHOOSER, CALIBRATION)]


def _all_nouns(seeds: Sequence[Pair]) -> set[str]:
    return {seed.base for seed in seeds}.union(common_nouns(load_wordnet()))
