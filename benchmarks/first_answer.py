"""The first `lookup` on an empty cache, and the next after a correction, beside NLTK's first WordNet answer."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from _common import COMMAND, cost, row, table

from colwordnet.sources.download import nltk_resource

NLTK = "from nltk.corpus import wordnet; print(wordnet.synsets('rain'))"
WORDS = {"en": "rain", "es": "lluvia", "fr": "pluie"}
REPEATS = 3


def nltk_data(folder):
    """NLTK's reader also wants the folder of the Open Multilingual Wordnet, which may be empty."""
    shutil.copytree(nltk_resource("corpora/wordnet"), folder / "corpora/wordnet")
    (folder / "corpora/omw-1.4").mkdir()
    return folder


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cache, corrections = folder / "cache", folder / "corrections.csv"
        plain = os.environ | {"COLWORDNET_CACHE": str(cache), "NLTK_DATA": str(nltk_data(folder / "nltk"))}
        peer = min(cost(sys.executable, "-c", NLTK, env=plain) for _ in range(REPEATS))
        table("Work", "Seconds", "GB", "Cache, MB", "NLTK, seconds", "Ratio")

        def report(work, runs):
            size = sum(path.stat().st_size for path in cache.rglob("*")) / 1e6
            row(work, min(runs).wall, min(runs).gigabytes, size, peer.wall, min(runs).wall / peer.wall)

        def first(language):
            shutil.rmtree(cache, ignore_errors=True)
            return cost(COMMAND, "lookup", WORDS[language], "--language", language, env=plain)

        def corrected(number):
            corrections.write_text(f"base,collocate,category,verdict\nrain,hard,intense,reject\n# {number}\n")
            environment = plain | {"COLWORDNET_CORRECTIONS": str(corrections)}
            return cost(COMMAND, "lookup", "rain", env=environment, stderr=subprocess.DEVNULL)

        for language in reversed(WORDS):
            report(f"First lookup, {language}", [first(language) for _ in range(REPEATS)])
        report("A later lookup", [cost(COMMAND, "lookup", "storm", env=plain) for _ in range(REPEATS)])
        report("After a new correction", [corrected(number) for number in range(REPEATS)])


if __name__ == "__main__":
    main()
