"""`build` beside Oxigraph's bare bulk_load, `lookup` beside its template and, if asked, templates beside rdflib."""

import gzip
import os
import shutil
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import pyoxigraph as ox
from _common import COMMAND, best, cost, parser, row, scaled, table

import colwordnet
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import lemma_of
from colwordnet.store.templates import template, template_names

BARE_LOAD = (  # with the settings and the last steps that `build` has
    "import pyoxigraph as ox, sys; s = ox.Store(sys.argv[1]);"
    "s.bulk_load(path=sys.argv[2], lenient=True); s.flush(); s.optimize()"
)
ANCHORED = [name for name in template_names() if {"word", "first", "base"} & template(name).parameters.keys()]


def builds(lexicon, scales, folder):
    table("Size", "build, s", "CPU s", "GB", "bulk_load, s", "CPU s", "build / bulk_load", "build / first size")
    graphs, first = {}, None
    for scale in scales:
        out, bare, dump = folder / f"graph-{scale}", folder / "bare", folder / "dump.nt"
        ours = cost(COMMAND, "build", scaled(lexicon, scale, folder), "--out", out)
        with gzip.open(out / "colwordnet.nt.gz") as packed, dump.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
        limit, first = cost(sys.executable, "-c", BARE_LOAD, bare, dump), first or ours
        graphs[scale] = colwordnet.open(out)
        assert len(ox.Store.read_only(str(bare))) == len(graphs[scale].current.store)
        shutil.rmtree(bare)
        dump.unlink()
        row(scale, *ours, limit.wall, limit.cpu, ours.wall / limit.wall, ours.wall / first.wall)
    return graphs


def answer(engine, text):
    return [tuple(each) for each in engine.query(text)]


def comparable(rows):
    def plain(term):
        text = term.value if isinstance(term, ox.NamedNode | ox.Literal) else str(term)
        return float(text) if "#decimal" in str(getattr(term, "datatype", "")) else text

    return {tuple(map(plain, each)) for each in rows}


def templates(graphs):
    smallest, *larger = graphs.values()
    other = smallest.to_rdflib()
    growth = [f"Size {scale} / first size" for scale in list(graphs)[1:]]
    table("Template", "Rows", "Oxigraph, ms", "rdflib, ms", "Times faster", *growth)
    for name in ANCHORED:
        text = template(name).text
        seconds, rows = best(partial(answer, smallest.current.store, text), 20)
        theirs, same = best(partial(answer, other, text), 2)
        grown = [best(partial(answer, graph.current.store, text), 20) for graph in larger]
        assert all(comparable(each) == comparable(rows) for each in (same, *(found for _, found in grown))), name
        row(name, len(rows), seconds * 1000, theirs * 1000, theirs / seconds, *(each / seconds for each, _ in grown))


def lookups(graphs, lexicon):
    edges = read_lexicon(lexicon).edges
    nouns, others = (Counter(lemma_of(getattr(edge, end)) for edge in edges) for end in ("base", "collocate"))
    words = [(word, counts is others) for counts in (nouns, others) for word, _ in counts.most_common(3)]
    table("Size", "Word", "Rows", "lookup, ms", "Its template, ms", "Times faster")
    for scale, graph in graphs.items():
        for word, reverse in [("rain", False), *words]:
            text = template("bases" if reverse else "collocates").bind({"word": word})
            graph.lookup("wind")  # opens the dictionary, which keeps no answers
            seconds, found = best(partial(graph.lookup, word, reverse=reverse), 1)
            bare, rows = best(partial(answer, graph.current.store, text))
            listed = [edge.edge for edge in found if (edge.collocate if reverse else edge.base) == word]
            assert listed == [each[8].value for each in rows]
            row(scale, word + ", in reverse" * reverse, len(found), seconds * 1000, bare * 1000, bare / seconds)


def processes(graphs, folder):
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}

    def milliseconds(*command):
        return min(cost(*command, env=compiled).wall for _ in range(4)) * 1000

    nltk = milliseconds(sys.executable, "-c", "import nltk")
    table("Size", "`colwordnet lookup rain`, ms", "`import nltk`, ms", "Ratio")
    for scale, graph in graphs.items():
        ours = milliseconds(COMMAND, "lookup", "rain", "--graph", graph.folder)
        row(scale, ours, nltk, ours / nltk)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--rdflib", action="store_true", help="load the graph into rdflib too, which takes minutes")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as name:
        graphs = builds(options.lexicon, options.scale, Path(name))
        lookups(graphs, options.lexicon)
        processes(graphs, Path(name))
        if options.rdflib:
            templates(graphs)


if __name__ == "__main__":
    main()
