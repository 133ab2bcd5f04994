"""What the graph answers with."""

from typing import NamedTuple


class Collocation(NamedTuple):
    """An edge. The two senses are WordNet sense keys; `edge` is the IRI of the reified statement."""

    base: str
    collocate: str
    category: str
    confidence: float
    pattern: str
    origin: str
    base_sense: str
    collocate_sense: str
    edge: str


class SenseInfo(NamedTuple):
    key: str
    lemma: str
    number: int
    synset: str  # 11501381-n
    name: str  # rain.n.01
    synonyms: tuple[str, ...]
    kind_of: tuple[str, ...]  # the words of its hypernyms
    definition: str  # empty unless the graph was built with definitions
    examples: tuple[str, ...]
    links: tuple[str, ...]  # ILI and other wordnets
    iri: str


class SenseEntry(NamedTuple):
    """One sense of a dictionary entry: its collocations by category, best first."""

    sense: SenseInfo
    categories: dict[str, list[Collocation]]


class CorpusEvidence(NamedTuple):
    """What one corpus says about an edge."""

    corpus: str
    frequency: int
    log_dice: float
    pmi: float
    log_likelihood: float
    sentences: tuple[str, ...]
