"""What the tests of the graph share: other readers of its dumps, and lexicons with more in them than the fixture."""

import gzip
import shutil
import subprocess
import sys

import pyoxigraph as ox
import pytest
import rdflib
from msgspec.structs import replace

from colwordnet.languages import load_language
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import (
    Activity,
    Concept,
    Edge,
    Evidence,
    Lexicon,
    PrepositionPattern,
    Sense,
    Source,
    added_sense_id,
)

COMMAND = [sys.executable, "-c", "from colwordnet.cli import main; main()"]
SENTENCES = tuple(f'Day {n}: "heavy rain" fell.' for n in range(11, 0, -1))
SYNTAXES = {"nt": ("ntriples", ox.RdfFormat.N_TRIPLES), "ttl": ("turtle", ox.RdfFormat.TURTLE)}
# What other publishers say of rain, in their own IRI patterns. The BabelNet and Wikidata ids are made up.
PUBLISHERS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix wn: <https://globalwordnet.github.io/schemas/wn#> .
<http://babelnet.org/rdf/s00000001n> skos:exactMatch <http://lemon-model.net/lexica/pwn/wn30-11501381-n> .
<http://babelnet.org/rdf/s00000002n> skos:exactMatch <http://lemon-model.net/lexica/pwn/wn30-00001740-n> .
<https://en-word.net/id/oewn-{wn31}> wn:ili <http://ili.globalwordnet.org/ili/i{ili}> .
<https://en-word.net/id/oewn-00001740-n> wn:ili <http://ili.globalwordnet.org/ili/i35545> .
<http://www.wikidata.org/entity/Q1> wdt:P5063 "i{ili}" .
<http://www.wikidata.org/entity/Q2> wdt:P8814 "{wind31}" .
"""


def synset(lexicon, name):
    return next(each for each in lexicon.concepts if each.name == name)


def publishers(lexicon):
    rain = synset(lexicon, "rain.n.01")
    return PUBLISHERS.format(wn31=rain.wn31, ili=rain.ili, wind31=synset(lexicon, "wind.n.01").wn31)


def with_evidence(lexicon, sentences=SENTENCES):
    """The lexicon with two corpora's evidence for "heavy rain"."""
    key = next(edge.key for edge in lexicon.edges if edge.pattern == "heavy rain")
    runs = [
        Activity("mine-a", "mined", "Mined", sources=(Source("Weather & news"), Source("A parser"))),
        Activity("mine-b", "mined", "Mined with no source"),
    ]
    evidence = [Evidence(key, "mine-b", 1, 3, -0.5, 0, ()), Evidence(key, "mine-a", 12, 9.5, 0.00001, 80.25, sentences)]
    return replace(lexicon, activities=lexicon.activities + runs, evidence=evidence)


# Each is a noun, its gender, its verb or adjective, and the English pattern whose category and concepts it has.
FOREIGN = {
    "es": [
        ("lluvia", "feminine", "intenso", "heavy rain"),
        ("lluvia", "feminine", "ligero", "light rain"),
        ("decisión", "feminine", "tomar", "make a decision"),
        ("viento", "masculine", "fuerte", "strong wind"),
    ],
    "fr": [
        ("pluie", "feminine", "fort", "heavy rain"),
        ("décision", "feminine", "prendre", "make a decision"),
        ("cœur", "masculine", "grand", "deep love"),
    ],
}


def foreign(english, code):
    """A small lexicon in another language, with a signpost, a preposition, an attestation and a concept of its own."""
    language, concept_of = load_language(code), {sense.id: sense.concept for sense in english.senses}
    senses, words, edges = {}, {}, []
    for noun, gender, other, pattern in FOREIGN[code]:
        model = next(edge for edge in english.edges if edge.pattern == pattern)
        concepts = concept_of[model.base], f"{code}--grand-a" if other == "grand" else concept_of[model.collocate]
        base, collocate = (Sense(added_sense_id(w, c), w, c, 1) for w, c in zip((noun, other), concepts, strict=True))
        senses |= {base.id: base, collocate.id: collocate}
        words |= {noun: language.word(noun, "n", gender), other: language.word(other, collocate.pos)}
        text = language.pattern(words[noun], words[other], model.construction, model.wording)
        key = base.id, model.category, collocate.id
        edges.append(Edge(*key, model.construction, 0.9, 0.8, model.wording, text, f"seeds-{code}", ("A corpus",), 3))
    first = next(iter(senses.values()))
    senses[first.id] = replace(
        first, signpost="agua", prepositions=(PrepositionPattern("de", "after", f"{first.lemma} de"),)
    )
    concepts = [*english.concepts, Concept(f"{code}--grand-a", "", 0, None, ("grand",), ())]
    facts = [Activity(f"seeds-{code}", "seed", "Seeds")], concepts, list(words.values()), list(senses.values())
    return with_edges(Lexicon(code, *facts, [Source("A corpus")]), edges)


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def by_oxigraph(data, suffix):
    return [quad.triple for quad in ox.parse(data, SYNTAXES[suffix][1])]


def by_rdflib(data, suffix):
    def term(node):
        if isinstance(node, rdflib.URIRef):
            return ox.NamedNode(str(node))
        return ox.Literal(str(node), language=node.language, datatype=node.datatype and ox.NamedNode(node.datatype))

    parsed = rdflib.Graph().parse(data=data, format=SYNTAXES[suffix][0])
    return [ox.Triple(*map(term, triple)) for triple in parsed]


def by_serdi(data, suffix):
    if not shutil.which("serdi"):
        pytest.skip("serdi is not installed")
    done = subprocess.run(["serdi", "-i", SYNTAXES[suffix][0], "-"], input=data, capture_output=True, check=True)
    assert not done.stderr
    return by_oxigraph(done.stdout, "nt")


def plain(text, datatype):
    """A value such that two engines' spellings of one number are equal."""
    numeric = str(datatype).rstrip(">").endswith(("#decimal", "#integer", "#double"))
    return round(float(text), 6) if numeric else str(text)


def oxigraph_answer(results):
    """The rows in order or, for triples, sorted."""
    rows = [tuple(each and plain(each.value, getattr(each, "datatype", "")) for each in row) for row in results]
    return sorted(set(rows), key=str) if isinstance(results, ox.QueryTriples) else rows


def rdflib_answer(results):
    rows = [tuple(None if each is None else plain(each, getattr(each, "datatype", "")) for each in r) for r in results]
    return sorted(rows, key=str) if results.type == "CONSTRUCT" else rows
