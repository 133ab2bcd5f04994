"""The mapping from a lexicon to RDF. Every dump, the store and every export go through it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from math import inf
from typing import TypeVar

from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, PARTS_OF_SPEECH
from colwordnet.lexicon.records import Activity, Concept, Edge, Evidence, Sense, Word
from colwordnet.rdf.iris import babelnet_name, edge_name, entry_name, slug, source_name
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Properties, Resource, Syntax, Table

T = TypeVar("T")
ROWS_PER_TABLE = 500
_FEATURES = {  # LexInfo's properties, with the values that forms use
    "number": ("singular", "plural"),
    "gender": ("masculine", "feminine", "neuter"),
    "person": ("firstPerson", "secondPerson", "thirdPerson"),
    "tense": ("present", "past", "imperfect", "future"),
    "verbFormMood": ("indicative", "subjunctive", "conditional", "participle", "gerundive"),
    "degree": ("comparative", "superlative"),
}
_PROPERTY_OF = {value: name for name, values in _FEATURES.items() for value in values}


def resources(plan: GraphPlan, t: Syntax) -> Iterator[Resource]:
    for part in parts(plan, t):
        yield from part.resources() if isinstance(part, Table) else [part]


def parts(plan: GraphPlan, t: Syntax, floor: float = 0, below: float = inf) -> Iterator[Resource | Table]:
    """The whole graph or, with bounds, the resources whose level is from `floor` to under `below`."""
    lexicon = plan.lexicon
    yield from (each for each in (*vocabulary(t), *_provenance(plan, t)) if floor <= each[0] < below)
    yield from _edges(plan, t, (edge for edge in lexicon.edges if floor <= edge.confidence < below))
    yield from _links(plan, t, floor, below)
    yield from _translations(plan, t, floor, below)
    for level, seen in plan.evidence:
        if floor <= level < below:
            yield from _evidence(plan, t, level, seen)
    for sense in lexicon.senses:
        if floor <= (level := plan.sense_levels.get(sense.id, 0)) < below:
            yield level, t.iri("sense", plan.names[sense.id]), _sense(t, sense, plan.language)
    for word in lexicon.words:
        if floor <= (level := plan.entry_levels.get((word.lemma, word.pos), -1)) < below:
            yield from _entry(t, level, word, plan.language)
    for concept in lexicon.concepts:
        if floor <= (level := plan.concept_levels.get(concept.id, 0)) < below:
            yield level, t.concept(concept.id), _concept(plan, t, concept)


def vocabulary(t: Syntax) -> Iterator[Resource]:
    """The constructions and the categories."""
    for construction in CONSTRUCTIONS.values():
        properties = [
            (t["rdf:type"], t["cwn:Construction"]),
            (t["rdfs:label"], t.text(construction.label)),
            (t["skos:example"], t.text(construction.example)),
            (t["cwn:basePartOfSpeech"], t.iri("lexinfo", PARTS_OF_SPEECH[construction.base])),
            (t["cwn:collocatePartOfSpeech"], t.iri("lexinfo", PARTS_OF_SPEECH[construction.collocate])),
        ]
        yield 1, t.iri("cwn", construction.name), properties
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
            *((t["cwn:allowsConstruction"], t.iri("cwn", name)) for name in category.constructions),
        ]
        if category.opposite:
            properties.append((t["cwn:opposite"], t.iri("cwn", category.opposite)))
        yield 1, t.iri("cwn", category.name), properties


def _edges(plan: GraphPlan, t: Syntax, edges: Iterable[Edge]) -> Iterator[Table]:
    """Edges with the same attestation have the same properties, so they share tables."""
    shapes = defaultdict(list)
    for edge in edges:
        shapes[edge.attested_in, edge.count > 0].append(edge)
    names, concepts = plan.names, {id: t.concept(concept) for id, concept in plan.concept_of.items()}
    senses = dict(zip(names, t.iris("sense", names.values()), strict=True))
    corpora = {corpus.name: t.iri("source", source_name(corpus)) for corpus in plan.lexicon.corpora}
    score, integer = cache(t.decimal), cache(t.integer)
    term, activity = cache(partial(t.iri, "cwn")), cache(partial(t.iri, "activity"))
    for (attested_in, counted), alike in shapes.items():
        for batch in _batches(alike):
            levels = [edge.confidence for edge in batch]
            columns: list[tuple[str, str | list[str]]] = [
                (t["rdf:type"], t["rdf:Statement"]),
                (t["rdf:type"], t["vartrans:SenseRelation"]),
                (t["rdf:subject"], [concepts[edge.base] for edge in batch]),
                (t["rdf:predicate"], t["cwn:collocatesWith"]),
                (t["rdf:object"], [concepts[edge.collocate] for edge in batch]),
                (t["vartrans:source"], [senses[edge.base] for edge in batch]),
                (t["vartrans:target"], [senses[edge.collocate] for edge in batch]),
                (t["vartrans:category"], [term(edge.category) for edge in batch]),
                (t["cwn:construction"], [term(edge.construction) for edge in batch]),
                (t["wn:confidenceScore"], list(map(score, levels))),
                (t["cwn:salience"], [score(edge.salience) for edge in batch]),
                (t["cwn:pattern"], [t.written(edge.pattern) for edge in batch]),
                (t["prov:wasGeneratedBy"], [activity(edge.activity) for edge in batch]),
                *((t["cwn:attestedIn"], corpora[name]) for name in attested_in),
            ]
            if counted:
                columns.append((t["cwn:corpusCount"], [integer(edge.count) for edge in batch]))
            local_names = (edge_name(names[edge.base], edge.category, names[edge.collocate]) for edge in batch)
            yield Table(levels, t.iris("edge", local_names), columns)


def _links(plan: GraphPlan, t: Syntax, floor: float, below: float) -> Iterator[Table]:
    """The triples that the edges reify."""
    spelled = {concept.id: t.concept(concept.id) for concept in plan.lexicon.concepts}
    links = (
        (level, spelled[base], spelled[collocate])
        for base, targets in plan.links.items()
        for collocate, level in targets.items()
        if floor <= level < below
    )
    for batch in _batches(links):
        levels, subjects, objects = map(list, zip(*batch, strict=True))
        yield Table(levels, subjects, [(t["cwn:collocatesWith"], objects)])


def _translations(plan: GraphPlan, t: Syntax, floor: float, below: float) -> Iterator[Table]:
    for batch in _batches(each for each in plan.translations if floor <= each.confidence < below):
        columns: list[tuple[str, str | list[str]]] = [
            (t["rdf:type"], t["vartrans:Translation"]),
            (t["vartrans:source"], t.iris("edge", (each.source for each in batch))),
            (t["vartrans:target"], t.iris("edge", (each.target for each in batch))),
            (t["wn:confidenceScore"], [t.decimal(each.confidence) for each in batch]),
        ]
        subjects = t.iris("translation", (f"{each.source}--{each.target}" for each in batch))
        yield Table([each.confidence for each in batch], subjects, columns)


def _evidence(plan: GraphPlan, t: Syntax, level: float, seen: Evidence) -> Iterator[Resource]:
    base, category, collocate = plan.names[seen.edge[0]], seen.edge[1], plan.names[seen.edge[2]]
    edge = edge_name(base, category, collocate)
    name, a = f"{edge}--{seen.activity}", t["rdf:type"]
    node, frequency = t.iri("evidence", name), t.iri("evidence", f"{name}--frequency")
    sentences = {t.iri("evidence", f"{name}--{n}"): t.written(text) for n, text in enumerate(seen.sentences, 1)}
    corpus = t["frac:observedIn"], t.iri("source", source_name(plan.corpora[seen.activity]))
    properties = [
        (a, t["frac:Collocation"]),
        *((t["rdfs:member"], t.iri("sense", member)) for member in dict.fromkeys((base, collocate))),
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
    for attestation, text in sentences.items():  # FrAC's ontology has the one term, and its text the other
        yield (
            level,
            attestation,
            [(a, t["frac:Attestation"]), (t["rdf:value"], text), (t["frac:quotedText"], text), corpus],
        )


def _sense(t: Syntax, sense: Sense, language: str) -> Properties:
    yield t["rdf:type"], t["ontolex:LexicalSense"]
    yield t["cwn:senseId"], t.string(sense.id)
    if sense.key:
        yield t["cwn:senseKey"], t.string(sense.key)
    yield t["cwn:senseNumber"], t.integer(sense.number)
    yield t["ontolex:isSenseOf"], t.iri("entry", entry_name(sense.lemma, sense.pos, language))
    yield t["ontolex:isLexicalizedSenseOf"], t.concept(sense.concept)
    yield from _features(t, sense.gender)
    if sense.signpost:
        yield t["cwn:signpost"], t.written(sense.signpost)
    for each in sense.prepositions:
        yield t["cwn:prepositionPattern"], t.written(each.pattern)


def _concept(plan: GraphPlan, t: Syntax, concept: Concept) -> Properties:
    yield t["rdf:type"], t["ontolex:LexicalConcept"]
    yield t["rdfs:label"], (t.text if concept.is_synset else t.written)(", ".join(concept.lemmas))
    for hypernym in concept.hypernyms:
        yield t["skos:broader"], t.iri("wn30", hypernym)
    if not concept.is_synset:
        return
    yield t["cwn:synsetName"], t.string(concept.name)
    yield t["wn:ili"], t.iri("cili", f"i{concept.ili}")
    yield t["wn:ili"], t.iri("ili", f"i{concept.ili}")
    if concept.wn31:
        yield t["skos:exactMatch"], t.iri("wn31", concept.wn31)
    yield t["skos:exactMatch"], t.iri("pwn", f"wn30-{concept.id}")
    for babelnet_id in plan.extras.babelnet.get(concept.id, ()):
        yield t["skos:exactMatch"], t.iri("bn", babelnet_name(babelnet_id))
    if concept.id in plan.extras.definitions:
        definition, examples = plan.extras.definitions[concept.id]
        yield t["skos:definition"], t.text(definition)
        for example in dict.fromkeys(examples):
            yield t["skos:example"], t.text(example)


def _provenance(plan: GraphPlan, t: Syntax) -> Iterator[Resource]:
    lexicon = [(t["rdf:type"], t["lime:Lexicon"]), (t["lime:language"], t.string(plan.language))]
    yield 1, t.iri("lexicon", plan.language), lexicon
    for activity in plan.lexicon.activities:
        yield plan.activity_levels.get(activity.name, 0), t.iri("activity", activity.name), _activity(t, activity)
    corpora = set(map(source_name, plan.corpora.values()))
    for name, (level, source) in plan.sources().items():
        properties = [(t["rdf:type"], t["prov:Entity"]), (t["rdfs:label"], t.text(source.name))]
        if name in corpora:  # FrAC asks for a DCMI type
            properties.append((t["rdf:type"], t["dcmitype:Collection"]))
        facts = {"dct:rights": source.licence, "cwn:sha256": source.sha256}
        properties += [(t[term], t.string(value)) for term, value in facts.items() if value]
        yield level, t.iri("source", name), properties


def _activity(t: Syntax, activity: Activity) -> Properties:
    yield t["rdf:type"], t["prov:Activity"]
    yield t["rdfs:label"], t.text(activity.description)
    yield t["cwn:origin"], t.string(activity.origin)
    for name, value in activity.settings.items():
        yield t["cwn:setting"], t.string(f"{name}={value}")
    for name in dict.fromkeys(map(source_name, activity.sources)):
        yield t["prov:used"], t.iri("source", name)


def _entry(t: Syntax, level: float, word: Word, language: str) -> Iterator[Resource]:
    name = entry_name(word.lemma, word.pos, language)
    entry, canonical = t.iri("entry", name), t.iri("form", name)
    others, uses = {}, Counter[str]()
    for text, features in word.forms:  # "kept" is two forms: a past tense and a participle
        uses[text] += 1
        others[t.iri("form", f"{name}--{slug(text)}" + f".{uses[text]}" * (uses[text] > 1))] = text, features
    properties = [
        (t["rdf:type"], t["ontolex:LexicalEntry"]),
        (t["lexinfo:partOfSpeech"], t[f"lexinfo:{PARTS_OF_SPEECH[word.pos]}"]),
        *_features(t, word.gender),
        (t["ontolex:canonicalForm"], canonical),
        *((t["ontolex:otherForm"], form) for form in others),
    ]
    yield level, t.iri("lexicon", language), [(t["lime:entry"], entry)]
    yield level, entry, properties
    for form, (text, features) in ({canonical: (word.lemma, "")} | others).items():
        written = t["ontolex:writtenRep"], t.written(text)
        yield level, form, [(t["rdf:type"], t["ontolex:Form"]), written, *_features(t, features)]


def _features(t: Syntax, features: str) -> Properties:
    known = (value for value in features.split() if value in _PROPERTY_OF)
    return [(t[f"lexinfo:{_PROPERTY_OF[value]}"], t[f"lexinfo:{value}"]) for value in known]


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, ROWS_PER_TABLE)):
        yield batch
