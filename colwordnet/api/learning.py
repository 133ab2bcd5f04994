"""Run the engine, and measure it."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from colwordnet.api.lexicons import PathLike, Written, corrected, load_lexicons, save
from colwordnet.errors import ColWordNetError, needs_extra

if TYPE_CHECKING:
    from colwordnet.learn.evaluation import RankingScore, SenseScore
    from colwordnet.learn.reliability import Precision
    from colwordnet.learn.task import Learned, Task

# A method is a function from a Task to edges and activities: its module under `learn`, and its name there.
METHODS = {
    "ranker": ("engine", "learn_ranker"),
    "paper": ("paper", "learn_paper"),
    "analogy": ("paper", "learn_analogy"),
}


class MethodScores(NamedTuple):
    method: str
    rankings: "list[RankingScore]"
    senses: "SenseScore | None"


class Reliability(NamedTuple):
    levels: "list[Precision]"
    bands: "list[Precision]"


def learn_lexicon(
    out: PathLike,
    *,
    method: str = "ranker",
    seeds: PathLike | None = None,
    bases: Sequence[str] = (),
    corrections: PathLike | None = None,
    sense_vectors: PathLike | None = None,
    shared_vectors: PathLike | None = None,
    babelnet: PathLike | None = None,
) -> Written:
    """Learn edges from seeds and write them as a lexicon. `bases` are nouns, or synsets with their hyponyms."""
    from colwordnet.lexicon.corrections import read_corrections
    from colwordnet.lexicon.file import check_writable

    check_writable(Path(out))
    if corrections:
        read_corrections(Path(corrections))  # a mistake there should show before the long work
    with needs_extra("learn"):
        from colwordnet.learn.task import base_senses
        from colwordnet.sources.wordnet import load_wordnet

        wanted = base_senses(load_wordnet(), [bases] if isinstance(bases, str) else bases) or None
        task = _task(method, seeds, sense_vectors, shared_vectors, babelnet)._replace(bases=wanted)
        lexicon = load_wordnet().lexicon(*_run(method, task))
    return save(corrected(lexicon, corrections), out)


def evaluate_edges(
    gold: PathLike,
    *,
    senses: PathLike | None = None,
    methods: Sequence[str] = tuple(METHODS),
    seeds: PathLike | None = None,
    out: PathLike | None = None,
    sense_vectors: PathLike | None = None,
    shared_vectors: PathLike | None = None,
    babelnet: PathLike | None = None,
) -> list[MethodScores]:
    """Train each method on the seeds without the gold bases, and score it on them. `out` gets the first's edges."""
    from colwordnet.lexicon.file import check_writable

    if out:
        check_writable(Path(out))
    with needs_extra("learn"):
        from colwordnet.learn.evaluation import read_gold, score_rankings, score_senses, word_lists
        from colwordnet.sources.wordnet import load_wordnet

        wordnet, pairs = load_wordnet(), read_gold(Path(gold))
        with_senses = read_gold(Path(senses)) if senses else pairs
        nouns = {pair.base for pair in (*pairs, *with_senses)}
        keys = frozenset(sense.key for noun in nouns for sense in wordnet.senses(noun, "n"))
        scores: list[MethodScores] = []
        for method in methods:
            task = _task(method, seeds, sense_vectors, shared_vectors, babelnet)
            task = task._replace(seeds=[s for s in task.seeds if s.base not in nouns], bases=keys, held_out=True)
            edges, activities = _run(method, task)
            if out and not scores:
                save(wordnet.lexicon(edges, activities), out)
            lists = word_lists(edges)
            scores.append(MethodScores(method, score_rankings(lists, pairs), score_senses(lists, with_senses)))
    return scores


def evaluate_confidence(
    judged: PathLike, lexicons: Sequence[PathLike] = (), plot: PathLike | None = None
) -> Reliability:
    """Compare a lexicon's confidences with a table of judged edges."""
    with needs_extra("learn"):
        from colwordnet.learn.reliability import plot_calibration, precisions, read_verdicts

        result = Reliability(*precisions(load_lexicons(lexicons), read_verdicts(Path(judged))))
        if plot:
            plot_calibration(result.bands, Path(plot))
    return result


def _task(method: str, seeds: PathLike | None, *vector_files: PathLike | None) -> "Task":
    """The baselines train on a user's seeds alone. The ranker needs many, so they go over the shipped ones."""
    from colwordnet.learn.task import Task
    from colwordnet.senses.seeds import SEEDS, file_source, laid_over, read_seeds, shipped_seeds

    if method not in METHODS:
        raise ColWordNetError(f"There is no method {method!r}. The methods: {', '.join(METHODS)}.")
    rows, paths = (read_seeds(Path(seeds)), [Path(seeds)]) if seeds else ([], [])
    if method == "ranker" or not seeds:
        rows = laid_over(shipped_seeds(), rows)
        paths.append(SEEDS)
    return Task(rows, tuple(map(file_source, paths)), None, False, *(Path(f) if f else None for f in vector_files))


def _run(method: str, task: "Task") -> "Learned":
    module, function = METHODS[method]
    return getattr(import_module(f"colwordnet.learn.{module}"), function)(task)
