"""`annotate`, `proofread` and `mine` against the bare parser on Brown and Reuters, as whole processes.

python benchmarks/text.py [--words 3000000] [--graph FOLDER]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from _common import COMMAND, cost, row, table

from colwordnet.sources.news import document_names, document_text

ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
PARSERS = {
    "spaCy as it comes": 'spacy.load(spacy_model("en_core_web_sm"), exclude=["ner", "senter"])',
    "spaCy with our settings": 'load_parser("en")',
}
PARSE = """
import sys, spacy
from colwordnet.text.parsing import load_parser, spacy_model
for doc in {}.pipe(map(str.strip, open(sys.argv[1], encoding="utf-8")), batch_size=64):
    pass
"""


def write_corpus(path, limit):
    words = 0
    with path.open("w", encoding="utf-8") as stream:
        for name in document_names("brown") + document_names("reuters"):
            if words < limit:
                text = document_text(name)
                stream.write(text + "\n\n")
                words += len(text.split())
    return words


def one_sentence(folder, graph):
    (text := folder / "sentence.txt").write_text("She kept her promise, despite the heavy rain.")
    commands = {'spacy.blank("en")': (sys.executable, "-c", 'import spacy; spacy.blank("en")')}
    commands["annotate"] = (COMMAND, "annotate", text, *graph)
    commands["proofread"] = (COMMAND, "proofread", text, "--format", "jsonl", *graph)
    costs = {label: min(cost(*command, env=ONE_THREAD) for _ in range(4)) for label, command in commands.items()}
    table("One sentence, whole process", "Seconds", "Against spaCy", "GB")
    for label, spent in costs.items():
        row(label, spent.wall, spent.wall / costs['spacy.blank("en")'].wall, spent.gigabytes)


def first_use(folder):
    """What `annotate` and `proofread` fetch into an empty cache, unless spaCy's model is installed."""
    empty = ONE_THREAD | {"COLWORDNET_CACHE": str(cache := folder / "cache")}
    for command in ("annotate", "proofread"):
        cost(COMMAND, command, folder / "sentence.txt", "--format", "jsonl", env=empty)
    table("Fetched on first use", "MB, unpacked")
    for source in cache.glob("sources/*"):
        row(source.name, sum(path.stat().st_size for path in source.rglob("*")) / 1e6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=3_000_000, help="at most this many")
    parser.add_argument("--graph", help="for annotate; by default the release")
    options = parser.parse_args()
    graph = ["--graph", options.graph] if options.graph else []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        words = write_corpus(corpus := folder / "corpus.txt", options.words)
        one_sentence(folder, graph)
        first_use(folder)
        commands = {label: (sys.executable, "-c", PARSE.format(parser), corpus) for label, parser in PARSERS.items()}
        commands["annotate"] = (COMMAND, "annotate", corpus, "--format", "jsonl", *graph)
        commands["proofread"] = (COMMAND, "proofread", corpus, "--format", "jsonl", *graph)
        for workers in "12":
            outputs = "--out", folder / f"{workers}.cwn", "--pairs", folder / f"{workers}.csv"
            commands[f"mine --workers {workers}"] = (COMMAND, "mine", corpus, *outputs, "--workers", workers)
        costs = {label: cost(*command, env=ONE_THREAD) for label, command in commands.items()}
        assert (folder / "1.cwn").read_bytes() == (folder / "2.cwn").read_bytes(), "the workers change the lexicon"
    table(f"{words:,} words", "Words a second", *(f"Against {label}" for label in PARSERS), "GB")
    for label, spent in costs.items():
        row(label, f"{words / spent.wall:,.0f}", *(costs[each].wall / spent.wall for each in PARSERS), spent.gigabytes)


if __name__ == "__main__":
    main()
