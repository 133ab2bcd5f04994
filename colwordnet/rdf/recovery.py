"""The mapping in reverse: the lexicon that a store was built from, so that it can be filtered and mapped again."""

from collections import defaultdict
from functools import cache
from typing import Any

import pyoxigraph as ox

from colwordnet.lexicon.records import Activity, Edge, Evidence, Lexicon, Sense, Source, Synset, with_edges
from colwordnet.rdf.iris import CWN, PREFIXES, WN30
from colwordnet.rdf.mapping import Extras
from colwordnet.rdf.triples import named, uncollected


class _Facts:
    """The store's values as plain strings, read a predicate at a time."""

    def __init__(self, store: ox.Store) -> None:
        self._store = store
        self.one, self.all = cache(self._one), cache(self._all)

    def _quads(self, predicate: str) -> Any:
        return self._store.quads_for_pattern(None, named(predicate), None)

    def _one(self, predicate: str) -> dict[str, str]:
        return {quad.subject.value: quad.object.value for quad in self._quads(predicate)}

    def _all(self, predicate: str) -> dict[str, list[str]]:
        values = defaultdict(list)
        for value, subject in sorted((quad.object.value, quad.subject.value) for quad in self._quads(predicate)):
            values[subject].append(value)
        return values

    def linked(self, subject: str, predicate: str, prefix: str) -> list[str]:
        """The local names of the objects in one namespace."""
        namespace = PREFIXES[prefix]
        return [iri.removeprefix(namespace) for iri in self.all(predicate)[subject] if iri.startswith(namespace)]


def recover(store: ox.Store) -> tuple[Lexicon, Extras]:
    with uncollected():
        facts = _Facts(store)
        edges = _edges(facts)
        evidence = [
            _evidence(facts, edges[iri], node) for iri, nodes in facts.all("cwn:evidence").items() for node in nodes
        ]
        synsets = [_synset(facts, iri) for iri in facts.one("cwn:synsetName")]
        senses = [_sense(facts, iri) for iri in facts.one("cwn:senseKey")]
        activities = [_activity(facts, iri) for iri in facts.one("cwn:origin")]
    definitions = {
        iri.removeprefix(WN30): (text, tuple(facts.all("skos:example")[iri]))
        for iri, text in facts.one("skos:definition").items()
        if iri.startswith(WN30)
    }
    babelnet = {
        synset.id: ["bn:" + name[1:] for name in facts.linked(WN30 + synset.id, "skos:exactMatch", "bn")]
        for synset in synsets
    }
    return with_edges(Lexicon(activities, synsets, senses, [], evidence), edges.values()), Extras(definitions, babelnet)


def _edges(facts: _Facts) -> dict[str, Edge]:
    keys, targets, categories = map(facts.one, ("cwn:senseKey", "vartrans:target", "vartrans:category"))
    scores, patterns, activities = map(facts.one, ("wn:confidenceScore", "cwn:pattern", "prov:wasGeneratedBy"))
    return {
        iri: Edge(
            keys[source],
            categories[iri].removeprefix(CWN),
            keys[targets[iri]],
            float(scores[iri]),
            patterns[iri],
            _local(activities[iri]),
        )
        for iri, source in facts.one("vartrans:source").items()
    }


def _evidence(facts: _Facts, edge: Edge, iri: str) -> Evidence:
    values = facts.one("rdf:value")
    attestations = sorted(facts.all("frac:attestation")[iri], key=lambda name: (len(name), name))  # --2 before --10
    log_dice, pmi, likelihood = (float(facts.one(f"cwn:{name}")[iri]) for name in ("logDice", "pmi", "logLikelihood"))
    activity, frequency = _local(facts.one("prov:wasGeneratedBy")[iri]), int(values[facts.one("frac:frequency")[iri]])
    return Evidence(
        edge.key, activity, frequency, log_dice, pmi, likelihood, tuple(map(values.__getitem__, attestations))
    )


def _synset(facts: _Facts, iri: str) -> Synset:
    return Synset(
        iri.removeprefix(WN30),
        facts.one("cwn:synsetName")[iri],
        int(facts.linked(iri, "wn:ili", "cili")[0][1:]),
        next(iter(facts.linked(iri, "skos:exactMatch", "wn31")), None),
        tuple(facts.one("rdfs:label")[iri].split(", ")),
        tuple(facts.linked(iri, "skos:broader", "wn30")),
    )


def _sense(facts: _Facts, iri: str) -> Sense:
    entry, written = facts.one("ontolex:isSenseOf")[iri], facts.one("ontolex:writtenRep")
    return Sense(
        facts.one("cwn:senseKey")[iri],
        written[facts.one("ontolex:canonicalForm")[entry]],
        facts.one("ontolex:isLexicalizedSenseOf")[iri].removeprefix(WN30),
        int(facts.one("cwn:senseNumber")[iri]),
        tuple(sorted(written[form] for form in facts.all("ontolex:otherForm")[entry])),
    )


def _activity(facts: _Facts, iri: str) -> Activity:
    labels, licences, digests = map(facts.one, ("rdfs:label", "dct:rights", "cwn:sha256"))
    made_by = facts.one("prov:wasGeneratedBy")
    corpus = next((source for node, source in facts.one("frac:observedIn").items() if made_by.get(node) == iri), None)
    used = sorted(facts.all("prov:used")[iri], key=lambda source: source != corpus)  # the corpus is the first source
    origin: Any = facts.one("cwn:origin")[iri]
    return Activity(
        _local(iri),
        origin,
        labels[iri],
        dict(setting.partition("=")[::2] for setting in facts.all("cwn:setting")[iri]),
        tuple(Source(labels[source], licences.get(source, ""), digests.get(source, "")) for source in used),
    )


def _local(iri: str) -> str:
    return iri.rpartition("/")[2]
