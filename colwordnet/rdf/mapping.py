"""The mapping from a lexicon to RDF. Every dump, the store and every export go through it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from math import inf
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import astuple

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import Activity, Evidence, Lexicon, Sense, Source, Synset
from colwordnet.rdf.iris import babelnet_name, edge_name, entry_name, sense_name, slug
from colwordnet.rdf.syntax import Properties, Resource, Syntax, Table

K = TypeVar("K")
ROWS_PER_TABLE = 500
PARTS_OF_SPEECH = {"n": "lexinfo:noun", "v": "lexinfo:verb", "a": "lexinfo:adjective", "r": "lexinfo:adverb"}


@dataclass(frozen=True)
class Extras:
    """What a build adds from outside the lexicon, by synset id."""

    definitions: Mapping[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)  # with examples
    babelnet: Mapping[str, Sequence[str]] = field(default_factory=dict)  # ids such as bn:00097467a


class GraphPlan:
    """A lexicon with its names and levels worked out once, ready to be spelled in any syntax."""

    def __init__(self, lexicon: Lexicon, extras: Extras | None = None) -> None:
        self.lexicon, self.extras = lexicon, extras or Extras()
        self.senses = {sense.key: sense for sense in lexicon.senses}
        self.names = {sense.key: sense_name(sense.lemma, sense.synset) for sense in lexicon.senses}
        self._synsets = synset_of = {sense.key: sense.synset for sense in lexicon.senses}
        ranked = sorted(lexicon.edges, key=attrgetter("confidence"))
        self.sense_levels = {key: edge.confidence for edge in ranked for key in (edge.base, edge.collocate)}
        self.entry_levels = _best(((s.lemma, s.pos), self.sense_levels.get(s.key, 0)) for s in lexicon.senses)
        self.links: dict[tuple[str, str], float] = {}  # pairs of synsets
        for edge in lexicon.edges:
            if self.links.setdefault(pair := (synset_of[edge.base], synset_of[edge.collocate]), 0) < edge.confidence:
                self.links[pair] = edge.confidence
        confidences = {edge.key: edge.confidence for edge in ranked} if lexicon.evidence else {}
        self.evidence = [(confidences[seen.edge], seen) for seen in lexicon.evidence if seen.edge in confidences]
        made = {edge.activity: edge.confidence for edge in ranked}
        self.activity_levels = _best([*made.items(), *((seen.activity, level) for level, seen in self.evidence)])
        observers = {seen.activity for _, seen in self.evidence}
        self.corpora = {each.name: _corpus(each) for each in lexicon.activities if each.name in observers}
        self.synset_levels = _best((synset_of[key], level) for key, level in self.sense_levels.items())
        hypernyms = {synset.id: synset.hypernyms for synset in lexicon.synsets}
        rising = list(self.synset_levels)
        for child in rising:
            for parent in hypernyms[child]:
                if self.synset_levels.get(parent, -1) < self.synset_levels[child]:
                    self.synset_levels[parent] = self.synset_levels[child]
                    rising.append(parent)

    def resources(self, t: Syntax) -> Iterator[Resource]:
        for part in self.parts(t):
            yield from part.resources() if isinstance(part, Table) else [part]

    def parts(self, t: Syntax, floor: float = 0, below: float = inf) -> Iterator[Resource | Table]:
        """The whole graph or, with bounds, the resources whose level is from `floor` to under `below`."""
        yield from (each for each in (*categories(t), *self._provenance(t)) if floor <= each[0] < below)
        yield from self._edges(t, floor, below)
        for level, seen in self.evidence:
            if floor <= level < below:
                yield from self._evidence(t, level, seen)
        for sense in self.lexicon.senses:
            if floor <= (level := self.sense_levels.get(sense.key, 0)) < below:
                yield level, t.iri("sense", self.names[sense.key]), self._sense(t, sense)
        for (lemma, pos), forms in {(sense.lemma, sense.pos): sense.forms for sense in self.lexicon.senses}.items():
            if floor <= (level := self.entry_levels[lemma, pos]) < below:
                yield from _entry(t, level, lemma, pos, forms)
        for synset in self.lexicon.synsets:
            if floor <= (level := self.synset_levels.get(synset.id, 0)) < below:
                yield level, t.iri("wn30", synset.id), self._synset(t, synset)

    def _edges(self, t: Syntax, floor: float, below: float) -> Iterator[Table]:
        names, synsets = self.names, self._synsets
        score, category, activity = cache(t.decimal), cache(partial(t.iri, "cwn")), cache(partial(t.iri, "activity"))
        for edges in _batches([edge for edge in self.lexicon.edges if floor <= edge.confidence < below]):
            bases, kinds, collocates, levels, patterns, runs = map(list, zip(*map(astuple, edges), strict=True))
            base_names, collocate_names = [names[key] for key in bases], [names[key] for key in collocates]
            columns: list[tuple[str, str | list[str]]] = [
                (t["rdf:type"], t["rdf:Statement"]),
                (t["rdf:type"], t["vartrans:SenseRelation"]),
                (t["rdf:subject"], t.iris("wn30", map(synsets.__getitem__, bases))),
                (t["rdf:predicate"], t["cwn:collocatesWith"]),
                (t["rdf:object"], t.iris("wn30", map(synsets.__getitem__, collocates))),
                (t["vartrans:source"], t.iris("sense", base_names)),
                (t["vartrans:target"], t.iris("sense", collocate_names)),
                (t["vartrans:category"], list(map(category, kinds))),
                (t["wn:confidenceScore"], list(map(score, levels))),
                (t["cwn:pattern"], list(map(t.text, patterns))),
                (t["prov:wasGeneratedBy"], list(map(activity, runs))),
            ]
            yield Table(levels, t.iris("edge", map(edge_name, base_names, kinds, collocate_names)), columns)
        for links in _batches([link for link in self.links.items() if floor <= link[1] < below]):
            pairs, best = zip(*links, strict=True)
            subjects, objects = (t.iris("wn30", ids) for ids in zip(*pairs, strict=True))
            yield Table(list(best), subjects, [(t["cwn:collocatesWith"], objects)])

    def _evidence(self, t: Syntax, level: float, seen: Evidence) -> Iterator[Resource]:
        base, category, collocate = self.names[seen.edge[0]], seen.edge[1], self.names[seen.edge[2]]
        edge = edge_name(base, category, collocate)
        name, a = f"{edge}--{seen.activity}", t["rdf:type"]
        node, frequency = t.iri("evidence", name), t.iri("evidence", f"{name}--frequency")
        sentences = {t.iri("evidence", f"{name}--{n}"): text for n, text in enumerate(seen.sentences, 1)}
        corpus = t["frac:observedIn"], t.iri("source", source_name(self.corpora[seen.activity]))
        properties = [
            (a, t["frac:Collocation"]),
            (t["rdfs:member"], t.iri("sense", base)),
            (t["rdfs:member"], t.iri("sense", collocate)),
            (t["frac:head"], t.iri("sense", base)),
            corpus,
            (t["frac:frequency"], frequency),
            (t["cwn:logDice"], t.decimal(seen.log_dice)),
            (t["cwn:pmi"], t.decimal(seen.pmi)),
            (t["cwn:logLikelihood"], t.decimal(seen.log_likelihood)),
            (t["prov:wasGeneratedBy"], t.iri("activity", seen.activity)),
            *((t["frac:attestation"], attestation) for attestation in sentences),
        ]
        yield level, t.iri("edge", edge), [(t["cwn:evidence"], node)]
        yield level, node, properties
        yield level, frequency, [(a, t["frac:Frequency"]), (t["rdf:value"], t.integer(seen.frequency)), corpus]
        for attestation, text in sentences.items():
            yield level, attestation, [(a, t["frac:Attestation"]), (t["rdf:value"], t.text(text)), corpus]

    def _sense(self, t: Syntax, sense: Sense) -> Properties:
        yield t["rdf:type"], t["ontolex:LexicalSense"]
        yield t["cwn:senseKey"], t.string(sense.key)
        yield t["cwn:senseNumber"], t.integer(sense.number)
        yield t["ontolex:isSenseOf"], t.iri("entry", entry_name(sense.lemma, sense.pos))
        yield t["ontolex:isLexicalizedSenseOf"], t.iri("wn30", sense.synset)

    def _synset(self, t: Syntax, synset: Synset) -> Properties:
        yield t["rdf:type"], t["ontolex:LexicalConcept"]
        yield t["cwn:synsetName"], t.string(synset.name)
        yield t["rdfs:label"], t.text(", ".join(synset.lemmas))
        yield t["wn:ili"], t.iri("cili", f"i{synset.ili}")
        yield t["wn:ili"], t.iri("ili", f"i{synset.ili}")
        if synset.wn31:
            yield t["skos:exactMatch"], t.iri("wn31", synset.wn31)
        yield t["skos:exactMatch"], t.iri("pwn", f"wn30-{synset.id}")
        for babelnet_id in self.extras.babelnet.get(synset.id, ()):
            yield t["skos:exactMatch"], t.iri("bn", babelnet_name(babelnet_id))
        for hypernym in synset.hypernyms:
            yield t["skos:broader"], t.iri("wn30", hypernym)
        if synset.id in self.extras.definitions:
            definition, examples = self.extras.definitions[synset.id]
            yield t["skos:definition"], t.text(definition)
            for example in dict.fromkeys(examples):
                yield t["skos:example"], t.text(example)

    def sources(self) -> dict[str, tuple[float, Source]]:
        """Every input of the activities, by its local name, with its level."""
        used = [(each.name, source) for each in self.lexicon.activities for source in each.sources]
        levels = _best((source, self.activity_levels.get(name, 0)) for name, source in (*used, *self.corpora.items()))
        return {source_name(source): (level, source) for source, level in levels.items()}

    def _provenance(self, t: Syntax) -> Iterator[Resource]:
        yield 1, t["lexicon:en"], [(t["rdf:type"], t["lime:Lexicon"]), (t["lime:language"], t.string("en"))]
        for activity in self.lexicon.activities:
            yield self.activity_levels.get(activity.name, 0), t.iri("activity", activity.name), _activity(t, activity)
        corpora = set(map(source_name, self.corpora.values()))
        for name, (level, source) in self.sources().items():
            properties = [(t["rdf:type"], t["prov:Entity"]), (t["rdfs:label"], t.text(source.name))]
            if name in corpora:  # FrAC asks for a DCMI type
                properties.append((t["rdf:type"], t["dcmitype:Collection"]))
            facts = {"dct:rights": source.licence, "cwn:sha256": source.sha256}
            properties += [(t[term], t.string(value)) for term, value in facts.items() if value]
            yield level, t.iri("source", name), properties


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
    for name in dict.fromkeys(map(source_name, activity.sources)):
        yield t["prov:used"], t.iri("source", name)


def _entry(t: Syntax, level: float, lemma: str, pos: str, forms: Iterable[str]) -> Iterator[Resource]:
    name = entry_name(lemma, pos)
    entry, canonical = t.iri("entry", name), t.iri("form", name)
    others = {t.iri("form", f"{name}--{slug(form)}"): form for form in forms}
    properties = [
        (t["rdf:type"], t["ontolex:LexicalEntry"]),
        (t["lexinfo:partOfSpeech"], t[PARTS_OF_SPEECH[pos]]),
        (t["ontolex:canonicalForm"], canonical),
        *((t["ontolex:otherForm"], form) for form in others),
    ]
    yield level, t["lexicon:en"], [(t["lime:entry"], entry)]
    yield level, entry, properties
    for form, written in ({canonical: lemma} | others).items():
        yield level, form, [(t["rdf:type"], t["ontolex:Form"]), (t["ontolex:writtenRep"], t.text(written))]


def _corpus(activity: Activity) -> Source:
    return activity.sources[0] if activity.sources else Source(activity.name)


def source_name(source: Source) -> str:
    return slug(f"{source.name} {source.sha256[:12]}".strip()) or "unnamed"


def _batches(items: list[K]) -> Iterator[list[K]]:
    return (items[start : start + ROWS_PER_TABLE] for start in range(0, len(items), ROWS_PER_TABLE))


def _best(levels: Iterable[tuple[K, float]]) -> dict[K, float]:
    return dict(sorted(levels, key=lambda item: item[1]))
