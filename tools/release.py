"""The steps behind the shipped models and the judged samples. docs/method.md gives their order."""

import csv
import gzip
import json
import random
import sys
from collections import defaultdict
from pathlib import Path

import click

from colwordnet.api.lexicons import load_lexicons
from colwordnet.learn.calibration import CALIBRATION, fit_weights
from colwordnet.learn.engine import propose
from colwordnet.learn.ranker import Ranker
from colwordnet.learn.reliability import read_verdicts, stratum
from colwordnet.learn.task import Task
from colwordnet.lexicon.records import lemma_of
from colwordnet.senses.chooser import CHOOSER, Chooser
from colwordnet.senses.patterns import Patterns
from colwordnet.senses.seeds import shipped_seeds
from colwordnet.sources.wordnet import load_wordnet

JUDGED = Path(__file__).parent.parent / "evaluation" / "calibration-sample.tsv"
COLUMNS = "base base_sense category collocate collocate_sense pattern base_gloss collocate_gloss verdict"


@click.group()
def main() -> None:
    pass


@main.command()
def fit() -> None:
    """Fit the ranker and the sense chooser on the shipped seeds."""
    seeds = shipped_seeds()
    Ranker(seeds, Patterns(seeds)).model.save()
    CHOOSER.write_bytes(gzip.compress(json.dumps(Chooser(seeds).trees).encode(), mtime=0))


@main.command()
def calibrate() -> None:
    """Fit the confidences on the judged calibration sample."""
    seeds, verdicts = shipped_seeds(), read_verdicts(JUDGED)
    proposals = propose(Task(seeds, (), frozenset(base for base, _, _ in verdicts)), Patterns(seeds))
    CALIBRATION.write_text(json.dumps(fit_weights(proposals, verdicts), indent=1) + "\n")


@main.command()
@click.argument("lexicon")
@click.option("--per-stratum", default=120, help="Edges for each origin and band of confidence.")
@click.option("--seed", default=0)
def sample(lexicon: str, per_stratum: int, seed: int) -> None:
    """Print a shuffled table to judge, with glosses and without scores or origins, sparing the calibration sample."""
    chance, wordnet = random.Random(seed), load_wordnet()
    used = read_verdicts(JUDGED) if JUDGED.exists() else {}
    strata = defaultdict(list)
    for edge in load_lexicons(lexicon).edges:
        if edge.key not in used:
            strata[stratum(edge)].append(edge)
    edges = [edge for each in strata.values() for edge in chance.sample(each, min(per_stratum, len(each)))]
    chance.shuffle(edges)
    table = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    table.writerow(COLUMNS.split())
    for edge in edges:
        glosses = [wordnet.concept(key).definition for key in (edge.base, edge.collocate)]
        words = lemma_of(edge.base), edge.base, edge.category, lemma_of(edge.collocate), edge.collocate
        table.writerow([*words, edge.pattern, *glosses, ""])


if __name__ == "__main__":
    main()
