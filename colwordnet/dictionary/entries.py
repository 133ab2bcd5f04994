"""Senses, entries and evidence as users see them."""

from collections.abc import Iterable, Mapping, Sequence

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
from colwordnet.lexicon.categories import CATEGORIES, PARTS_OF_SPEECH
from colwordnet.lexicon.records import Concept, Sense
from colwordnet.rdf.iris import PREFIXES, babelnet_name, sense_name


def sense_entries(
    dictionary: Dictionary, senses: Sequence[Sense], edges: Mapping[str, list[Collocation]]
) -> list[SenseEntry]:
    entries = []
    for sense in senses:
        categories: dict[str, list[Collocation]] = {name: [] for name in CATEGORIES}
        for edge in edges.get(sense.id, ()):
            categories[edge.category].append(edge)
        entries.append(SenseEntry(sense_info(dictionary, sense), {name: es for name, es in categories.items() if es}))
    return entries


def sense_info(dictionary: Dictionary, sense: Sense) -> SenseInfo:
    concept, word = dictionary.concept(sense.concept), dictionary.word(sense.lemma, sense.pos)
    assert concept and word  # a lexicon defines what its senses use
    parents = sorted(filter(None, map(dictionary.concept, concept.hypernyms)), key=lambda parent: parent.lemmas)
    definition, examples = dictionary.extras.definitions.get(concept.id, ("", ()))
    return SenseInfo(
        key=sense.id,
        lemma=sense.lemma,
        number=sense.number,
        synset=concept.id,
        name=concept.name,
        synonyms=tuple(lemma for lemma in concept.lemmas if lemma != sense.lemma),
        kind_of=tuple(lemma for parent in parents for lemma in parent.lemmas),
        definition=definition,
        examples=examples,
        links=_links(concept, dictionary.extras.babelnet.get(concept.id, [])),
        iri=dictionary.namespaces["sense"] + sense_name(sense.lemma, sense.concept, dictionary.language),
        part_of_speech=PARTS_OF_SPEECH[sense.pos],
        signpost=sense.signpost,
        prepositions=tuple(each.pattern for each in sense.prepositions),
        gender=sense.gender or word.gender,
        language=dictionary.language,
    )


def corpus_evidence(dictionary: Dictionary, edge: Collocation) -> list[CorpusEvidence]:
    """The most frequent first."""
    found = [
        CorpusEvidence(
            dictionary.activities[seen.activity].corpus.name,
            seen.frequency,
            seen.log_dice,
            seen.pmi,
            seen.log_likelihood,
            seen.sentences,
        )
        for seen in dictionary.evidence.get((edge.base_sense, edge.category, edge.collocate_sense), ())
    ]
    return sorted(found, key=lambda seen: (-seen.frequency, seen))


def distinct_patterns(edges: Iterable[Collocation]) -> list[Collocation]:
    """The first edge of each pattern."""
    best: dict[str, Collocation] = {}
    for edge in edges:
        best.setdefault(edge.pattern, edge)
    return list(best.values())


def _links(concept: Concept, babelnet_ids: list[str]) -> tuple[str, ...]:
    if not concept.is_synset:
        return ()
    matches = [PREFIXES["pwn"] + f"wn30-{concept.id}", *(PREFIXES["bn"] + babelnet_name(id) for id in babelnet_ids)]
    matches += [PREFIXES["wn31"] + concept.wn31] if concept.wn31 else []
    return *(f"{PREFIXES[prefix]}i{concept.ili}" for prefix in ("cili", "ili")), *sorted(matches)
