"""The default method: the seeds and the ranker's predictions, each with its own confidence and salience."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from colwordnet.errors import ColWordNetError
from colwordnet.files import sha256_of
from colwordnet.learn.headwords import common_english_words
from colwordnet.learn.proposals import MAX_GUESSES, MIN_SCORE, RANKER, Proposal, Proposer
from colwordnet.learn.ranker import Ranker, ranker_file
from colwordnet.learn.seed_edges import SEEDS, SeedEdges
from colwordnet.learn.task import BaseWord, Task
from colwordnet.lexicon.categories import CONSTRUCTIONS, SALIENT
from colwordnet.lexicon.records import WORDNET, Activity, Edge, Lexicon, Source, lemma_of
from colwordnet.lexicon.table import NO_SENSE
from colwordnet.model.calibration import probability, shipped_weights, weights_file
from colwordnet.progress import log
from colwordnet.sources.word_vectors import WORD_VECTORS

MIN_CONFIDENCE = 0.5  # of a prediction


def learn_ranker(task: Task) -> Lexicon:
    if task.sense_vectors or task.shared_vectors:
        raise ColWordNetError("Your own vectors are for the methods paper and analogy. Choose one with --method.")
    seeded = SeedEdges(task.seeds)
    return finish(task, seeded, propose(task, seeded))


def propose(task: Task, seeded: SeedEdges) -> Iterator[Proposal]:
    """A word's proposals do not depend on what else is being learned."""
    proposer = Proposer(task, seeded, Ranker(seeded, task, refit=task.held_out))
    proposals = proposer.propose(_headwords(task, seeded))
    return (each for each in proposals if task.bases is None or each.edge.base in task.bases)


def finish(task: Task, seeded: SeedEdges, proposals: Iterable[Proposal]) -> Lexicon:
    """Score the proposals, and keep the seeds and the predictions that are worth a user's time."""
    wrong = {each[:3] for each in task.seeds.misjudged}
    scored = (scored_edge(each, task) for each in proposals if each.edge.key not in wrong)
    edges = [edge for edge in scored if edge.activity == SEEDS or is_worth_keeping(edge)]
    edges = [replace(edge, activity=_activity_name(edge.activity, task)) for edge in edges]
    seeded.add_missing_signposts(edges)
    noted = [id for id in seeded.noted if task.bases is None or id in task.bases]
    facts = {"corpora": task.counts.sources, "mistakes": seeded.mistakes(edges)}
    return seeded.inventory.lexicon(edges, _activities(task, seeded), noted, **facts)


def is_worth_keeping(prediction: Edge) -> bool:
    return prediction.confidence >= MIN_CONFIDENCE and (prediction.salience >= SALIENT or bool(prediction.attested_in))


def scored_edge(proposal: Proposal, task: Task) -> Edge:
    """A dictionary prints only what is right, so the salience is a share of the confidence."""
    edge, weights = proposal.edge, shipped_weights(task.seeds.language)
    base, collocate = lemma_of(edge.base), lemma_of(edge.collocate)
    confidence = probability(proposal.features, weights[f"{edge.activity} right"])
    salience = confidence * probability(proposal.features, weights[f"{edge.activity} printed if right"])
    seen = task.counts.seen(base, edge.construction, collocate)
    edge = replace(
        edge,
        confidence=round(confidence, 2),
        salience=round(salience, 3),
        attested_in=task.counts.source_names(seen),
        count=seen.count,
    )
    if row := task.own_rows.get((base, edge.category, collocate)):
        stated = {"confidence": row.confidence, "salience": row.salience, "pattern": row.pattern or None}
        edge = replace(edge, **{name: value for name, value in stated.items() if value is not None})
    return edge


def _headwords(task: Task, seeded: SeedEdges) -> list[BaseWord]:
    """The bases that were asked for; otherwise those of the seeds, and common words that no labeller has read."""
    headwords = {(seed.base, CONSTRUCTIONS[seed.construction].base) for seed in seeded.seeds.values()}
    empty = {(each.word, each.pos) for each in task.seeds.headwords} - headwords
    if task.bases is None:
        return sorted(headwords.union(common_english_words() if task.seeds.language == "en" else ()) - empty)
    inventory, parts_of_speech = seeded.inventory, sorted({each.base for each in CONSTRUCTIONS.values()})
    wanted = []
    for word in sorted(task.bases.lemmas):
        if not any(inventory.senses(word, pos) for pos in parts_of_speech):
            log.info("%r is not in WordNet or the seeds, so it is taken as a noun with a concept of its own", word)
            inventory.named(word, "n", NO_SENSE)
        wanted += [(word, pos) for pos in parts_of_speech if inventory.senses(word, pos)]
    return [each for each in wanted if each not in empty or task.counts.has_own_corpus]


def _activity_name(name: str, task: Task) -> str:
    """All languages' activities share one namespace."""
    return name if task.seeds.language == "en" else f"{name}-{task.seeds.language}"


def _activities(task: Task, seeded: SeedEdges) -> list[Activity]:
    language = seeded.inventory.language
    models = language.settings.get("models", {})
    fitted = [path for path in (ranker_file(language.code), weights_file(language.code)) if path.exists()]
    sources = [
        WORD_VECTORS,
        *task.counts.sources,
        *(Source(path.name, "CC BY 4.0", sha256_of(path)) for path in fitted),
    ]
    if "masked" in models:
        sources.append(Source(f"{models['masked']} at {models['masked_revision']}", models["masked_licence"]))
    settings: dict[str, str | float] = {
        "min_score": MIN_SCORE,
        "max_guesses": MAX_GUESSES,
        "min_confidence": MIN_CONFIDENCE,
    }
    inputs = WORDNET, *task.seed_sources
    return [
        Activity(_activity_name(SEEDS, task), "seed", "Taken from the seeds, with calibrated scores", {}, inputs),
        Activity(
            _activity_name(RANKER, task),
            "predicted",
            "Predicted by the ranker, with calibrated scores",
            settings,
            (*inputs, *sources),
        ),
    ]
