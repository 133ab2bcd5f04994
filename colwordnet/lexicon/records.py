"""What a lexicon holds. The field order and the constraints are the file format."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

SynsetId = Annotated[str, Meta(pattern=r"^[0-9]{8}-[nvasr]\Z")]
Name = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*\Z")]
Origin = Literal["seed", "predicted", "imported", "mined"]
EdgeKey = tuple[str, str, str]  # base sense key, category, collocate sense key


class Row(Struct, frozen=True, array_like=True, gc=False):
    """A record that is stored as a JSON array."""


class Synset(Row, frozen=True):
    id: SynsetId  # Princeton 3.0 offset and type
    name: str  # as in NLTK: rain.n.01
    ili: int
    wn31: SynsetId | None
    lemmas: tuple[str, ...]
    hypernyms: tuple[SynsetId, ...]


class Sense(Row, frozen=True):
    key: str
    lemma: str  # in WordNet's letter case, with spaces between words
    synset: SynsetId
    number: int  # its place among the lemma's senses, from 1
    forms: tuple[str, ...]  # inflections

    @property
    def pos(self) -> str:
        return part_of_speech(self.synset)


class Edge(Row, frozen=True):
    base: str
    category: str
    collocate: str
    confidence: Annotated[float, Meta(ge=0, le=1)]
    pattern: str
    activity: Name

    @property
    def key(self) -> EdgeKey:
        return self.base, self.category, self.collocate


class Evidence(Row, frozen=True):
    """What a corpus says about an edge. `activity` is the mining run, which names the corpus."""

    edge: EdgeKey
    activity: Name
    frequency: int
    log_dice: float
    pmi: float
    log_likelihood: float
    sentences: tuple[str, ...]


class Source(Struct, frozen=True):
    name: str
    licence: str = ""
    sha256: str = ""


class Activity(Struct, frozen=True):
    """One way in which edges came about, with its settings and inputs."""

    name: Name
    origin: Origin
    description: str
    settings: dict[str, str | float] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()


class Lexicon(Struct, frozen=True):
    activities: list[Activity]
    synsets: list[Synset]
    senses: list[Sense]
    edges: list[Edge]
    evidence: list[Evidence] = field(default_factory=list)
    rejected: list[EdgeKey] = field(default_factory=list)  # by the user: no lexicon built beside it brings them back


def part_of_speech(synset_id: str) -> str:
    """n, v, a or r: satellites count as adjectives."""
    return "a" if synset_id[-1] == "s" else synset_id[-1]


def lemma_of(sense_key: str) -> str:
    """The key's word, in lower case and with spaces."""
    return sense_key.partition("%")[0].replace("_", " ")


def merge(lexicons: Sequence[Lexicon]) -> Lexicon:
    """One lexicon from several. Of two edges with one key, the more confident stays."""
    if len(lexicons) == 1:
        return lexicons[0]
    every_edge = sorted((edge for lexicon in lexicons for edge in lexicon.edges), key=lambda edge: edge.confidence)
    rejected = {key for lexicon in lexicons for key in lexicon.rejected}
    merged = Lexicon(
        list({activity.name: activity for lexicon in lexicons for activity in lexicon.activities}.values()),
        list({synset.id: synset for lexicon in lexicons for synset in lexicon.synsets}.values()),
        list({sense.key: sense for lexicon in lexicons for sense in lexicon.senses}.values()),
        [],
        list({(seen.edge, seen.activity): seen for lexicon in lexicons for seen in lexicon.evidence}.values()),
        sorted(rejected),
    )
    return with_edges(merged, {edge.key: edge for edge in every_edge if edge.key not in rejected}.values())


def with_edges(lexicon: Lexicon, edges: Iterable[Edge]) -> Lexicon:
    """The lexicon with just these edges and the facts that they need, all in a fixed order."""
    kept = sorted(edges, key=lambda edge: (edge.base, edge.category, -edge.confidence, edge.collocate))
    keys = {edge.key for edge in kept} if lexicon.evidence else set()
    evidence = sorted((seen for seen in lexicon.evidence if seen.edge in keys), key=lambda e: (e.edge, e.activity))
    used = {edge.base for edge in kept} | {edge.collocate for edge in kept}
    senses = sorted((sense for sense in lexicon.senses if sense.key in used), key=lambda sense: sense.key)
    synsets = {synset.id: synset for synset in lexicon.synsets}
    wanted = frontier = {sense.synset for sense in senses}
    while frontier := {parent for id in frontier for parent in synsets[id].hypernyms} - wanted:
        wanted |= frontier
    names = {edge.activity for edge in kept} | {seen.activity for seen in evidence}
    activities = sorted((each for each in lexicon.activities if each.name in names), key=lambda each: each.name)
    return Lexicon(activities, [synsets[id] for id in sorted(wanted)], senses, kept, evidence, lexicon.rejected)
