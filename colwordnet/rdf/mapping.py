"""The mapping from a lexicon to RDF. Every dump, the store and every export go through it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import Activity, Lexicon, Sense, Synset
from colwordnet.rdf.iris import edge_name, entry_name, sense_name, slug
from colwordnet.rdf.syntax import Properties, Syntax

K = TypeVar("K")
# The confidence of the best edge that needs the statements, their subject, and their properties.
Resource = tuple[float, str, Properties]
PARTS_OF_SPEECH = {"n": "lexinfo:noun", "v": "lexinfo:verb", "a": "lexinfo:adjective", "r": "lexinfo:adverb"}


@dataclass(frozen=True)
class Extras:
    """What a build adds from outside the lexicon, by synset id."""

    definitions: Mapping[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)  # with examples


class GraphPlan:
    """A lexicon with its names and levels worked out once, ready to be spelled in any syntax."""

    def __init__(self, lexicon: Lexicon, extras: Extras | None = None) -> None:
        self.lexicon, self.extras = lexicon, extras or Extras()
        self.senses = {sense.key: sense for sense in lexicon.senses}
        self.names = {sense.key: sense_name(sense.lemma, sense.synset) for sense in lexicon.senses}
        ranked = sorted(lexicon.edges, key=lambda edge: edge.confidence)
        as_base = {edge.base: edge.confidence for edge in ranked}
        as_collocate = {edge.collocate: edge.confidence for edge in ranked}
        self.sense_levels = _best([*as_base.items(), *as_collocate.items()])
        self.activity_levels = {edge.activity: edge.confidence for edge in ranked}
        synset_of = {sense.key: sense.synset for sense in lexicon.senses}
        self.links: dict[str, dict[str, float]] = defaultdict(dict)
        for edge in ranked:
            self.links[synset_of[edge.base]][synset_of[edge.collocate]] = edge.confidence
        self.synset_levels = _best((synset_of[key], level) for key, level in self.sense_levels.items())
        hypernyms = {synset.id: synset.hypernyms for synset in lexicon.synsets}
        rising = list(self.synset_levels)
        for child in rising:
            for parent in hypernyms[child]:
                if self.synset_levels.get(parent, -1) < self.synset_levels[child]:
                    self.synset_levels[parent] = self.synset_levels[child]
                    rising.append(parent)

    def resources(self, t: Syntax) -> Iterator[Resource]:
        yield from categories(t)
        yield from self._provenance(t)
        yield from self._edges(t)
        for sense in self.lexicon.senses:
            yield self.sense_levels.get(sense.key, 0), t.iri("sense", self.names[sense.key]), self._sense(t, sense)
        yield from self._entries(t)
        for synset in self.lexicon.synsets:
            yield self.synset_levels.get(synset.id, 0), t.iri("wn30", synset.id), self._synset(t, synset)

    def _edges(self, t: Syntax) -> Iterator[Resource]:
        a, collocates_with = t["rdf:type"], t["cwn:collocatesWith"]
        statement, relation = (a, t["rdf:Statement"]), (a, t["vartrans:SenseRelation"])
        predicate = t["rdf:predicate"], collocates_with
        subject, object_, source, target = t["rdf:subject"], t["rdf:object"], t["vartrans:source"], t["vartrans:target"]
        pattern, iri, text = t["cwn:pattern"], t.iri, t.text
        category = {name: (t["vartrans:category"], t.iri("cwn", name)) for name in CATEGORIES}
        activity = {name: (t["prov:wasGeneratedBy"], t.iri("activity", name)) for name in self.activity_levels}
        score = cache(lambda confidence: (t["wn:confidenceScore"], t.decimal(confidence)))
        spelled = {
            key: (name, iri("sense", name), iri("wn30", self.senses[key].synset)) for key, name in self.names.items()
        }
        for edge in self.lexicon.edges:
            base_name, base_sense, base_synset = spelled[edge.base]
            collocate_name, collocate_sense, collocate_synset = spelled[edge.collocate]
            properties = [
                statement,
                relation,
                (subject, base_synset),
                predicate,
                (object_, collocate_synset),
                (source, base_sense),
                (target, collocate_sense),
                category[edge.category],
                score(edge.confidence),
                (pattern, text(edge.pattern)),
                activity[edge.activity],
            ]
            yield edge.confidence, iri("edge", edge_name(base_name, edge.category, collocate_name)), properties
        for base, links in sorted(self.links.items()):
            base_synset = iri("wn30", base)
            for collocate, level in links.items():
                yield level, base_synset, ((collocates_with, iri("wn30", collocate)),)

    def _sense(self, t: Syntax, sense: Sense) -> Properties:
        yield t["rdf:type"], t["ontolex:LexicalSense"]
        yield t["cwn:senseKey"], t.string(sense.key)
        yield t["cwn:senseNumber"], t.integer(sense.number)
        yield t["ontolex:isSenseOf"], t.iri("entry", entry_name(sense.lemma, sense.pos))
        yield t["ontolex:isLexicalizedSenseOf"], t.iri("wn30", sense.synset)

    def _entries(self, t: Syntax) -> Iterator[Resource]:
        senses = self.lexicon.senses
        levels = _best(((sense.lemma, sense.pos), self.sense_levels.get(sense.key, 0)) for sense in senses)
        for (lemma, pos), forms in {(sense.lemma, sense.pos): sense.forms for sense in senses}.items():
            name, level = entry_name(lemma, pos), levels[lemma, pos]
            canonical = t.iri("form", name)
            others = {t.iri("form", f"{name}--{slug(form)}"): form for form in forms}
            properties = [
                (t["rdf:type"], t["ontolex:LexicalEntry"]),
                (t["lexinfo:partOfSpeech"], t[PARTS_OF_SPEECH[pos]]),
                (t["ontolex:canonicalForm"], canonical),
                *((t["ontolex:otherForm"], form) for form in others),
            ]
            yield level, t.iri("entry", name), properties
            for form, written in ({canonical: lemma} | others).items():
                yield level, form, [(t["rdf:type"], t["ontolex:Form"]), (t["ontolex:writtenRep"], t.text(written))]

    def _synset(self, t: Syntax, synset: Synset) -> Properties:
        yield t["rdf:type"], t["ontolex:LexicalConcept"]
        yield t["cwn:synsetName"], t.string(synset.name)
        yield t["rdfs:label"], t.text(", ".join(synset.lemmas))
        yield t["wn:ili"], t.iri("cili", f"i{synset.ili}")
        yield t["wn:ili"], t.iri("ili", f"i{synset.ili}")
        if synset.wn31:
            yield t["skos:exactMatch"], t.iri("wn31", synset.wn31)
        yield t["skos:exactMatch"], t.iri("pwn", f"wn30-{synset.id}")
        for hypernym in synset.hypernyms:
            yield t["skos:broader"], t.iri("wn30", hypernym)
        if synset.id in self.extras.definitions:
            definition, examples = self.extras.definitions[synset.id]
            yield t["skos:definition"], t.text(definition)
            for example in dict.fromkeys(examples):
                yield t["skos:example"], t.text(example)

    def _provenance(self, t: Syntax) -> Iterator[Resource]:
        activities = self.lexicon.activities
        for activity in activities:
            yield self.activity_levels.get(activity.name, 0), t.iri("activity", activity.name), _activity(t, activity)
        used = _best((source, self.activity_levels.get(each.name, 0)) for each in activities for source in each.sources)
        for source, level in used.items():
            properties = [(t["rdf:type"], t["prov:Entity"]), (t["rdfs:label"], t.text(source.name))]
            facts = {"dct:rights": source.licence, "cwn:sha256": source.sha256}
            properties += [(t[name], t.string(value)) for name, value in facts.items() if value]
            yield level, _source(t, source.name, source.sha256), properties


def categories(t: Syntax) -> Iterator[Resource]:
    yield 1, t["cwn:categories"], [(t["rdf:type"], t["skos:ConceptScheme"])]
    for category in CATEGORIES.values():
        properties = [
            (t["rdf:type"], t["skos:Concept"]),
            (t["rdf:type"], t["cwn:Category"]),
            (t["skos:inScheme"], t["cwn:categories"]),
            (t["skos:prefLabel"], t.text(category.name)),
            (t["skos:definition"], t.text(category.meaning)),
            (t["skos:example"], t.text(category.example)),
            *((t["cwn:lexicalFunction"], t.string(function)) for function in category.functions),
        ]
        if category.opposite:
            properties.append((t["cwn:opposite"], t.iri("cwn", category.opposite)))
        yield 1, t.iri("cwn", category.name), properties


def _activity(t: Syntax, activity: Activity) -> Properties:
    yield t["rdf:type"], t["prov:Activity"]
    yield t["rdfs:label"], t.text(activity.description)
    yield t["cwn:origin"], t.string(activity.origin)
    for name, value in activity.settings.items():
        yield t["cwn:setting"], t.string(f"{name}={value}")
    for source in activity.sources:
        yield t["prov:used"], _source(t, source.name, source.sha256)


def _source(t: Syntax, name: str, sha256: str) -> str:
    return t.iri("source", slug(f"{name} {sha256[:12]}".strip()))


def _best(levels: Iterable[tuple[K, float]]) -> dict[K, float]:
    return dict(sorted(levels, key=lambda item: item[1]))
