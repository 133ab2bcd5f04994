"""The mapping from a lexicon to RDF. Every dump, the store and every export go through it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from math import inf

from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, PARTS_OF_SPEECH
from colwordnet.lexicon.records import Activity, Concept, Evidence, Sense, Word
from colwordnet.rdf.iris import babelnet_name, edge_name, entry_name, slug, source_name
from colwordnet.rdf.plan import EdgeTranslation, GraphPlan
from colwordnet.rdf.syntax import Resource, Syntax

_FEATURES = {  # LexInfo's properties, with the values that forms use
    "number": ("singular", "plural"),
    "gender": ("masculine", "feminine", "neuter"),
    "person": ("firstPerson", "secondPerson", "thirdPerson"),
    "tense": ("present", "past", "imperfect", "future"),
    "verbFormMood": ("indicative", "subjunctive", "conditional", "participle", "gerundive"),
    "degree": ("comparative", "superlative"),
}
_AS_PROPERTY = {value: f"lexinfo:{name} lexinfo:{value}" for name, values in _FEATURES.items() for value in values}


def resources(plan: GraphPlan, t: Syntax, floor: float = 0, below: float = inf) -> Iterator[Resource]:
    """The whole graph or, with bounds, the resources whose level is from `floor` to under `below`."""
    lexicon, confidences = plan.lexicon, plan.lexicon.edges.confidence
    yield from vocabulary(t) if floor <= 1 < below else ()
    yield from (resource for level, resource in _provenance(plan, t) if floor <= level < below)
    concepts = [t.concept(sense.concept) for sense in lexicon.senses]
    yield from _edges(plan, t, concepts, floor, below)
    yield from _links(plan, t, concepts, (row for row in plan.linking_edges if floor <= confidences[row] < below))
    yield from (_translation(t, each) for each in plan.translations if floor <= each.confidence < below)
    for level, seen in plan.evidence:
        if floor <= level < below:
            yield from _evidence(plan, t, seen)
    for sense, name, concept, level in zip(lexicon.senses, plan.sense_names, concepts, plan.sense_levels, strict=True):
        if floor <= level < below:
            yield t.iri("sense", name), _sense(t, sense, concept, plan.language)
    for word in lexicon.words:
        if floor <= plan.entry_levels.get((word.lemma, word.pos), -1) < below:
            yield from _entry(t, word, plan.language)
    for each in lexicon.concepts:
        if floor <= plan.concept_levels.get(each.id, 0) < below:
            yield t.concept(each.id), _concept(plan, t, each)


def vocabulary(t: Syntax) -> Iterator[Resource]:
    """The constructions and the categories."""
    for construction in CONSTRUCTIONS.values():
        properties = [
            t["rdf:type cwn:Construction"],
            t.has("rdfs:label", t.text(construction.label)),
            t.has("skos:example", t.text(construction.example)),
            t[f"cwn:basePartOfSpeech lexinfo:{PARTS_OF_SPEECH[construction.base]}"],
            t[f"cwn:collocatePartOfSpeech lexinfo:{PARTS_OF_SPEECH[construction.collocate]}"],
        ]
        yield t.iri("cwn", construction.name), properties
    yield t["cwn:categories"], [t["rdf:type skos:ConceptScheme"]]
    for category in CATEGORIES.values():
        properties = [
            t["rdf:type skos:Concept"],
            t["rdf:type cwn:Category"],
            t["skos:inScheme cwn:categories"],
            t.has("skos:prefLabel", t.text(category.name)),
            t.has("skos:definition", t.text(category.meaning)),
            t.has("skos:example", t.text(category.example)),
            *(t.has("cwn:lexicalFunction", t.string(function)) for function in category.functions),
            *(t[f"cwn:allowsConstruction cwn:{name}"] for name in category.constructions),
        ]
        if category.opposite:
            properties.append(t[f"cwn:opposite cwn:{category.opposite}"])
        yield t.iri("cwn", category.name), properties


def _edges(plan: GraphPlan, t: Syntax, concepts: list[str], floor: float, below: float) -> Iterator[Resource]:
    """Whatever edges share is spelled once. `concepts` are those of the senses, spelled."""
    edges, names = plan.lexicon.edges, plan.sense_names
    senses = t.iris("sense", names)
    subjects, objects = t.each_has("rdf:subject", concepts), t.each_has("rdf:object", concepts)
    sources, targets = t.each_has("vartrans:source", senses), t.each_has("vartrans:target", senses)
    statement, relation = t["rdf:type rdf:Statement"], t["rdf:type vartrans:SenseRelation"]
    predicate, has_pattern = t["rdf:predicate cwn:collocatesWith"], t["cwn:pattern"]
    corpora = {corpus.name: f"cwn:attestedIn source:{source_name(corpus)}" for corpus in plan.lexicon.corpora}
    attestation = cache(lambda attested_in: [t[corpora[name]] for name in attested_in])
    kinds = [
        (
            kind.category,
            t[f"vartrans:category cwn:{kind.category}"],
            t[f"cwn:construction cwn:{kind.construction}"],
            [t[f"prov:wasGeneratedBy activity:{kind.activity}"], *attestation(kind.attested_in)],
        )
        for kind in edges.kinds
    ]
    has_confidence = cache(lambda value: t.has("wn:confidenceScore", t.decimal(value)))
    has_salience = cache(lambda value: t.has("cwn:salience", t.decimal(value)))
    has_count = cache(lambda value: t.has("cwn:corpusCount", t.integer(value)))
    opening, closing = t.around_name("edge")
    for base, collocate, kind, confidence, salience, count, pattern in edges.rows():
        if floor <= confidence < below:
            category, has_category, has_construction, provenance = kinds[kind]
            properties = [
                statement,
                relation,
                subjects[base],
                predicate,
                objects[collocate],
                sources[base],
                targets[collocate],
                has_category,
                has_construction,
                has_confidence(confidence),
                has_salience(salience),
                f"{has_pattern} {t.written(pattern)}",
                *provenance,
            ]
            if count:
                properties.append(has_count(count))
            yield f"{opening}{edge_name(names[base], category, names[collocate])}{closing}", properties


def _links(plan: GraphPlan, t: Syntax, concepts: list[str], rows: Iterable[int]) -> Iterator[Resource]:
    """The triples that the edges reify."""
    edges, links = plan.lexicon.edges, t.each_has("cwn:collocatesWith", concepts)
    for base, of_base in groupby(rows, edges.base.__getitem__):
        yield concepts[base], [links[edges.collocate[row]] for row in of_base]


def _translation(t: Syntax, translation: EdgeTranslation) -> Resource:
    source, target, confidence = translation
    properties = [
        t["rdf:type vartrans:Translation"],
        t.has("vartrans:source", t.iri("edge", source)),
        t.has("vartrans:target", t.iri("edge", target)),
        t.has("wn:confidenceScore", t.decimal(confidence)),
    ]
    return t.iri("translation", f"{source}--{target}"), properties


def _evidence(plan: GraphPlan, t: Syntax, seen: Evidence) -> Iterator[Resource]:
    base, category, collocate = plan.names[seen.edge[0]], seen.edge[1], plan.names[seen.edge[2]]
    edge = edge_name(base, category, collocate)
    name = f"{edge}--{seen.activity}"
    node, frequency = t.iri("evidence", name), t.iri("evidence", f"{name}--frequency")
    sentences = {t.iri("evidence", f"{name}--{n}"): t.written(text) for n, text in enumerate(seen.sentences, 1)}
    corpus = t.has("frac:observedIn", t.iri("source", source_name(plan.corpora[seen.activity])))
    properties = [
        t["rdf:type frac:Collocation"],
        *t.each_has("rdfs:member", t.iris("sense", dict.fromkeys((base, collocate)))),
        t.has("frac:head", t.iri("sense", base)),
        corpus,
        t.has("frac:frequency", frequency),
        t.has("cwn:logDice", t.decimal(seen.log_dice)),
        t.has("cwn:pmi", t.decimal(seen.pmi)),
        t.has("cwn:logLikelihood", t.decimal(seen.log_likelihood)),
        t.has("prov:wasGeneratedBy", t.iri("activity", seen.activity)),
        *t.each_has("frac:attestation", sentences),
    ]
    yield t.iri("edge", edge), [t.has("cwn:evidence", node)]
    yield node, properties
    yield frequency, [t["rdf:type frac:Frequency"], t.has("rdf:value", t.integer(seen.frequency)), corpus]
    for attestation, text in sentences.items():
        quoted = t.has("rdf:value", text), t.has("frac:quotedText", text)  # FrAC's ontology and its text differ
        yield attestation, [t["rdf:type frac:Attestation"], *quoted, corpus]


def _sense(t: Syntax, sense: Sense, concept: str, language: str) -> list[str]:
    id = t.string(sense.id)
    properties = [t["rdf:type ontolex:LexicalSense"], t.has("cwn:senseId", id)]
    if sense.key:
        properties.append(t.has("cwn:senseKey", id))
    properties += [
        t.has("cwn:senseNumber", t.integer(sense.number)),
        t.has("ontolex:isSenseOf", t.iri("entry", entry_name(sense.lemma, sense.pos, language))),
        t.has("ontolex:isLexicalizedSenseOf", concept),
    ]
    if sense.gender:
        properties += _features(t, sense.gender)
    if sense.signpost:
        properties.append(t.has("cwn:signpost", t.written(sense.signpost)))
    for each in sense.prepositions:
        properties.append(t.has("cwn:prepositionPattern", t.written(each.pattern)))
    return properties


def _concept(plan: GraphPlan, t: Syntax, concept: Concept) -> list[str]:
    label = (t.text if concept.is_synset else t.written)(", ".join(concept.lemmas))
    properties = [t["rdf:type ontolex:LexicalConcept"], t.has("rdfs:label", label)]
    for hypernym in concept.hypernyms:
        properties.append(t.has("skos:broader", t.iri("wn30", hypernym)))
    if not concept.is_synset:
        return properties
    properties += [
        t.has("cwn:synsetName", t.string(concept.name)),
        t.has("wn:ili", t.iri("cili", f"i{concept.ili}")),
        t.has("wn:ili", t.iri("ili", f"i{concept.ili}")),
    ]
    if concept.wn31:
        properties.append(t.has("skos:exactMatch", t.iri("wn31", concept.wn31)))
    properties.append(t.has("skos:exactMatch", t.iri("pwn", f"wn30-{concept.id}")))
    for babelnet_id in plan.extras.babelnet.get(concept.id, ()):
        properties.append(t.has("skos:exactMatch", t.iri("bn", babelnet_name(babelnet_id))))
    if concept.id in plan.extras.definitions:
        definition, examples = plan.extras.definitions[concept.id]
        properties.append(t.has("skos:definition", t.text(definition)))
        properties += t.each_has("skos:example", map(t.text, dict.fromkeys(examples)))
    return properties


def _provenance(plan: GraphPlan, t: Syntax) -> Iterator[tuple[float, Resource]]:
    """Each resource with its level."""
    lexicon = [t["rdf:type lime:Lexicon"], t.has("lime:language", t.string(plan.language))]
    yield 1, (t.iri("lexicon", plan.language), lexicon)
    for activity in plan.lexicon.activities:
        yield plan.activity_levels.get(activity.name, 0), (t.iri("activity", activity.name), _activity(t, activity))
    corpora = set(map(source_name, plan.corpora.values()))
    for name, (level, source) in plan.sources().items():
        properties = [t["rdf:type prov:Entity"], t.has("rdfs:label", t.text(source.name))]
        if name in corpora:  # FrAC asks for a DCMI type
            properties.append(t["rdf:type dcmitype:Collection"])
        facts = {"dct:rights": source.licence, "cwn:sha256": source.sha256}
        properties += [t.has(term, t.string(value)) for term, value in facts.items() if value]
        yield level, (t.iri("source", name), properties)


def _activity(t: Syntax, activity: Activity) -> list[str]:
    return [
        t["rdf:type prov:Activity"],
        t.has("rdfs:label", t.text(activity.description)),
        t.has("cwn:origin", t.string(activity.origin)),
        *(t.has("cwn:setting", t.string(f"{name}={value}")) for name, value in activity.settings.items()),
        *t.each_has("prov:used", t.iris("source", dict.fromkeys(map(source_name, activity.sources)))),
    ]


def _entry(t: Syntax, word: Word, language: str) -> list[Resource]:
    """The entry, its place in the lexicon, and its forms."""
    name, is_form = entry_name(word.lemma, word.pos, language), t["rdf:type ontolex:Form"]
    entry, canonical = t.iri("entry", name), t.iri("form", name)
    properties = [
        t["rdf:type ontolex:LexicalEntry"],
        t[f"lexinfo:partOfSpeech lexinfo:{PARTS_OF_SPEECH[word.pos]}"],
        *_features(t, word.gender),
        t.has("ontolex:canonicalForm", canonical),
    ]
    forms, uses = [(canonical, [is_form, t.has("ontolex:writtenRep", t.written(word.lemma))])], dict[str, int]()
    for text, features in word.forms:
        uses[text] = number = uses.get(text, 0) + 1  # "kept" is two forms: a past tense and a participle
        form = t.iri("form", f"{name}--{slug(text)}" + (f".{number}" if number > 1 else ""))
        properties.append(t.has("ontolex:otherForm", form))
        forms.append((form, [is_form, t.has("ontolex:writtenRep", t.written(text)), *_features(t, features)]))
    return [(t.iri("lexicon", language), [t.has("lime:entry", entry)]), (entry, properties), *forms]


def _features(t: Syntax, features: str) -> list[str]:
    return [t[_AS_PROPERTY[value]] for value in features.split() if value in _AS_PROPERTY]
