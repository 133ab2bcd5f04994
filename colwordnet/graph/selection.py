"""The part of a lexicon that an export asks for, and its edges as flat rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.search import find_senses, unknown_word
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import confidence_floor, find_category
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Lexicon, Origin
from colwordnet.rdf.iris import edge_name, namespaces
from colwordnet.rdf.plan import GraphPlan


class EdgeRow(NamedTuple):
    base: str
    collocate: str
    category: str
    confidence: float
    pattern: str
    origin: str
    base_sense: str
    collocate_sense: str
    base_synset: str
    collocate_synset: str
    base_ili: str
    collocate_ili: str
    edge: str
    salience: float
    construction: str
    language: str


def select(
    lexicon: Lexicon,
    categories: Sequence[str],
    min_confidence: str | float,
    origins: Sequence[str],
    words: Sequence[str],
) -> Lexicon:
    """The edges that pass every filter, with the facts that they need. An empty filter passes all."""
    floor, kinds = confidence_floor(min_confidence), {find_category(name).name for name in categories}
    wanted = {origin.lower() for origin in origins}
    if unknown := wanted - set(get_args(Origin)):
        raise ColWordNetError(f"There is no origin {min(unknown)!r}. The origins: {', '.join(get_args(Origin))}.")
    activities = {each.name for each in lexicon.activities if not wanted or each.origin in wanted}
    senses = _named_senses(lexicon, words) if words else set()
    edges = [
        edge
        for edge in lexicon.edges
        if edge.confidence >= floor
        and edge.activity in activities
        and (not kinds or edge.category in kinds)
        and (not words or edge.base in senses or edge.collocate in senses)
    ]
    if not edges:
        raise ColWordNetError("No edge passes these filters, so nothing was written.")
    whole = len(edges) == len(lexicon.edges)
    return lexicon if whole and not lexicon.corrections else with_edges(lexicon, edges, prepositions=whole)


def _named_senses(lexicon: Lexicon, words: Sequence[str]) -> set[str]:
    dictionary = Dictionary.of(replace(lexicon, edges=[]))
    found = {word: find_senses(dictionary, word) for word in words}
    if unknown := [word for word, senses in found.items() if not senses]:
        raise unknown_word(dictionary, unknown[0])
    return {sense.id for senses in found.values() for sense in senses}


def edge_rows(plan: GraphPlan, base_iri: str) -> Iterator[EdgeRow]:
    origins = {activity.name: activity.origin for activity in plan.lexicon.activities}
    ilis = {concept.id: f"i{concept.ili}" if concept.is_synset else "" for concept in plan.lexicon.concepts}
    namespace = namespaces(base_iri)["edge"]
    for edge in plan.lexicon.edges:
        base, collocate = plan.senses[edge.base], plan.senses[edge.collocate]
        yield EdgeRow(
            *(base.lemma, collocate.lemma, edge.category, edge.confidence, edge.pattern, origins[edge.activity]),
            *(base.id, collocate.id, base.concept, collocate.concept, ilis[base.concept], ilis[collocate.concept]),
            namespace + edge_name(plan.names[base.id], edge.category, plan.names[collocate.id]),
            *(edge.salience, edge.construction, plan.language),
        )
