"""Make one lexicon of several, and cut a lexicon down to some of its edges."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from colwordnet.lexicon.records import Activity, Edge, EdgeKey, Lexicon, Sense, Word


def merge(lexicons: Sequence[Lexicon]) -> Lexicon:
    """One lexicon from several of one language.

    Of two edges with one key, a user's imported one stays; otherwise the more confident one does.
    """
    if len(lexicons) == 1:
        return lexicons[0]
    lexicons = list(_with_distinct_activities(lexicons))
    activities = {activity.name: activity for lexicon in lexicons for activity in lexicon.activities}
    imported = {name for name, activity in activities.items() if activity.origin == "imported"}
    edges: dict[EdgeKey, Edge] = {}
    for edge in (edge for lexicon in lexicons for edge in lexicon.edges):
        if (rival := edges.setdefault(edge.key, edge)) is not edge:
            loser, winner = sorted((rival, edge), key=lambda each: (each.activity in imported, each.confidence))
            attested = winner if winner.attested_in else loser
            edges[edge.key] = replace(winner, attested_in=attested.attested_in, count=attested.count)
    words = sorted((word for lexicon in lexicons for word in lexicon.words), key=_word_detail)
    senses = sorted((sense for lexicon in lexicons for sense in lexicon.senses), key=_sense_detail)
    rejected = {key for lexicon in lexicons for key in lexicon.rejected}
    merged = Lexicon(
        language=lexicons[0].language,
        activities=list(activities.values()),
        concepts=list({concept.id: concept for lexicon in lexicons for concept in lexicon.concepts}.values()),
        words=list({(word.lemma, word.pos): word for word in words}.values()),
        senses=list({sense.id: sense for sense in senses}.values()),
        corpora=list({corpus.name: corpus for lexicon in lexicons for corpus in lexicon.corpora}.values()),
        evidence=list({(each.edge, each.activity): each for lexicon in lexicons for each in lexicon.evidence}.values()),
        mistakes=list(dict.fromkeys(mistake for lexicon in lexicons for mistake in lexicon.mistakes)),
        rejected=sorted(rejected),
        corrections=list(dict.fromkeys(table for lexicon in lexicons for table in lexicon.corrections)),
    )
    return with_edges(merged, (edge for key, edge in edges.items() if key not in rejected))


def with_edges(lexicon: Lexicon, edges: Iterable[Edge], *, prepositions: bool = True) -> Lexicon:
    """The lexicon with just these edges and the facts that they need, all in a fixed order.

    With `prepositions`, a sense that has preposition patterns stays even if it has no edge.
    """
    kept = in_order(edges)
    keys = {edge.key for edge in kept} if lexicon.evidence or lexicon.mistakes else set()
    evidence = sorted((seen for seen in lexicon.evidence if seen.edge in keys), key=lambda e: (e.edge, e.activity))
    used = {edge.base for edge in kept} | {edge.collocate for edge in kept}
    used |= {sense.id for sense in lexicon.senses if prepositions and sense.prepositions}
    senses = sorted((sense for sense in lexicon.senses if sense.id in used), key=lambda sense: sense.id)
    words = {(sense.lemma, sense.pos) for sense in senses}
    concepts = {concept.id: concept for concept in lexicon.concepts}
    wanted = frontier = {sense.concept for sense in senses}
    while frontier := {parent for id in frontier for parent in concepts[id].hypernyms} - wanted:
        wanted |= frontier
    activities = {edge.activity for edge in kept} | {seen.activity for seen in evidence}
    corpora = {name for names in {edge.attested_in for edge in kept} for name in names}
    return replace(
        lexicon,
        activities=sorted((each for each in lexicon.activities if each.name in activities), key=lambda a: a.name),
        concepts=[concepts[id] for id in sorted(wanted)],
        words=sorted((w for w in lexicon.words if (w.lemma, w.pos) in words), key=lambda w: (w.lemma, w.pos)),
        senses=senses,
        corpora=[corpus for corpus in lexicon.corpora if corpus.name in corpora],
        evidence=evidence,
        mistakes=[mistake for mistake in lexicon.mistakes if mistake.edge in keys],
        edges=kept,
    )


def in_order(edges: Iterable[Edge]) -> list[Edge]:
    """By base, the most salient first."""
    return sorted(edges, key=lambda edge: (edge.base, -edge.salience, edge.category, edge.collocate))


def with_facts_of(lexicon: Lexicon, other: Lexicon) -> Lexicon:
    """The lexicon with the other's concepts, words and senses too, where it lacks them."""
    concepts, senses = {each.id for each in lexicon.concepts}, {each.id for each in lexicon.senses}
    words = {(each.lemma, each.pos) for each in lexicon.words}
    return replace(
        lexicon,
        concepts=lexicon.concepts + [each for each in other.concepts if each.id not in concepts],
        words=lexicon.words + [each for each in other.words if (each.lemma, each.pos) not in words],
        senses=lexicon.senses + [each for each in other.senses if each.id not in senses],
    )


def _word_detail(word: Word) -> tuple[bool, int]:
    return bool(word.gender), sum(bool(features) for _, features in word.forms)


def _sense_detail(sense: Sense) -> tuple[bool, int]:
    return bool(sense.signpost), len(sense.prepositions)


def _with_distinct_activities(lexicons: Sequence[Lexicon]) -> Iterator[Lexicon]:
    """Where different activities share a name, the later ones get a number, so that each edge keeps its sources."""
    taken: dict[str, Activity] = {}
    for lexicon in lexicons:
        names = {activity.name: _free_name(activity, taken) for activity in lexicon.activities}
        if any(old != new for old, new in names.items()):
            lexicon = replace(
                lexicon,
                activities=[replace(each, name=names[each.name]) for each in lexicon.activities],
                evidence=[replace(each, activity=names[each.activity]) for each in lexicon.evidence],
                edges=[replace(each, activity=names[each.activity]) for each in lexicon.edges],
            )
        yield lexicon


def _free_name(activity: Activity, taken: dict[str, Activity]) -> str:
    names = (activity.name if number == 1 else f"{activity.name}-{number}" for number in count(1))
    return next(name for name in names if taken.setdefault(name, activity) == activity)
