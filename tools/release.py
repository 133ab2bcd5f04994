"""The steps behind the shipped counts and models. docs/method.md gives their order."""

import gzip
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import click
import msgspec
from labelling.batches import language_option
from labelling.judging import judged_rows

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.evaluate.confidence import edge_key, verdicts
from colwordnet.files import DATA, release_file, shipped_folder
from colwordnet.graph.examples import EXAMPLES_FILE, Example
from colwordnet.learn.command import new_task
from colwordnet.learn.counting import count_open_corpora
from colwordnet.learn.engine import propose
from colwordnet.learn.proposals import Proposal
from colwordnet.learn.ranker import Ranker
from colwordnet.learn.seed_edges import SeedEdges
from colwordnet.learn.task import Bases
from colwordnet.learn.trees import fold
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.lexicon.sheets import read_table
from colwordnet.model.association import association
from colwordnet.model.calibration import Weights, fit_weights, save_weights
from colwordnet.model.counts import Counts, counts_file, shipped_counts
from colwordnet.model.pairs import WordPair
from colwordnet.model.scorer import WITH_COUNTS, WITHOUT_COUNTS, PairScorer
from colwordnet.model.seeds import Seeds
from colwordnet.model.ties import TIED, TIED_WITHOUT_COUNTS, tie_features
from colwordnet.rdf.mapping import vocabulary
from colwordnet.rdf.syntax import Turtle
from colwordnet.sources.corpora import passages
from colwordnet.sources.wordnet import load_wordnet

EVALUATION = Path(__file__).parent.parent / "evaluation"
GENERATED = "# The rest is written from colwordnet/data by `python tools/release.py ontology`.\n"
MIN_UNSEEDED_COUNT = 3  # for a pair whose collocate is in no seed of its construction
SCORER_PAIRS = 60_000
FREEDOM = 0.01  # of the calibration's weights
TIE_FREEDOM = 0.1
MIN_TIE_USES = 4


@click.group()
def main() -> None:
    pass


@main.command()
def count() -> None:
    """Count the pairs of the open English corpora and the n-gram model."""
    counts, _ = count_open_corpora()
    seeds, wordnet = [seed for seed in Seeds.read("en").pairs if seed.accepted], load_wordnet()
    collocates, bases = {(seed.construction, seed.collocate) for seed in seeds}, {seed.base for seed in seeds}
    kept = {
        (base, *partner): seen
        for base in counts.bases()
        for partner, seen in counts.of_base(base).items()
        if (base in bases or wordnet.senses(base, CONSTRUCTIONS[partner[0]].base))
        and (partner in collocates or seen.count >= MIN_UNSEEDED_COUNT)
    }
    Counts.of(counts.sources, kept).write(counts_file("en"))


@main.command()
def examples() -> None:
    """Note where the corpora show each English edge with its own preposition."""
    lexicon, (_, places) = read_lexicon(release_file("en")), count_open_corpora()
    texts = {name: passages(name) for name in {place.corpus for found in places.values() for place in found}}
    found = {}
    for edge in lexicon.edges:
        pair = lemma_of(edge.base), edge.construction, lemma_of(edge.collocate)
        if place := next((each for each in places.get(pair, ()) if each.preposition == edge.wording.preposition), None):
            check = crc32(texts[place.corpus][place.passage][place.start : place.end].encode())
            found[pair] = Example(*pair, *place[:4], check, place.totals[0], *association(*place.totals))
    EXAMPLES_FILE.write_bytes(gzip.compress(msgspec.json.encode(sorted(found.values(), key=str)), mtime=0))


@main.command()
def words() -> None:
    """List WordNet's words that have no English entry, so that `lookup` does not respell them."""
    listed = {word.lemma.lower() for word in read_lexicon(release_file("en")).words}
    others = sorted({word for word, _ in load_wordnet().words if word.isalpha()} - listed)
    (DATA / "en" / "words.txt.gz").write_bytes(gzip.compress("\n".join(["", *others, ""]).encode(), mtime=0))


@main.command()
@language_option
def fit(language: str) -> None:
    """Fit the ranker's trees on the seeds and, if the language has counts, the pair scorer's weights."""
    task = new_task("ranker", language, None)
    seeded = SeedEdges(task.seeds)
    Ranker(seeded, task, refit=True).save()
    if task.counts:
        save_weights(language, fit_scorer(seeded))


@main.command()
@language_option
def calibrate(language: str) -> None:
    """Fit confidence and salience on the judged calibration sample."""
    judged = {edge_key(row): verdicts(row) for row in judged_rows(EVALUATION / f"calibration-{language}.tsv")}
    task = replace(new_task("ranker", language, None), bases=Bases(sense_keys=frozenset(key[0] for key in judged)))
    proposals = [each for each in propose(task, SeedEdges(task.seeds)) if each.edge.key in judged]
    save_weights(language, fit_scores(proposals, judged))


@main.command()
def ties() -> None:
    """Fit the weights by which `annotate` leaves out free pairs, on the English release."""
    save_weights("en", fit_ties(release_dictionary("en")))


@main.command()
def ontology() -> None:
    """Write the constructions and the categories into the ontology."""
    path = shipped_folder("ontology") / "colwordnet.ttl"
    path.write_text(path.read_text("utf-8").partition(GENERATED)[0] + generated_ontology(), encoding="utf-8")


def generated_ontology() -> str:
    t = Turtle()
    return "\n".join([GENERATED, *(t.resource(subject, properties) for subject, properties in vocabulary(t))])


def fit_scores(proposals: list[Proposal], judged: dict) -> dict[str, Weights]:
    weights = {}
    for activity in {each.edge.activity for each in proposals}:
        rows = [(each.features, *judged[each.edge.key]) for each in proposals if each.edge.activity == activity]
        weights[f"{activity} right"] = fit_weights([row[0] for row in rows], [row[1] for row in rows], FREEDOM)
        rows = [row for row in rows if row[1]]
        weights[f"{activity} printed if right"] = fit_weights([r[0] for r in rows], [r[2] for r in rows], FREEDOM)
    return weights


def fit_ties(dictionary: Dictionary) -> dict[str, Weights]:
    """A kind of pair that the sample has only a few times gets no weight."""
    rows = [row for _, row in read_table(EVALUATION / "ties-en.tsv", (*WordPair._fields[:3], "tied"))]
    listed = [(dictionary.pair_edges(row["base"], row["construction"], row["collocate"]), row["tied"]) for row in rows]
    edges, labels = zip(*((edges[0], tied == "yes") for edges, tied in listed if edges), strict=True)
    weights = {}
    for name, counts in ((TIED, shipped_counts("en")), (TIED_WITHOUT_COUNTS, Counts.of([], {}))):
        scorer = PairScorer(dictionary, counts)
        table = [tie_features(edge, scorer) for edge in edges]
        uses = Counter(feature for row in table for feature in row)
        common = [{feature: value for feature, value in row.items() if uses[feature] >= MIN_TIE_USES} for row in table]
        weights[name] = fit_weights(common, labels, TIE_FREEDOM)
    return weights


def fit_scorer(seeded: SeedEdges) -> dict[str, Weights]:
    """A tenth of the corpus's pairs are taken out of the dictionary, and the scorer must tell which of them it had."""
    lexicon, counts = seeded.dictionary.lexicon(), shipped_counts(seeded.dictionary.language)

    def pair_of(edge: Edge) -> WordPair:
        return WordPair(lemma_of(edge.base), edge.construction, lemma_of(edge.collocate))

    pairs = (
        (WordPair(base, *each), seen.count) for base in counts.bases() for each, seen in counts.of_base(base).items()
    )
    pool = {pair: count**0.5 for pair, count in pairs if count and fold(" ".join(pair)) == 0}
    drawn = random.Random(0).choices(list(pool), list(pool.values()), k=SCORER_PAIRS)
    listed = set(map(pair_of, lexicon.edges))
    rest = Dictionary.of(with_edges(lexicon, [edge for edge in lexicon.edges if pair_of(edge) not in pool]))
    scorers = {WITH_COUNTS: PairScorer(rest, counts), WITHOUT_COUNTS: PairScorer(rest, Counts.of([], {}))}
    labels = [pair in listed for pair in drawn]
    return {name: fit_weights(list(map(scorer.features, drawn)), labels, 1) for name, scorer in scorers.items()}


if __name__ == "__main__":
    main()
