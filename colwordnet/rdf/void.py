"""Describe a build's dumps in VoID and DCAT: what they hold, what they link to, and how to check them."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from colwordnet.lexicon.categories import LEVELS
from colwordnet.rdf.dumps import MARK, dump_name
from colwordnet.rdf.iris import CWN
from colwordnet.rdf.mapping import GraphPlan
from colwordnet.rdf.syntax import Properties, Turtle

VOID_NAME = "void.ttl"
_PREFIXES = {
    "void": "http://rdfs.org/ns/void#",
    "dcat": "http://www.w3.org/ns/dcat#",
    "spdx": "http://spdx.org/rdf/terms#",
    "foaf": "http://xmlns.com/foaf/0.1/",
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
Described = Iterator[tuple[str, Properties]]


def write_void(plan: GraphPlan, folder: Path, triples: Mapping[str, int], base_iri: str, licence: str) -> None:
    """Describe the dumps in `folder`, which hold `triples` at each level."""
    description = _Description(plan, folder, base_iri, licence)
    t = description.t
    resources = [*description.catalogue(), *(each for item in triples.items() for each in description.dataset(*item))]
    text = MARK + t.preamble() + "\n".join(t.resource(*resource) for resource in resources)
    (folder / VOID_NAME).write_text(text, encoding="utf-8")


class _Description:
    def __init__(self, plan: GraphPlan, folder: Path, base_iri: str, licence: str) -> None:
        self.plan, self.folder, self.licence = plan, folder, ("dct:license", f"<{licence}>")
        self.t = Turtle(base_iri)
        self.document = f"{base_iri}{VOID_NAME}"
        self.t.namespaces |= _PREFIXES | {"": self.document + ("-" if "#" in base_iri else "#")}

    def catalogue(self) -> Described:
        t, plan = self.t, self.plan
        yield f"<{self.document}>", [("a", "void:DatasetDescription"), ("foaf:primaryTopic", ":all")]
        whole = [
            ("void:subset", ":medium, :high"),
            ("void:sparqlEndpoint", f"<{t.base_iri}sparql>"),
            ("dcat:landingPage", f"<{t.base_iri}>"),
            ("dcat:keyword", ", ".join(map(t.text, ("collocations", "WordNet", "lexical functions", "LLOD")))),
            ("dct:conformsTo", f"<{CWN.removesuffix('#')}>"),
            ("dct:hasPart", "lexicon:en"),
            *(("prov:wasGeneratedBy", t.iri("activity", activity.name)) for activity in plan.lexicon.activities),
            *(("dct:source", t.iri("source", name)) for name in plan.sources()),
        ]
        yield ":all", whole
        counts = [("lime:lexicalEntries", t.integer(len(plan.entry_levels))), ("lime:language", t.string("en"))]
        catalog = "lime:linguisticCatalog", f"<{t.namespaces['lexinfo'].removesuffix('#')}>"
        yield "lexicon:en", [("a", "lime:Lexicon"), *counts, catalog]
        for prefix, (title, _) in _TARGETS.items():
            if prefix != "bn" or plan.extras.babelnet:
                space = "void:uriSpace", t.string(t.namespaces[prefix])
                yield f":{prefix}", [("a", "void:Dataset"), ("dct:title", t.text(title)), space]

    def dataset(self, level: str, triples: int) -> Described:
        t, plan, floor = self.t, self.plan, LEVELS[level]
        synsets = [each for each in plan.lexicon.synsets if plan.synset_levels.get(each.id, 0) >= floor]
        classes = {
            "vartrans:SenseRelation": sum(edge.confidence >= floor for edge in plan.lexicon.edges),
            "ontolex:LexicalSense": sum(plan.sense_levels.get(key, 0) >= floor for key in plan.senses),
            "ontolex:LexicalEntry": sum(best >= floor for best in plan.entry_levels.values()),
            "ontolex:LexicalConcept": len(synsets),
            "frac:Collocation": sum(best >= floor for best, _ in plan.evidence),
        }
        links = dict.fromkeys(_TARGETS, len(synsets)) | {
            "wn31": sum(bool(each.wn31) for each in synsets),
            "bn": sum(len(plan.extras.babelnet.get(each.id, ())) for each in synsets),
        }
        name, cut = f":{level}", f", confidence {floor} and up" if floor else ""
        vocabularies = (*_VOCABULARIES, *["frac"] * bool(classes["frac:Collocation"]))
        properties = [
            ("a", "void:Dataset, dcat:Dataset"),
            ("dct:title", t.text(f"ColWordNet{cut}")),
            ("dct:description", t.text("WordNet 3.0 extended with collocations between senses, by meaning.")),
            ("dct:language", "<http://id.loc.gov/vocabulary/iso639-1/en>"),
            self.licence,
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
        t, path, node = self.t, self.folder / dump_name(level, suffix), f":{level}-{suffix}"
        syntax, media_type = _SYNTAXES[suffix]
        url = f"<{t.base_iri}{path.name}>"
        with path.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        yield f":{level}", [("void:dataDump", url), ("void:feature", f"formats:{syntax}"), ("dcat:distribution", node)]
        properties = [
            ("a", "dcat:Distribution"),
            ("dct:title", t.string(path.name)),
            ("dcat:downloadURL", url),
            ("dcat:mediaType", f"<{_MEDIA_TYPES}{media_type}>"),
            ("dcat:compressFormat", f"<{_MEDIA_TYPES}application/gzip>"),
            ("dcat:byteSize", t.text(str(path.stat().st_size), "^^xsd:nonNegativeInteger")),
            self.licence,
            ("spdx:checksum", f"{node}-sha256"),
        ]
        yield node, properties
        algorithm = "spdx:algorithm", "spdx:checksumAlgorithm_sha256"
        value = "spdx:checksumValue", t.text(digest, "^^xsd:hexBinary")
        yield f"{node}-sha256", [("a", "spdx:Checksum"), algorithm, value]
