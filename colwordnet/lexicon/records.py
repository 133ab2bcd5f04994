"""What a lexicon holds. The field order and the constraints are part of the file format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from colwordnet.lexicon.spelling import folded

SynsetId = Annotated[str, Meta(pattern=r"^[0-9]{8}-[nvasr]\Z")]
ConceptId = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_-]*-[nvasr]\Z")]
Name = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*\Z")]
LanguageCode = Annotated[str, Meta(pattern=r"^[a-z]{2,3}\Z")]
Probability = Annotated[float, Meta(ge=0, le=1)]
Origin = Literal["seed", "predicted", "imported", "mined"]
Determiner = Literal["", "a", "the", "some", "no", "one's", "someone's"]  # named in English for every language
Gender = Literal["", "masculine", "feminine", "neuter"]
EdgeKey = tuple[str, str, str]  # base sense, category, collocate sense
Form = tuple[str, str]  # its spelling, and LexInfo's names of its features, such as "present thirdPerson singular"


class Row(Struct, frozen=True, array_like=True, gc=False):
    """A record that is stored as a JSON array."""


class Concept(Row, frozen=True):
    """A Princeton 3.0 synset, or a meaning of our own that WordNet lacks."""

    id: ConceptId  # 11501381-n; ours are named after a word, as in comorbidity-n
    name: str  # as in NLTK: rain.n.01; empty for ours
    ili: int  # 0 for ours
    wn31: SynsetId | None
    lemmas: tuple[str, ...]
    hypernyms: tuple[SynsetId, ...]

    @property
    def is_synset(self) -> bool:
        return bool(self.ili)


class Word(Row, frozen=True):
    lemma: str  # in the dictionary's letter case, with spaces between words
    pos: Annotated[str, Meta(pattern=r"^[nvar]\Z")]
    forms: tuple[Form, ...] = ()
    gender: Gender = ""

    def form(self, *features: str) -> str:
        """The first form that has all these features, or else the lemma."""
        return next((text for text, has in self.forms if set(features) <= set(has.split())), self.lemma)

    def spellings(self) -> set[str]:
        """The lemma and the forms, folded."""
        return {folded(self.lemma), *[folded(text) for text, _ in self.forms]}


class PrepositionPattern(Row, frozen=True):
    """A preposition that a sense takes, as in "interest in" or "on holiday"."""

    preposition: str
    position: Literal["before", "after"]  # of the preposition, beside the word
    pattern: str


class Sense(Row, frozen=True):
    id: str  # Princeton's sense key, or what `added_sense_id` gives
    lemma: str
    concept: ConceptId
    number: int  # its place among the word's senses, from 1
    signpost: str = ""
    prepositions: tuple[PrepositionPattern, ...] = ()
    gender: Gender = ""  # where it is not the word's usual one: "le mode" beside "la mode"

    @property
    def pos(self) -> str:
        return part_of_speech(self.concept)

    @property
    def key(self) -> str:
        """Princeton's sense key. An added sense has none."""
        return "" if self.id.endswith(f"%{self.concept}") else self.id


class Wording(Row, frozen=True):
    """How the two words are put together. A language makes the pattern from this."""

    preposition: str = ""  # between the words: the "in" of "fall in love"
    determiner: Determiner = ""  # of the base
    plural: bool = False  # of the base
    complement: str = ""  # the preposition that follows: the "to" of "pay attention to"
    position: Literal["", "before", "after"] = ""  # of the collocate; empty where it is the construction's usual one
    passive: bool = False  # as in "be struck by lightning"
    object: Literal["", "someone", "something", "oneself"] = ""  # another one of the verb: "give someone a call"


class Edge(Row, frozen=True):
    base: str
    category: str
    collocate: str
    construction: str
    confidence: float  # that the pair is natural, and its category and senses are right
    salience: float  # that a learner's collocations dictionary would print it
    wording: Wording
    pattern: str
    activity: str
    attested_in: tuple[str, ...] = ()  # names from `Lexicon.corpora`
    count: int = 0  # in running text

    @property
    def key(self) -> EdgeKey:
        return self.base, self.category, self.collocate


class Mistake(Row, frozen=True):
    """A collocate that people wrongly use in place of an edge's: "do" for "make" in "make a mistake"."""

    edge: EdgeKey
    collocate: str  # a lemma
    preposition: str = ""
    note: str = ""  # why learners make it, such as "from Spanish perder"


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

    @property
    def corpus(self) -> Source:
        """What a mining run counted."""
        return self.sources[0] if self.sources else Source(self.name)


class Facts(Struct, frozen=True):
    """All of a lexicon but its edges."""

    language: LanguageCode = "en"
    activities: list[Activity] = field(default_factory=list)
    concepts: list[Concept] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    corpora: list[Source] = field(default_factory=list)  # in which edges are attested
    evidence: list[Evidence] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    rejected: list[EdgeKey] = field(default_factory=list)  # by the user: no lexicon built beside it brings them back
    corrections: list[Source] = field(default_factory=list)  # the tables that were applied


class Lexicon(Facts, frozen=True):
    """The edges of one language, with every fact that a graph needs about them."""

    edges: list[Edge] = field(default_factory=list)


class Extras(Struct, frozen=True):
    """What a build adds from outside the lexicon, by concept id."""

    definitions: dict[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)  # with examples
    babelnet: dict[str, list[str]] = field(default_factory=dict)  # ids such as bn:00097467a


WORDNET = Source("Princeton WordNet 3.0", "WordNet 3.0 licence")


def part_of_speech(concept_id: str) -> str:
    """n, v, a or r: satellites count as adjectives."""
    return "a" if concept_id[-1] == "s" else concept_id[-1]


def added_sense_id(lemma: str, concept_id: str) -> str:
    """The id of a sense that Princeton lacks, such as lluvia%11501381-n. It starts as a sense key does."""
    return f"{lemma.lower().replace(' ', '_')}%{concept_id}"


def lemma_of(sense_id: str) -> str:
    """The sense's word, in lower case and with spaces."""
    return sense_id.rpartition("%")[0].replace("_", " ")
