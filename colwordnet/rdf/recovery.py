"""Read a graph folder of format 1, which kept no lexicon, from its dump: that release's mapping in reverse."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import uncollected
from colwordnet.lexicon.records import Activity, Concept, Evidence, Extras, Lexicon, Source
from colwordnet.lexicon.upgrade import LexiconOne, upgrade
from colwordnet.rdf.dumps import dump_name, is_ours
from colwordnet.rdf.iris import CWN, LICENCE, PREFIXES, WN30
from colwordnet.rdf.triples import read_triples
from colwordnet.rdf.void import VOID_NAME

OldEdge = tuple[str, str, str, float, str, str]


class Recovered(NamedTuple):
    lexicon: Lexicon
    extras: Extras


class _Facts:
    """A file's values as plain strings, read a predicate at a time."""

    def __init__(self, path: Path) -> None:
        self._triples = read_triples(path)
        self.one, self.all = cache(self._one), cache(self._all)

    def _one(self, predicate: str) -> dict[str, str]:
        return {subject: values[0] for subject, values in self._all(predicate).items()}

    def _all(self, predicate: str) -> dict[str, list[str]]:
        found = self._triples[predicate].items()
        return defaultdict(list, {subject.value: [each.value for each in values] for subject, values in found})

    def linked(self, subject: str, predicate: str, prefix: str) -> list[str]:
        """The local names of the objects in one namespace."""
        namespace = PREFIXES[prefix]
        return [iri.removeprefix(namespace) for iri in self.all(predicate)[subject] if iri.startswith(namespace)]


def is_format_one(folder: Path) -> bool:
    """Later descriptions name their graphs."""
    return is_ours(folder / VOID_NAME) and b"sd:name" not in (folder / VOID_NAME).read_bytes()


def stated_terms(folder: Path) -> tuple[str, str]:
    """The base IRI, and the licence unless it is the default."""
    described = _Facts(folder / VOID_NAME)
    licence = next(iter(described.one("dct:license").values()), "")
    return next(iter(described.one("lime:language"))).removesuffix("lexicon/en"), "" if licence == LICENCE else licence


def recover(folder: Path) -> Recovered:
    dump = next(filter(Path.exists, (folder / dump_name("all", suffix) for suffix in ("ttl", "nt"))), None)
    if dump is None:
        raise ColWordNetError(f"{folder} is from release 0.1.0, and lacks the dump that it would be read from.")
    with uncollected():
        facts = _Facts(dump)
        edges = _edges(facts)
        old = LexiconOne(
            [_activity(facts, iri) for iri in facts.one("cwn:origin")],
            [_synset(facts, iri) for iri in facts.one("cwn:synsetName")],
            [_sense(facts, iri) for iri in facts.one("cwn:senseKey")],
            list(edges.values()),
            [_evidence(facts, edges[iri], node) for iri, nodes in facts.all("cwn:evidence").items() for node in nodes],
        )
        extras = Extras()
        for synset in old.synsets:
            if definition := facts.one("skos:definition").get(WN30 + synset.id):
                extras.definitions[synset.id] = definition, tuple(facts.all("skos:example")[WN30 + synset.id])
            if names := facts.linked(WN30 + synset.id, "skos:exactMatch", "bn"):
                extras.babelnet[synset.id] = ["bn:" + name[1:] for name in names]
        return Recovered(upgrade(old), extras)


def _edges(facts: _Facts) -> dict[str, OldEdge]:
    keys, targets, categories = map(facts.one, ("cwn:senseKey", "vartrans:target", "vartrans:category"))
    scores, patterns, activities = map(facts.one, ("wn:confidenceScore", "cwn:pattern", "prov:wasGeneratedBy"))
    return {
        iri: (
            keys[source],
            categories[iri].removeprefix(CWN),
            keys[targets[iri]],
            float(scores[iri]),
            patterns[iri],
            _local(activities[iri]),
        )
        for iri, source in facts.one("vartrans:source").items()
    }


def _evidence(facts: _Facts, edge: OldEdge, iri: str) -> Evidence:
    values = facts.one("rdf:value")
    attestations = sorted(facts.all("frac:attestation")[iri], key=lambda name: (len(name), name))  # --2 before --10
    log_dice, pmi, likelihood = (float(facts.one(f"cwn:{name}")[iri]) for name in ("logDice", "pmi", "logLikelihood"))
    activity, frequency = _local(facts.one("prov:wasGeneratedBy")[iri]), int(values[facts.one("frac:frequency")[iri]])
    return Evidence(
        edge[:3], activity, frequency, log_dice, pmi, likelihood, tuple(map(values.__getitem__, attestations))
    )


def _synset(facts: _Facts, iri: str) -> Concept:
    return Concept(
        iri.removeprefix(WN30),
        facts.one("cwn:synsetName")[iri],
        int(facts.linked(iri, "wn:ili", "cili")[0][1:]),
        next(iter(facts.linked(iri, "skos:exactMatch", "wn31")), None),
        tuple(facts.one("rdfs:label")[iri].split(", ")),
        tuple(facts.linked(iri, "skos:broader", "wn30")),
    )


def _sense(facts: _Facts, iri: str) -> tuple[str, str, str, int, tuple[str, ...]]:
    entry, written = facts.one("ontolex:isSenseOf")[iri], facts.one("ontolex:writtenRep")
    return (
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
