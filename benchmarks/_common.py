"""What the graph's benchmarks share: lexicons of any size, clocks and tables."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from colwordnet.files import release_file
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.merging import with_edges

RELEASE = release_file("en")
COMMAND = Path(sys.executable).with_name("colwordnet")


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float


def parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--lexicon", type=Path, default=RELEASE)
    parser.add_argument("--scale", type=int, nargs="+", default=[1], help="sizes, as multiples of the lexicon")
    return parser


def scaled(path, scale, folder):
    """A lexicon `scale` times as large. Each copy has its own words and synsets, so answers keep their size."""
    if scale == 1:
        return path
    lexicon = read_lexicon(path)
    concepts, words, senses, edges = (list(getattr(lexicon, name)) for name in ("concepts", "words", "senses", "edges"))
    for copy in range(1, scale):
        mark, first = f"x{copy}", 20_000_000 + copy * len(lexicon.concepts)  # past WordNet's last offset
        ids = {each.id: f"{number}{each.id[-2:]}" for number, each in enumerate(lexicon.concepts, first)}
        for number, each in enumerate(lexicon.concepts, first):
            own = {"name": mark + each.name, "ili": number, "wn31": each.wn31 and ids[each.id]}
            concepts.append(replace(each, id=ids[each.id], hypernyms=tuple(map(ids.get, each.hypernyms)), **own))
        for each in lexicon.words:
            words.append(replace(each, lemma=mark + each.lemma, forms=tuple((mark + t, f) for t, f in each.forms)))
        for each in lexicon.senses:
            senses.append(replace(each, id=mark + each.id, lemma=mark + each.lemma, concept=ids[each.concept]))
        for each in lexicon.edges:
            edges.append(
                replace(each, base=mark + each.base, collocate=mark + each.collocate, pattern=mark + each.pattern)
            )
    larger = with_edges(replace(lexicon, concepts=concepts, words=words, senses=senses), edges)
    return write_lexicon(larger, folder / f"{scale}.cwn").path


def best(work, repeats=5):
    """The least CPU time of several runs, and the result."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def cost(*command, **options):
    """What a whole process takes. A small parent starts it, since a child's peak memory begins at its parent's."""
    meter = (
        "import os, subprocess, sys, time; start = time.perf_counter();"
        "_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0);"
        "print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss); sys.exit(bool(status))"
    )
    wall, cpu, peak = map(float, subprocess.check_output([sys.executable, "-c", meter, *command], **options).split())
    return Cost(wall, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e9)


def table(*header):
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|", flush=True)


def row(*cells):
    print("| " + " | ".join(f"{c:,.2f}" if isinstance(c, float) else str(c) for c in cells) + " |", flush=True)
