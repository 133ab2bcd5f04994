"""What mining writes: a lexicon with its evidence, and a table of all the pairs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.files import atomic
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import Activity, Edge, EdgeKey, Evidence, Lexicon
from colwordnet.progress import log
from colwordnet.senses.chooser import load_chooser
from colwordnet.senses.patterns import Patterns
from colwordnet.senses.seeds import Triple, shipped_seeds
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.tabular import csv_lines
from colwordnet.text.candidates import Words
from colwordnet.text.counts import PairScores
from colwordnet.text.known_pairs import worded

COLUMNS = (*Words._fields, "frequency", "log_dice", "pmi", "log_likelihood", "label", "confidence", "example")


def mined_lexicon(scores: Sequence[PairScores], activity: Activity) -> Lexicon:
    """An edge for each collocation that has a category and senses. Of two wordings of an edge, the first stays."""
    found = [(pair, pair.use) for pair in scores if pair.use and pair.use.label in CATEGORIES]
    if not found:
        return Lexicon([], [], [], [])
    triples = [Triple(pair.words.base, use.label, use.collocate) for pair, use in found]
    patterns, edges, evidence, unlinked = Patterns(shipped_seeds()), dict[EdgeKey, Edge](), [], 0
    for (pair, use), triple, choice in zip(found, triples, load_chooser().choose(triples), strict=True):
        if not choice or not choice.collocate_sense:
            unlinked += 1
        elif (key := (choice.base_sense, use.label, choice.collocate_sense)) not in edges:
            pattern = _as_seen(patterns.pattern(triple, choice.base_sense), triple, pair.words)
            edges[key] = Edge(*key, pair.confidence or 0.0, pattern, activity.name)
            measures = pair.log_dice, pair.pmi, pair.log_likelihood
            evidence.append(Evidence(key, activity.name, pair.frequency, *measures, tuple(use.examples)))
    if unlinked:
        log.info("Leaving out %s collocation(s) for which WordNet has no fitting sense", f"{unlinked:,}")
    return load_wordnet().lexicon(list(edges.values()), [activity], evidence)


def _as_seen(pattern: str, triple: Triple, seen: Words) -> str:
    """The pattern with the corpus's preposition."""
    usual = worded(*triple, pattern)
    both_objects = usual.syntax == seen.syntax == "object"
    return seen.lead + pattern.removeprefix(usual.lead) if both_objects and pattern.startswith(usual.lead) else pattern


def write_pairs(scores: Iterable[PairScores], path: Path) -> None:
    rows = (
        (*pair.words, *pair[1:5], *((pair.use.label, pair.confidence, pair.use.examples[0]) if pair.use else [""] * 3))
        for pair in scores
    )
    with atomic(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(csv_lines(COLUMNS, rows))


def check_pairs_writable(path: Path) -> None:
    if path.exists():
        header = "".join(csv_lines(COLUMNS, [])).encode()
        with path.open("rb") as stream:
            if stream.read(len(header)) != header:
                raise ColWordNetError(f"{path} exists and `mine` did not write it, so it is left alone.")
