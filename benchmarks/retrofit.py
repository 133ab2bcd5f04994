"""Retrofitting as sparse products against a plain per-word loop, and the memory of a whole run.

python benchmarks/retrofit.py [--words 3000000] [--lexicon FILE]
"""

import argparse
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from _common import COMMAND, RELEASE, best, cost

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.file import read_lexicon
from colwordnet.vectors.retrofit import retrofit, top_links
from colwordnet.vectors.table import VectorTable

DIMENSIONS, ITERATIONS = 300, 10


def plain_loop(matrix, links, iterations):
    """The same update rule, a word and a neighbour at a time."""
    neighbours = defaultdict(set)
    for base, collocate in links:
        neighbours[base].add(collocate)
        neighbours[collocate].add(base)
    lengths = {word: np.linalg.norm(matrix[word]) for word in neighbours}
    vectors = original = {word: matrix[word] / lengths[word] for word in neighbours}
    for _ in range(iterations):
        updated = {}
        for word, others in neighbours.items():
            total = len(others) * original[word]
            for other in others:
                total += vectors[other]
            updated[word] = total / (2 * len(others))
        vectors = updated
    return np.array([vectors[word] * lengths[word] for word in sorted(vectors)])


def speed(lexicon, words):
    table = VectorTable(words, np.random.default_rng(0).standard_normal((len(words), DIMENSIONS), np.float32))
    print("| Categories | Words moved | Plain loop | Sparse | Ratio |\n|---|---|---|---|---|")
    for name, categories in {"intense": ["intense"], "perform": ["perform"], "all": list(CATEGORIES)}.items():
        links = top_links(table, lexicon, categories, 3)
        slow, expected = best(partial(plain_loop, table.matrix, links, ITERATIONS), 3)
        fast, moved = best(partial(retrofit, table.matrix, links, ITERATIONS), 3)
        np.testing.assert_allclose(moved.vectors, expected, atol=1e-4)
        print(f"| {name} | {len(moved.rows):,} | {slow:.3f} s | {fast:.3f} s | {slow / fast:.1f} |")


def memory(lexicon_name, words, count):
    words = (words + [f"another_word_{number}" for number in range(count)])[:count]
    rows = [row.tobytes() for row in np.random.default_rng(0).standard_normal((1000, DIMENSIONS), np.float32)]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.bin")
        with source.open("wb") as stream:
            stream.write(b"%d %d\n" % (count, DIMENSIONS))
            stream.writelines(b"%b %b\n" % (word.encode(), rows[at % 1000]) for at, word in enumerate(words))
        out = Path(folder, "out.bin")
        _, seconds, gigabytes = cost(
            COMMAND, "retrofit", source, "--category", "all", "--lexicon", lexicon_name, "--out", out
        )
        assert out.stat().st_size == source.stat().st_size
    matrix, peak = count * DIMENSIONS * 4, gigabytes * 1e9
    print("\n| Vectors | Matrix | Peak memory | Ratio | CPU |\n|---|---|---|---|---|")
    print(f"| {count:,} | {matrix / 1e9:.2f} GB | {peak / 1e9:.2f} GB | {peak / matrix:.2f} | {seconds:.0f} s |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=3_000_000, help="in the memory test; 0 skips it")
    parser.add_argument("--lexicon", default="release")
    options = parser.parse_args()
    lexicon = read_lexicon(RELEASE)
    lemmas = sorted({sense.lemma.replace(" ", "_") for sense in lexicon.senses})
    speed(lexicon, lemmas)
    if options.words:
        memory(options.lexicon, lemmas, options.words)
