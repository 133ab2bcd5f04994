"""Checks across nodes that SHACL Core cannot state. They skip whatever the shapes already report as missing."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path

import pyoxigraph as ox

from colwordnet.files import sha256_of
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, PARTS_OF_SPEECH
from colwordnet.lexicon.records import lemma_of, part_of_speech
from colwordnet.rdf.iris import CWN, PREFIXES, WN30
from colwordnet.rdf.shacl import Fault
from colwordnet.rdf.triples import Term, Triples, named, short

# CILI numbered the synsets of WordNet 3.0 in the order of their offsets, one part of speech after another.
ILI_NUMBERS = {"a": range(1, 18157), "r": range(18157, 21778), "v": range(21778, 35545), "n": range(35545, 117660)}
_SYNSET = re.compile(re.escape(WN30) + r"([0-9]{8}-[nvasr])")
_ILI = re.compile(r"/ili/i([0-9]{1,9})>")
_DCAT, _SPDX = "http://www.w3.org/ns/dcat#", "http://spdx.org/rdf/terms#"
Findings = Iterator[tuple[str, Term]]


def link_faults(data: Triples, ontology: Triples) -> Iterator[Fault]:
    matches = ((node, _SYNSET.fullmatch(node.value)) for node in data.instances("ontolex:LexicalConcept"))
    ids = {node: match[1] for node, match in matches if match}
    if not data["vartrans:source"]:
        yield Fault("link", "The dump holds no edge.", "")
    for message, node in chain(_edges(data, ids), _senses(data, ids), _synsets(data, ids), _terms(data, ontology)):
        yield Fault("link", message, short(node))


def checksum_faults(void: Triples, folder: Path) -> Iterator[Fault]:
    """Whether the dumps in the folder are those that the VoID description lists."""
    terms = (_DCAT + "downloadURL", _SPDX + "checksum", _SPDX + "checksumValue")
    urls, checksums, values = (void[ox.NamedNode(term)] for term in terms)
    if not urls:
        yield Fault("link", "The description lists no dump.", "")
    for node in urls:
        name = "".join(title.value for title in void.values(node, "dct:title") if isinstance(title, ox.Literal))
        stated = [str(value)[1:65] for checksum in checksums.get(node, ()) for value in values.get(checksum, ())]
        if not (path := folder / Path(name).name).is_file():
            yield Fault("link", "A dump that the description lists is missing.", name)
        elif [sha256_of(path)] != stated:
            yield Fault("link", "A dump does not have the checksum that the description gives.", name)


def _edges(data: Triples, ids: dict[Term, str]) -> Findings:
    asserted = {(base, collocate) for base, values in data["cwn:collocatesWith"].items() for collocate in values}
    bases, collocates = data.single("rdf:subject"), data.single("rdf:object")
    sources, targets, categories = (data.single(f"vartrans:{name}") for name in ("source", "target", "category"))
    constructions, kinds = data.single("cwn:construction"), {named(f"cwn:{n}"): c for n, c in CONSTRUCTIONS.items()}
    allowed = {named(f"cwn:{name}"): category.constructions for name, category in CATEGORIES.items()}
    reified, seen = set(), set()
    for edge, base in bases.items():
        if (collocate := collocates.get(edge)) is None:
            continue
        reified.add((base, collocate))
        if (base, collocate) not in asserted:
            yield "The triple that an edge describes is not asserted with cwn:collocatesWith.", edge
        category = categories.get(edge)
        if (key := (sources.get(edge, edge), category, targets.get(edge, edge))) in seen:
            yield "Two edges have the same senses and category.", edge
        seen.add(key)
        if category in allowed:  # a dump of release 0.1.0 has only each category's first construction, unstated
            kind = kinds.get(constructions[edge]) if edge in constructions else None
            kind = kind or CONSTRUCTIONS[allowed[category][0]]
            if kind.name not in allowed[category]:
                yield "The construction does not suit the category.", edge
            for role, concept, pos in (("base", base, kind.base), ("collocate", collocate, kind.collocate)):
                if concept in ids and part_of_speech(ids[concept]) != pos:
                    yield f"The {role}'s part of speech does not suit the category and the construction.", edge
    for base, _ in sorted(asserted - reified, key=str):
        yield "A cwn:collocatesWith triple has no edge that describes it.", base


def _senses(data: Triples, ids: dict[Term, str]) -> Findings:
    synsets, entries = data.single("ontolex:isLexicalizedSenseOf"), data.single("ontolex:isSenseOf")
    forms, words = data.single("ontolex:canonicalForm"), data.single("ontolex:writtenRep")
    parts, seen = data.single("lexinfo:partOfSpeech"), set()
    for sense, key in data.single("cwn:senseKey").items():
        if not isinstance(key, ox.Literal):
            continue
        if key in seen:
            yield "Two senses have the same sense key.", sense
        seen.add(key)
        entry, id = entries.get(sense), ids.get(synsets.get(sense))
        word = words.get(forms.get(entry))
        if isinstance(word, ox.Literal) and word.value.lower() != lemma_of(key.value):
            yield "The sense key is of another word than the sense's entry.", sense
        if id and f"%{'nvars'.index(id[-1]) + 1}:" not in key.value:
            yield "The sense key and the synset differ in part of speech.", sense
        if id and entry in parts and parts[entry] != named(f"lexinfo:{PARTS_OF_SPEECH[part_of_speech(id)]}"):
            yield "The entry and the synset differ in part of speech.", sense


def _synsets(data: Triples, ids: dict[Term, str]) -> Findings:
    numbered = []
    for synset, id in ids.items():
        pos, links = part_of_speech(id), set(map(str, data.values(synset, "wn:ili")))
        number = min((int(match[1]) for match in map(_ILI.search, links) if match), default=0)
        if links != {f"<{PREFIXES[prefix]}i{number}>" for prefix in ("cili", "ili")}:
            yield "A synset needs the same ILI id in both ILI namespaces.", synset
        elif number not in ILI_NUMBERS[pos]:
            yield "The ILI id belongs to another part of speech.", synset
        else:
            numbered.append((ILI_NUMBERS[pos].start, id, number, synset))
        matches = [short(match) for match in data.values(synset, "skos:exactMatch")]
        if [match for match in matches if match.startswith("pwn:")] != [f"pwn:wn30-{id}"]:
            yield "A synset needs one link to the lemon WordNet synset with its offset.", synset
        later = [part_of_speech(match) for match in matches if match.startswith("wn31:")]
        if later not in ([], [pos]):
            yield "A synset has at most one WordNet 3.1 link, of its own part of speech.", synset
    for (*_, before, _), (*_, number, synset) in pairwise(sorted(numbered, key=lambda row: row[:2])):
        if number <= before:
            yield (
                "ILI ids must rise with the offsets: this synset's id, or that of the one before it, is wrong.",
                synset,
            )


def _terms(data: Triples, ontology: Triples) -> Findings:
    used = {*data.by_predicate, *data.inverse("rdf:type"), *data.inverse("vartrans:category")}
    defined = {*ontology["rdf:type"], *(named(f"cwn:{name}") for name in (*CATEGORIES, *CONSTRUCTIONS))}
    for term in sorted(used - defined, key=str):
        if str(term).startswith(f"<{CWN}"):
            yield "The term is not in the ColWordNet ontology.", term
