"""WordNet 3.0 in memory, and the facts that a lexicon takes from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.corrections import names_sense
from colwordnet.lexicon.records import (
    Activity,
    Edge,
    Evidence,
    Lexicon,
    Sense,
    Source,
    Synset,
    lemma_of,
    part_of_speech,
    with_edges,
)
from colwordnet.sources.download import nltk_resource
from colwordnet.sources.inflection import inflections
from colwordnet.sources.tables import cached_table
from colwordnet.sources.wordnet_files import Concept, WordSense, read_wordnet

WORDNET = Source("Princeton WordNet 3.0", "WordNet 3.0 licence")
POS_NAMES = {"n": "a noun", "v": "a verb", "a": "an adjective", "r": "an adverb"}


class WordNet:
    def __init__(self, concepts: Iterable[Concept], senses: Iterable[WordSense]) -> None:
        self.concepts = {concept.id: concept for concept in concepts}
        self.by_key = {sense.key: sense for sense in senses}
        words: dict[tuple[str, str], list[WordSense]] = defaultdict(list)
        for sense in sorted(self.by_key.values(), key=lambda sense: sense.number):
            words[lemma_of(sense.key), part_of_speech(sense.synset)].append(sense)
        self.words = dict(words)

    def senses(self, word: str, pos: str) -> list[WordSense]:
        """The senses of a lower-case word, commonest first."""
        return self.words.get((word, pos), [])

    def concept(self, sense_key: str) -> Concept:
        return self.concepts[self.by_key[sense_key].synset]

    def members(self, synset_id: str) -> list[WordSense]:
        words = dict.fromkeys(lemma.lower() for lemma in self.concepts[synset_id].lemmas)
        pos = part_of_speech(synset_id)
        return [sense for word in words for sense in self.senses(word, pos) if sense.synset == synset_id]

    def find(self, word: str, pos: str, cell: str = "") -> list[WordSense]:
        """The senses of the word that a table's sense cell allows; an error if there are none."""
        senses = self.senses(word, pos)
        if not senses:
            raise ColWordNetError(f"{word!r} is not {POS_NAMES[pos]} in WordNet")
        if not cell:
            return senses
        named = [sense for sense in senses if sense.key == cell] or [
            sense
            for sense in senses
            if names_sense(cell, Sense(sense.key, word, sense.synset, sense.number, ()), self.synset(sense.synset))
        ]
        if not named:
            raise ColWordNetError(f"{cell!r} is not a sense of {word!r} as {POS_NAMES[pos]}")
        return named

    def closure(self, synset_ids: Iterable[str], *symbols: str) -> set[str]:
        """The synsets and all that the pointers lead to: `@` for hypernyms, `~` for hyponyms."""
        found = frontier = set(synset_ids)
        while frontier := {to for id in frontier for to in self.concepts[id].related(*symbols)} - found:
            found |= frontier
        return found

    def written(self, sense_key: str) -> str:
        """The sense's word in WordNet's letter case."""
        sense, word = self.by_key[sense_key], lemma_of(sense_key)
        spellings = [lemma for lemma in self.concepts[sense.synset].lemmas if lemma.lower() == word]
        if len(spellings) == 1:
            return spellings[0]
        twins = sorted(each.key for each in self.members(sense.synset) if lemma_of(each.key) == word)
        return spellings[twins.index(sense_key)] if len(twins) > 1 else max(spellings)

    def synset(self, synset_id: str) -> Synset:
        concept, first = self.concepts[synset_id], self.members(synset_id)[0]
        name = f"{first.key.partition('%')[0]}.{synset_id[-1]}.{first.number:02}"
        hypernyms = tuple(concept.related("@", "@i")) if synset_id[-1] == "n" else ()
        return Synset(synset_id, name, concept.ili, concept.wn31, concept.lemmas, hypernyms)

    def sense(self, key: str) -> Sense:
        sense, lemma = self.by_key[key], self.written(key)
        return Sense(key, lemma, sense.synset, sense.number, inflections(lemma, part_of_speech(sense.synset)))

    def lexicon(
        self, edges: Sequence[Edge], activities: Sequence[Activity], evidence: Sequence[Evidence] = ()
    ) -> Lexicon:
        """The edges, with all the facts that `build` needs about their senses."""
        senses = [self.sense(key) for key in {edge.base for edge in edges} | {edge.collocate for edge in edges}]
        nouns = self.closure((sense.synset for sense in senses if sense.pos == "n"), "@", "@i")
        synsets = [self.synset(id) for id in nouns | {sense.synset for sense in senses}]
        return with_edges(Lexicon(list(activities), synsets, senses, [], list(evidence)), edges)


@cache
def load_wordnet() -> WordNet:
    def read() -> tuple[list[Concept], list[WordSense]]:
        return read_wordnet(nltk_resource("corpora/wordnet"), nltk_resource("corpora/wordnet31"))

    return WordNet(*cached_table("wordnet-3.0-tables-1", tuple[list[Concept], list[WordSense]], read))
