"""The other commands as whole processes, on a tiny and a large input, once their downloads are cached."""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

from _common import COMMAND, RELEASE, cost, row, table
from msgspec.structs import replace

from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import lemma_of
from colwordnet.sources.download import nltk_resource

LARGE = 20_000


def write_inputs(folder):
    """Half of the rows are pairs that the release has, and half pair its words anew."""
    plain = [edge for edge in read_lexicon(RELEASE).edges if edge.construction in ("adjective-noun", "verb-noun")]
    edges = random.Random(0).sample([edge for edge in plain if edge.category != "typical"], LARGE)
    edges = [replace(edge, base=edges[place - place % 2 * 2].base) for place, edge in enumerate(edges)]
    for name, some in (("tiny", edges[:3]), ("large", edges)):
        pairs = [(lemma_of(edge.base), lemma_of(edge.collocate), edge.category) for edge in some]
        (folder / f"{name}.csv").write_text("base,collocate,category\n" + "".join(",".join(p) + "\n" for p in pairs))
        rows = (json.dumps({"base": base, "collocate": collocate}) + "\n" for base, collocate, _ in pairs)
        (folder / f"{name}.jsonl").write_text("".join(rows))
    (folder / "tiny.txt").write_text("She kept her promise despite the heavy rain. " * 2)
    (folder / "google.txt").symlink_to(nltk_resource("models/word2vec_sample") / "pruned.word2vec.txt")


RUNS = {
    "check made a photo": "a phrase",
    "check have a storm": "the commonest verb",
    "translate heavy rain --from en --to fr": "a phrase",
    "export --word rain --out rain.ttl": "one word",
    "export --out all.csv": "the release",
    "export --out all.ttl.gz": "the release",
    "export --out all.jsonld": "the release",
    "export --out all.xml": "the release",
    "validate rain.ttl": "one word",
    "validate all.ttl.gz": "the release",
    "import tiny.csv --out list.cwn": "3 rows",
    "import large.csv --out list.cwn": f"{LARGE:,} rows",
    "classify tiny.jsonl": "3 rows",
    "classify large.jsonl": f"{LARGE:,} rows",
    "annotate tiny.txt": "2 sentences",
    "proofread tiny.txt": "2 sentences",
    "mine tiny.txt --out mine.cwn": "2 sentences",
    "retrofit google.txt --category intense --out fitted.txt": "44,000 vectors as text",
    "learn --bases drizzle,remorse,spoon --out few.cwn": "3 nouns",
}


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("starts", nargs="*", default=[""], help="run only the commands that start with these")
    starts = tuple(arguments.parse_args().starts)
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name))
        table("Command", "Input", "Seconds", "GB")
        quiet = {"cwd": name, "stderr": subprocess.DEVNULL}
        for line, size in (each for each in RUNS.items() if each[0].startswith(starts)):
            runs = [cost(COMMAND, *line.split(), **quiet) for _ in range(2)]  # the first may fill the cache
            row(f"`{line}`", size, runs[-1].wall, runs[-1].gigabytes)


if __name__ == "__main__":
    main()
