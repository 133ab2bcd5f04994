"""What the dictionary answers with."""

from typing import NamedTuple


class Collocation(NamedTuple):
    """An edge. Its senses are WordNet sense keys, or the ids of added senses; `edge` is its IRI."""

    base: str
    collocate: str
    category: str
    confidence: float
    pattern: str
    origin: str
    base_sense: str
    collocate_sense: str
    edge: str
    salience: float
    construction: str
    language: str


class SenseInfo(NamedTuple):
    key: str
    lemma: str
    number: int
    synset: str  # 11501381-n, or the id of a concept of ours
    name: str  # rain.n.01
    synonyms: tuple[str, ...]  # the English words of its concept
    kind_of: tuple[str, ...]  # the words of its hypernyms
    definition: str  # empty unless the graph was built with definitions
    examples: tuple[str, ...]
    links: tuple[str, ...]  # ILI and other wordnets
    iri: str
    part_of_speech: str
    signpost: str
    prepositions: tuple[str, ...]  # such as "interest in"
    gender: str
    language: str

    @property
    def label(self) -> str:
        """A few words that tell the sense from the word's others."""
        if self.signpost:
            return self.signpost
        if self.synonyms:
            return ("" if self.language == "en" else "= ") + ", ".join(self.synonyms[:3])
        return f"a kind of {self.kind_of[0]}" if self.kind_of else ""


class SenseEntry(NamedTuple):
    """One sense of a dictionary entry: its collocations by category, the most salient first."""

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
