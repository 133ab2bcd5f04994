"""The part of a lexicon that an export asks for, and its edges as flat rows."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple, get_args

from colwordnet.errors import ColWordNetError, UnknownWordError
from colwordnet.lexicon.categories import confidence_floor, find_category
from colwordnet.lexicon.corrections import names_sense
from colwordnet.lexicon.records import Lexicon, Origin, lemma_of, with_edges
from colwordnet.lexicon.table import normal_word
from colwordnet.rdf.iris import edge_name, namespaces
from colwordnet.rdf.mapping import GraphPlan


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
    senses = {key for word in words for key in _named_senses(lexicon, word)}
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
    return lexicon if len(edges) == len(lexicon.edges) else with_edges(lexicon, edges)


def _named_senses(lexicon: Lexicon, text: str) -> list[str]:
    """The senses of a lemma; failing that, of an inflected form; failing that, of an identifier."""
    word, name, senses = normal_word(text), text.strip().lower(), lexicon.senses
    synsets = {synset.id: synset for synset in lexicon.synsets}
    found = (
        [sense.key for sense in senses if lemma_of(sense.key) == word]
        or [sense.key for sense in senses if word in map(str.lower, sense.forms)]
        or [s.key for s in senses if name and not name.isdecimal() and names_sense(name, s, synsets[s.synset])]
    )
    if not found:
        raise UnknownWordError(text, get_close_matches(word, {lemma_of(sense.key) for sense in senses}, cutoff=0.75))
    return found


def edge_rows(plan: GraphPlan, base_iri: str) -> Iterator[EdgeRow]:
    origins = {activity.name: activity.origin for activity in plan.lexicon.activities}
    ilis = {synset.id: f"i{synset.ili}" for synset in plan.lexicon.synsets}
    namespace = namespaces(base_iri)["edge"]
    for edge in plan.lexicon.edges:
        base, collocate = plan.senses[edge.base], plan.senses[edge.collocate]
        yield EdgeRow(
            *(base.lemma, collocate.lemma, edge.category, edge.confidence, edge.pattern, origins[edge.activity]),
            *(base.key, collocate.key, base.synset, collocate.synset, ilis[base.synset], ilis[collocate.synset]),
            namespace + edge_name(plan.names[base.key], edge.category, plan.names[collocate.key]),
        )
