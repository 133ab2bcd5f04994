"""The part of a lexicon that an export asks for, and its edges as flat rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.index import make_index
from colwordnet.dictionary.search import find_senses, unknown_word
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import confidence_floor, find_category
from colwordnet.lexicon.columns import only_rows
from colwordnet.lexicon.file import Stored, expanded, stored
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Origin
from colwordnet.rdf.iris import BASE_IRI, edge_name, namespaces
from colwordnet.rdf.plan import GraphPlan


class EdgeRow(NamedTuple):
    """The columns of an exported table. It has the synsets and their ILI ids, which a `Collocation` lacks."""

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
    lexicon: Stored,
    categories: Sequence[str],
    min_confidence: str | float,
    origins: Sequence[str],
    words: Sequence[str],
) -> Stored:
    """The edges that pass every filter, with the facts that they need. An empty filter passes all."""
    floor, named = confidence_floor(min_confidence), {find_category(name).name for name in categories}
    wanted, edges = {origin.lower() for origin in origins}, lexicon.edges
    if unknown := wanted - set(get_args(Origin)):
        raise ColWordNetError(f"There is no origin {min(unknown)!r}. The origins: {', '.join(get_args(Origin))}.")
    activities = {each.name for each in lexicon.activities if not wanted or each.origin in wanted}
    passes = [kind.activity in activities and (not named or kind.category in named) for kind in edges.kinds]
    rows = [row for row, kind in enumerate(edges.kind) if passes[kind] and edges.confidence[row] >= floor]
    if words:
        senses = _named_senses(lexicon, words)
        rows = [row for row in rows if edges.base[row] in senses or edges.collocate[row] in senses]
    if not rows:
        raise ColWordNetError("No edge passes these filters, so nothing was written.")
    if len(rows) == len(edges):
        return without_idle_facts(lexicon)
    part = expanded(replace(lexicon, edges=only_rows(edges, rows)))
    return stored(with_edges(part, part.edges, prepositions=False))


def without_idle_facts(lexicon: Stored) -> Stored:
    """Corrections may have left senses with no edge."""
    if not lexicon.corrections:
        return lexicon
    whole = expanded(lexicon)
    return stored(with_edges(whole, whole.edges))


def _named_senses(lexicon: Stored, words: Sequence[str]) -> set[int]:
    """By their places."""
    dictionary = Dictionary(make_index(replace(lexicon, edges=only_rows(lexicon.edges, [])), BASE_IRI))
    found = {word: find_senses(dictionary, word) for word in words}
    if unknown := [word for word, senses in found.items() if not senses]:
        raise unknown_word(dictionary, unknown[0])
    ids = {sense.id for senses in found.values() for sense in senses}
    return {place for place, sense in enumerate(lexicon.senses) if sense.id in ids}


def edge_rows(plan: GraphPlan, base_iri: str) -> Iterator[EdgeRow]:
    edges, senses, names = plan.lexicon.edges, plan.lexicon.senses, plan.sense_names
    origins = {activity.name: activity.origin for activity in plan.lexicon.activities}
    ilis = {concept.id: f"i{concept.ili}" if concept.is_synset else "" for concept in plan.lexicon.concepts}
    namespace = namespaces(base_iri)["edge"]
    for first, second, number, confidence, salience, _, pattern in edges.rows():
        base, collocate, kind = senses[first], senses[second], edges.kinds[number]
        yield EdgeRow(
            base.lemma,
            collocate.lemma,
            kind.category,
            confidence,
            pattern,
            origins[kind.activity],
            base.id,
            collocate.id,
            base.concept,
            collocate.concept,
            ilis[base.concept],
            ilis[collocate.concept],
            namespace + edge_name(names[first], kind.category, names[second]),
            salience,
            kind.construction,
            plan.language,
        )
