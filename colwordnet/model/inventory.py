"""The words and senses that a new lexicon can use: a dictionary's, WordNet's, and added ones."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import PARTS_OF_SPEECH
from colwordnet.lexicon.identifiers import names_sense, parse_identifier
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Activity, Concept, Edge, Lexicon, Sense, Word, added_sense_id, part_of_speech
from colwordnet.lexicon.table import NO_SENSE
from colwordnet.rdf.iris import own_concept_id

if TYPE_CHECKING:
    from colwordnet.sources.wordnet import WordNet


def wordnet() -> "WordNet":
    """Loaded only for what the dictionary lacks, so that most tables need no download."""
    with needs_extra("wordnet"):
        from colwordnet.sources.wordnet import load_wordnet

        return load_wordnet()


class Inventory:
    def __init__(self, known: Dictionary) -> None:
        self.known, self.language = known, load_language(known.language)
        self._senses: dict[str, Sense] = {}
        self._words: dict[tuple[str, str], Word] = {}
        self._concepts: dict[str, Concept] = {}
        self._added: dict[tuple[str, str], list[Sense]] = {}

    def senses(self, lemma: str, pos: str) -> list[Sense]:
        """The dictionary's senses of a word, or else WordNet's. Names come last."""
        found = self.known.senses(lemma, pos) or self._princeton(lemma, pos) or self._added.get((lemma, pos), [])
        found = [self._senses.get(sense.id, sense) for sense in found]
        return sorted(found, key=lambda sense: sense.lemma != lemma)

    def named(self, lemma: str, pos: str, cell: str) -> Sense:
        """The sense that a table's cell names. A synset that lacks the word, or `none`, gives an added sense."""
        if cell == NO_SENSE:
            return self.add(lemma, own_concept_id(lemma, pos, self.language.code))
        for senses in (self.known.senses, self._princeton):
            found = [each for each in senses(lemma, pos) if names_sense(cell, each, self.concept(each.concept))]
            if found:
                return found[0]
        if (synset := self._synset(cell)) and part_of_speech(synset) == pos:
            return self.add(lemma, synset)
        raise ColWordNetError(f"{cell!r} is not a sense of the {PARTS_OF_SPEECH[pos]} {lemma!r}")

    def add(self, lemma: str, concept_id: str, broader: Sequence[str] = ()) -> Sense:
        """The word's added sense with this concept. It is numbered after the senses that the word has."""
        id, pos = added_sense_id(lemma, concept_id), part_of_speech(concept_id)
        if sense := self._senses.get(id) or self.known.sense(id):
            return sense
        if concept_id == own_concept_id(lemma, pos, self.language.code):
            self._concepts[concept_id] = Concept(concept_id, "", 0, None, (lemma,), tuple(broader))
        added = self._added.setdefault((lemma, pos), [])
        others = (*self.known.senses(lemma, pos), *self._princeton(lemma, pos), *added)
        added.append(Sense(id, lemma, concept_id, max((each.number for each in others), default=0) + 1))
        return self.keep(added[-1])

    def keep(self, sense: Sense) -> Sense:
        """Use this record for the sense from now on."""
        self._senses[sense.id] = sense
        return sense

    def sense(self, id: str) -> Sense:
        return self._senses.get(id) or self.known.sense(id) or self.keep(wordnet().sense(id))

    def word(self, lemma: str, pos: str, gender: str = "") -> Word:
        if (lemma, pos) not in self._words:
            word = self.known.word(lemma, pos)
            with needs_extra("wordnet"):
                self._words[lemma, pos] = (
                    word if word and word.lemma == lemma else self.language.word(lemma, pos, gender)
                )
        return self._words[lemma, pos]

    def word_of(self, sense_id: str) -> Word:
        sense = self.sense(sense_id)
        word = self.word(sense.lemma, sense.pos)
        return replace(word, gender=sense.gender) if sense.gender else word

    def concept(self, id: str) -> Concept:
        if id not in self._concepts:
            self._concepts[id] = self.known.concept(id) or wordnet().concept(id)
        return self._concepts[id]

    def lexicon(
        self, edges: Sequence[Edge], activities: Sequence[Activity], also: Iterable[str] = (), **facts: Any
    ) -> Lexicon:
        """The edges with all that `build` needs about their senses and those in `also`. `facts` are further fields."""
        senses = [self.sense(id) for id in {*also, *(edge.base for edge in edges), *(edge.collocate for edge in edges)}]
        concepts: dict[str, Concept] = {}
        wanted = [sense.concept for sense in senses]
        for id in wanted:
            if id not in concepts:
                concepts[id] = self.concept(id)
                wanted += concepts[id].hypernyms
        words = [self.word(lemma, pos) for lemma, pos in {(sense.lemma, sense.pos) for sense in senses}]
        whole = Lexicon(self.language.code, list(activities), list(concepts.values()), words, senses, **facts)
        return with_edges(whole, edges)

    def _princeton(self, lemma: str, pos: str) -> list[Sense]:
        if self.language.code != "en":
            return []
        return [self.sense(sense.key) for sense in wordnet().senses(lemma, pos)]

    def _synset(self, cell: str) -> str | None:
        identifier = parse_identifier(cell)
        if identifier is None or identifier.scheme in ("sense", "babelnet"):
            return None
        if identifier.scheme == "wn30" and (ids := [id for id in identifier.synset_ids if self.known.concept(id)]):
            return ids[0]
        return wordnet().identified(identifier)
