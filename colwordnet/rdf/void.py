"""Describe a build's dumps in VoID and DCAT: what they hold, what they link to, and how to check them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from colwordnet.files import sha256_of
from colwordnet.lexicon.categories import LEVELS
from colwordnet.rdf.dumps import MARK, dump_levels, dump_name
from colwordnet.rdf.iris import CWN, graph_iri
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Turtle

VOID_NAME = "void.ttl"
_PREFIXES = {
    "void": "http://rdfs.org/ns/void#",
    "dcat": "http://www.w3.org/ns/dcat#",
    "spdx": "http://spdx.org/rdf/terms#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "formats": "http://www.w3.org/ns/formats/",
}
_MEDIA_TYPES = "http://www.iana.org/assignments/media-types/"
_VOCABULARIES = ("rdf", "rdfs", "skos", "dct", "prov", "ontolex", "vartrans", "lime", "lexinfo", "wn", "cwn")
_SYNTAXES = {"ttl": ("Turtle", "text/turtle"), "nt": ("N-Triples", "application/n-triples")}
_TARGETS = {  # by prefix: the dataset's title, and the predicate that links to it
    "cili": ("Collaborative Interlingual Index", "wn:ili"),
    "ili": ("Collaborative Interlingual Index, as Open English WordNet names it", "wn:ili"),
    "wn31": ("Princeton WordNet 3.1", "skos:exactMatch"),
    "pwn": ("lemon WordNet 3.0", "skos:exactMatch"),
    "bn": ("BabelNet", "skos:exactMatch"),
}
Properties = Iterable[tuple[str, str]]  # each predicate and object as Turtle spells them
Described = Iterator[tuple[str, Properties]]


def write_void(
    dumped: Sequence[tuple[GraphPlan, Mapping[str, int]]], folder: Path, base_iri: str, licence: str
) -> None:
    """Describe the dumps in `folder`: each language's plan, with its triples at each level. `licence` may be empty."""
    t, document = Turtle(base_iri), f"{base_iri}{VOID_NAME}"
    t.namespaces |= _PREFIXES | {"": document + ("-" if "#" in base_iri else "#")}
    descriptions = [(_Description(plan, folder, t, licence), triples) for plan, triples in dumped]
    topics = [("foaf:topic", description.name("all")) for description, _ in descriptions]
    resources = [
        (f"<{document}>", [("a", "void:DatasetDescription"), ("foaf:primaryTopic", topics[0][1]), *topics[1:]])
    ]
    for prefix, (title, _) in _TARGETS.items():
        if prefix != "bn" or any(plan.extras.babelnet for plan, _ in dumped):
            space = "void:uriSpace", t.string(t.namespaces[prefix])
            resources.append((f":{prefix}", [("a", "void:Dataset"), ("dct:title", t.text(title)), space]))
    for description, triples in descriptions:
        described = chain(description.whole(), *(description.dataset(*item) for item in triples.items()))
        resources += [(subject, list(properties)) for subject, properties in described]
    text = MARK + t.preamble() + "\n".join(t.resource(subject, map(" ".join, pairs)) for subject, pairs in resources)
    (folder / VOID_NAME).write_text(text, encoding="utf-8")


class _Description:
    """Of one language."""

    def __init__(self, plan: GraphPlan, folder: Path, t: Turtle, licence: str) -> None:
        self.plan, self.folder, self.t = plan, folder, t
        self.licence = [("dct:license", f"<{licence}>")] if licence else []

    def name(self, level: str) -> str:
        return f":{level}" if self.plan.language == "en" else f":{self.plan.language}"

    def whole(self) -> Described:
        t, plan, lexicon = self.t, self.plan, self.t.iri("lexicon", self.plan.language)
        corrections = (f"The corrections in {table.name} were applied." for table in plan.lexicon.corrections)
        whole = [
            *(("void:subset", self.name(level)) for level in dump_levels(plan.language) if level != "all"),
            ("void:sparqlEndpoint", f"<{t.base_iri}sparql>"),
            ("sd:name", f"<{graph_iri(t.base_iri, plan.language)}>"),
            ("dcat:landingPage", f"<{t.base_iri}>"),
            ("dcat:keyword", ", ".join(map(t.text, ("collocations", "WordNet", "lexical functions", "LLOD")))),
            ("dct:conformsTo", f"<{CWN.removesuffix('#')}>"),
            ("dct:hasPart", lexicon),
            *(("prov:wasGeneratedBy", t.iri("activity", activity.name)) for activity in plan.lexicon.activities),
            *(("dct:source", t.iri("source", name)) for name in plan.sources()),
            *(("rdfs:comment", t.text(note)) for note in corrections),
        ]
        yield self.name("all"), whole
        counts = [
            ("lime:lexicalEntries", t.integer(len(plan.entry_levels))),
            ("lime:language", t.string(plan.language)),
        ]
        catalog = "lime:linguisticCatalog", f"<{t.namespaces['lexinfo'].removesuffix('#')}>"
        yield lexicon, [("a", "lime:Lexicon"), *counts, catalog]

    def dataset(self, level: str, triples: int) -> Described:
        t, plan, floor = self.t, self.plan, LEVELS[level]
        concepts = [each for each in plan.lexicon.concepts if plan.concept_levels.get(each.id, 0) >= floor]
        synsets = [each for each in concepts if each.is_synset]
        classes = {
            "vartrans:SenseRelation": sum(confidence >= floor for confidence in plan.lexicon.edges.confidence),
            "ontolex:LexicalSense": sum(best >= floor for best in plan.sense_levels),
            "ontolex:LexicalEntry": sum(best >= floor for best in plan.entry_levels.values()),
            "ontolex:LexicalConcept": len(concepts),
            "vartrans:Translation": sum(each.confidence >= floor for each in plan.translations),
            "frac:Collocation": sum(best >= floor for best, _ in plan.evidence),
        }
        links = dict.fromkeys(_TARGETS, len(synsets)) | {
            "wn31": sum(bool(each.wn31) for each in synsets),
            "bn": sum(len(plan.extras.babelnet.get(each.id, ())) for each in synsets),
        }
        name, cut = self.name(level), f", confidence {floor} and up" if floor else ""
        language = "" if plan.language == "en" else f" ({plan.language})"
        vocabularies = (*_VOCABULARIES, *["frac"] * bool(classes["frac:Collocation"]))
        properties = [
            ("a", "void:Dataset, dcat:Dataset"),
            ("dct:title", t.text(f"ColWordNet{language}{cut}")),
            ("dct:description", t.text("WordNet 3.0 extended with collocations between senses, by meaning.")),
            ("dct:language", f"<http://id.loc.gov/vocabulary/iso639-1/{plan.language}>"),
            *self.licence,
            ("void:uriSpace", t.string(t.base_iri)),
            ("void:triples", t.integer(triples)),
            *(("void:vocabulary", f"<{t.namespaces[prefix].removesuffix('#')}>") for prefix in vocabularies),
        ]
        parts: list[tuple[str, Properties]] = []
        for kind, count in classes.items():
            if count:
                node = f"{name}-{kind.partition(':')[2]}"
                properties.append(("void:classPartition", node))
                parts.append((node, [("void:class", kind), ("void:entities", t.integer(count))]))
        for prefix, count in links.items():
            if count:
                node, ends = f"{name}-{prefix}", [("void:subjectsTarget", name), ("void:objectsTarget", f":{prefix}")]
                predicate = "void:linkPredicate", _TARGETS[prefix][1]
                properties.append(("void:subset", node))
                parts.append((node, [("a", "void:Linkset"), *ends, predicate, ("void:triples", t.integer(count))]))
        yield from [(name, properties), *parts]
        for suffix in _SYNTAXES:
            yield from self._distribution(level, suffix)

    def _distribution(self, level: str, suffix: str) -> Described:
        t, path = self.t, self.folder / dump_name(level, suffix, self.plan.language)
        node = f"{self.name(level)}-{suffix}"
        syntax, media_type = _SYNTAXES[suffix]
        url = f"<{t.base_iri}{path.name}>"
        yield (
            self.name(level),
            [("void:dataDump", url), ("void:feature", f"formats:{syntax}"), ("dcat:distribution", node)],
        )
        properties = [
            ("a", "dcat:Distribution"),
            ("dct:title", t.string(path.name)),
            ("dcat:downloadURL", url),
            ("dcat:mediaType", f"<{_MEDIA_TYPES}{media_type}>"),
            ("dcat:compressFormat", f"<{_MEDIA_TYPES}application/gzip>"),
            ("dcat:byteSize", t.text(str(path.stat().st_size), "^^xsd:nonNegativeInteger")),
            *self.licence,
            ("spdx:checksum", f"{node}-sha256"),
        ]
        yield node, properties
        algorithm = "spdx:algorithm", "spdx:checksumAlgorithm_sha256"
        value = "spdx:checksumValue", t.text(sha256_of(path), "^^xsd:hexBinary")
        yield f"{node}-sha256", [("a", "spdx:Checksum"), algorithm, value]
