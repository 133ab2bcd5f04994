"""`annotate` and `mine` against the bare parser on Brown and Reuters, as whole processes with their start-up.

python benchmarks/text.py [--words 3000000] [--graph FOLDER]
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from _common import COMMAND, row, table

from colwordnet.sources.corpora import document_names, document_text

BARE_PARSER = """
import sys
from colwordnet.text.parsing import load_parser
for doc in load_parser("en").pipe(map(str.strip, open(sys.argv[1], encoding="utf-8")), batch_size=64):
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


def timed(*command):
    start = time.perf_counter()
    output = subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"})
    return time.perf_counter() - start, output


def check_agreement(annotations, folder):
    assert (folder / "1.cwn").read_bytes() == (folder / "2.cwn").read_bytes(), "the workers change the lexicon"
    annotated = Counter(each["base"] for each in map(json.loads, annotations.splitlines()))
    mined = Counter()
    with (folder / "2.csv").open(encoding="utf-8", newline="") as stream:
        for pair in csv.DictReader(stream):
            mined[pair["base"]] += int(pair["frequency"]) * bool(pair["label"])
    assert not mined - annotated, "mine counts collocations that annotate does not find"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=3_000_000, help="at most this many")
    parser.add_argument("--graph", help="for annotate; by default the release")
    options = parser.parse_args()
    graph = ["--graph", options.graph] if options.graph else []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        words = write_corpus(corpus := folder / "corpus.txt", options.words)
        subprocess.run([COMMAND, "annotate", *graph], input=b"Heavy rain.", capture_output=True, check=True)  # fetches
        seconds = {"the bare parser": timed(sys.executable, "-c", BARE_PARSER, corpus)[0]}
        seconds["annotate"], annotations = timed(COMMAND, "annotate", corpus, "--format", "jsonl", *graph)
        for workers in "12":
            outputs = "--out", folder / f"{workers}.cwn", "--pairs", folder / f"{workers}.csv"
            seconds[f"mine --workers {workers}"] = timed(COMMAND, "mine", corpus, *outputs, "--workers", workers)[0]
        check_agreement(annotations, folder)
    table(f"{words:,} words", "Words a second", "Against the bare parser")
    for label, taken in seconds.items():
        row(label, f"{words / taken:,.0f}", seconds["the bare parser"] / taken)
    print(f"\nTwo workers are {seconds['mine --workers 1'] / seconds['mine --workers 2']:.2f} times as fast as one.")


if __name__ == "__main__":
    main()
