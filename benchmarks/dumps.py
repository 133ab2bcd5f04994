"""A lexicon to N-Triples beside Morph-KGC, maplib and pyoxigraph, and to Turtle beside rdflib, in CPU seconds.

The peers start ahead: Morph-KGC and maplib from CSV tables of finished IRIs, pyoxigraph and rdflib from finished terms.
Morph-KGC pins an old pyoxigraph, so the first run installs it and maplib in an environment in the user's cache.
"""

import csv
import json
import subprocess
import tempfile
import time
import venv
from collections import defaultdict
from functools import partial
from itertools import groupby
from pathlib import Path

import pyoxigraph as ox
import rdflib
from _common import best, parser, row, scaled, table

from colwordnet.files import cache_folder, uncollected
from colwordnet.lexicon.file import read_stored
from colwordnet.rdf.dumps import document
from colwordnet.rdf.iris import namespaces
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle

PEERS = {"morph": "Morph-KGC", "maplib": "maplib"}


def write(lexicon, syntax, path):
    """From a lexicon's file, or from one that is in memory."""
    with uncollected(), path.open("wb") as stream:
        stream.writelines(document(GraphPlan(read_stored(lexicon) if isinstance(lexicon, Path) else lexicon), syntax))


def kind(term):
    return "iri" if isinstance(term, ox.NamedNode) else term.language or term.datatype.value.rpartition("#")[2]


def digest(path):
    """The number of triples, and a hash that ignores their order and the spelling of decimals."""
    count = total = 0
    for s, p, o, _ in ox.parse(path=path):
        count, total = count + 1, total + hash((s, p, float(o.value) if kind(o) == "decimal" else o))
    return count, total


def edge_rows(facts):
    """One wide row, and a narrow one for each fact that only some edges have."""
    optional = [fact for fact in facts if fact[0].endswith(("#attestedIn", "#corpusCount"))]
    return [[fact for fact in facts if fact not in optional], *([fact] for fact in optional)]


def write_tables(dump, folder):
    """The graph as a user of the peers would hold it: a wide table of edges, and a narrow one for each other fact."""
    rows = defaultdict(list)
    for subject, quads in groupby(ox.parse(path=dump), lambda quad: quad.subject):
        facts = [(quad.predicate.value, kind(quad.object), quad.object.value) for quad in quads]
        for group in edge_rows(facts) if "/edge/" in subject.value else [[fact] for fact in facts]:
            shape = tuple((p, k, value if p.endswith(("#type", "#predicate")) else "") for p, k, value in group)
            rows[shape].append(
                [subject.value, *(fact[2] for fact, column in zip(group, shape, strict=True) if not column[2])]
            )
    for number, (shape, values) in enumerate(rows.items()):
        with (folder / f"t{number}.csv").open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(
                [["s", *(f"c{n}" for n, column in enumerate(shape) if not column[2])], *values]
            )
    (folder / "shapes.json").write_text(json.dumps({f"t{number}": shape for number, shape in enumerate(rows)}))


def with_rdflib(dump, path):
    def node(term):
        if kind(term) == "iri":
            return rdflib.URIRef(term.value)
        plain = term.language or kind(term) == "string"
        return rdflib.Literal(term.value, term.language, None if plain else term.datatype.value)

    triples = [tuple(map(node, quad.triple)) for quad in ox.parse(path=dump)]
    start, graph = time.process_time(), rdflib.Graph()
    for prefix, namespace in namespaces().items():
        graph.bind(prefix, namespace)
    graph.addN((*triple, graph) for triple in triples)
    graph.serialize(path, "turtle")
    return time.process_time() - start


def with_pyoxigraph(dump, path):
    triples = [quad.triple for quad in ox.parse(path=dump)]
    return best(lambda: ox.serialize(triples, path, ox.RdfFormat.N_TRIPLES))[0]


def peers_python():
    home = cache_folder() / "benchmark-peers"
    if not (home / "ready").exists():
        venv.create(home, with_pip=True)
        subprocess.run([home / "bin/pip", "install", "-q", "morph-kgc==2.10.*", "maplib==0.20.*"], check=True)
        (home / "ready").touch()
    return home / "bin/python"


def measure(lexicon, scale, python, with_peers, turtle_peer, folder):
    ours = {}
    for syntax in (Syntax(), Turtle()):
        path = folder / f"ours.{syntax.suffix}"
        ours[syntax.suffix], _ = best(partial(write, lexicon, syntax, path))
    expected = digest(folder / "ours.nt")
    assert digest(folder / "ours.ttl") == expected
    size = f"{scale}: {expected[0]:,} triples"
    if not with_peers:
        row(size, "N-Triples", ours["nt"], "", "", "")
        row(size, "Turtle", ours["ttl"], "", "", "")
        return
    write_tables(folder / "ours.nt", folder)
    for peer, title in PEERS.items():
        output = subprocess.check_output([python, Path(__file__).with_name("_peers.py"), peer, folder], cwd=folder)
        assert digest(folder / f"{peer}.nt") == expected, f"{title} wrote other triples"
        seconds = float(output.split()[-1])
        row(size, "N-Triples", ours["nt"], title, seconds, seconds / ours["nt"])
    seconds = with_pyoxigraph(folder / "ours.nt", folder / "serialized.nt")
    assert digest(folder / "serialized.nt") == expected, "pyoxigraph wrote other triples"
    row(size, "N-Triples", ours["nt"], "pyoxigraph.serialize", seconds, seconds / ours["nt"])
    from_memory, _ = best(partial(write, read_stored(lexicon), Syntax(), folder / "ours.nt"))
    row(size, "N-Triples, from memory", from_memory, "pyoxigraph.serialize", seconds, seconds / from_memory)
    if not turtle_peer:
        return
    seconds = with_rdflib(folder / "ours.nt", folder / "rdflib.ttl")
    assert digest(folder / "rdflib.ttl") == expected, "rdflib wrote other triples"
    row(size, "Turtle", ours["ttl"], "rdflib", seconds, seconds / ours["ttl"])


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--peers-python", help="a Python that has morph-kgc and maplib")
    arguments.add_argument("--peers-up-to", type=int, default=1, help="the peers hold the whole graph in memory")
    arguments.add_argument("--rdflib", action="store_true", help="also time rdflib's Turtle, which takes minutes")
    options = arguments.parse_args()
    python = options.peers_python or peers_python()
    table("Size", "Lexicon to", "CPU s", "Peer", "Its CPU s", "Times faster")
    for scale in options.scale:
        with tempfile.TemporaryDirectory() as name:
            lexicon = scaled(options.lexicon, scale, Path(name))
            measure(lexicon, scale, python, scale <= options.peers_up_to, options.rdflib, Path(name))


if __name__ == "__main__":
    main()
