"""Read lexicon format 1, which held English nouns with adjectives and verbs."""

from msgspec import Struct, field, json
from msgspec.structs import replace

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.merging import in_order
from colwordnet.lexicon.records import (
    Activity,
    Concept,
    Edge,
    EdgeKey,
    Evidence,
    Lexicon,
    Name,
    Probability,
    Sense,
    SynsetId,
    Word,
    Wording,
    part_of_speech,
)
from colwordnet.lexicon.wording import ENGLISH_ARTICLES, read_wording


class LexiconOne(Struct):
    activities: list[Activity]
    synsets: list[Concept]
    senses: list[tuple[str, str, SynsetId, int, tuple[str, ...]]]  # key, lemma, synset, number, forms
    edges: list[
        tuple[str, str, str, Probability, str, Name]
    ]  # base, category, collocate, confidence, pattern, activity
    evidence: list[Evidence] = field(default_factory=list)
    rejected: list[EdgeKey] = field(default_factory=list)


def read_format_one(document: bytes) -> Lexicon:
    return upgrade(json.decode(document, type=LexiconOne))


def upgrade(old: LexiconOne) -> Lexicon:
    """Patterns stay as they were. Confidence ordered the lists then, so it serves as the salience too.

    Raises KeyError for a sense or a category that is not defined.
    """
    words = {key: _word(lemma, part_of_speech(synset), forms) for key, lemma, synset, _, forms in old.senses}
    edges = []
    for base, category, collocate, confidence, pattern, activity in old.edges:
        noun, construction = words[base], CATEGORIES[category].constructions[0]
        plurals = [text for text, _ in noun.forms]
        wording = read_wording(pattern, noun.lemma, plurals, words[collocate].lemma, construction, ENGLISH_ARTICLES)
        wording = replace(wording or Wording(), position="")  # an adjective always came first
        edges.append(Edge(base, category, collocate, construction, confidence, confidence, wording, pattern, activity))
    return Lexicon(
        activities=old.activities,
        concepts=old.synsets,
        words=list({(word.lemma, word.pos): word for word in words.values()}.values()),
        senses=[Sense(key, lemma, synset, number) for key, lemma, synset, number, _ in old.senses],
        evidence=old.evidence,
        rejected=old.rejected,
        edges=in_order(edges),
    )


def _word(lemma: str, pos: str, forms: tuple[str, ...]) -> Word:
    """Format 1 kept no features, but a noun's forms were its plurals."""
    return Word(lemma, pos, tuple((text, "plural" if pos == "n" else "") for text in forms))
