"""How a phrase or a text uses its words: what both readers find, and what the judge is asked about."""

from typing import Literal, NamedTuple

from colwordnet.model.pairs import WordPair

OTHER = "other"  # any determiner but the articles and the possessives


class Term(NamedTuple):
    """A word in its place. `tag` is Penn Treebank's, where the reader knows which form the word has."""

    start: int
    end: int
    text: str
    lemma: str
    pos: str = ""  # n, v, a, r, or "pronoun" and "name" for what stands in a noun's place
    tag: str = ""


class NounPhrase(NamedTuple):
    noun: Term
    determiner: str  # "", "a", "the", "one's" or OTHER
    plural: bool
    modified: bool  # by an adjective or a noun before it
    article: Term | None  # the determiner's word
    opening: Term  # the first word after the determiner
    compound: bool = False  # a noun before it may give it a special sense, as in "market share"

    @property
    def shape(self) -> str:
        """The determiner and the number in one, as the usage table has them."""
        return shape_of(self.determiner, self.plural)


class Use(NamedTuple):
    """Two words in one of the constructions."""

    pair: WordPair
    base: Term
    collocate: Term
    phrase: NounPhrase | None = None  # of the base
    direct: bool = True  # the words stand in the order of a pattern, not in a passive or a relative clause
    preposition: Term | None = None
    particle: Term | None = None  # where it stands apart from its verb
    complement: Term | None = None  # the preposition that follows the base
    complement_object: Term | None = None
    other_object: bool = False  # as in "give him a call"
    loose: bool = False  # the verb may be doing something else, as in "make the party a success"
    article: Term | None = None  # an "a" or "an" just before the collocate


class Link(NamedTuple):
    """A word and a preposition: "depend on", "accuse someone of" or "on holiday". A bare object has none."""

    head: Term
    place: Literal["after", "object", "before"]
    preposition: Term | None
    object: Term | None  # of the preposition; for "before", the word that the preposition follows
    between: str = ""  # the words from the preposition to its object
    qualified: bool = False  # the object goes on, as in "on the morning of the wedding"

    @property
    def word(self) -> str:
        return self.preposition.lemma if self.preposition else ""


class Reading(NamedTuple):
    uses: list[Use]
    links: list[Link]
    phrases: list[NounPhrase]


def shape_of(determiner: str, plural: bool) -> str:
    """A wording's "some" and "no" count as OTHER, and "someone's" as "one's"."""
    kind = {"someone's": "one's", "some": OTHER, "no": OTHER}.get(determiner, determiner)
    return ("" if kind == "a" else kind) + "+" if plural else kind
