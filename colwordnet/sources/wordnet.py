"""Princeton WordNet 3.0, as tables in memory."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from colwordnet.files import uncollected
from colwordnet.lexicon.identifiers import Identifier
from colwordnet.lexicon.records import Concept, Sense, lemma_of, part_of_speech
from colwordnet.sources.download import nltk_resource
from colwordnet.sources.tables import cached_table
from colwordnet.sources.wordnet_files import Synset, WordSense, read_wordnet


class WordNet:
    def __init__(self, synsets: Iterable[Synset], senses: Iterable[WordSense]) -> None:
        self.synsets = {synset.id: synset for synset in synsets}
        self.by_key = {sense.key: sense for sense in senses}
        words: dict[tuple[str, str], list[WordSense]] = defaultdict(list)
        for sense in sorted(self.by_key.values(), key=lambda sense: sense.number):
            words[lemma_of(sense.key), part_of_speech(sense.synset)].append(sense)
        self.words = dict(words)

    def senses(self, word: str, pos: str) -> list[WordSense]:
        """The senses of a lower-case word, commonest first."""
        return self.words.get((word, pos), [])

    def synset_of(self, sense_key: str) -> Synset:
        return self.synsets[self.by_key[sense_key].synset]

    def members(self, synset_id: str) -> list[WordSense]:
        words = dict.fromkeys(lemma.lower() for lemma in self.synsets[synset_id].lemmas)
        pos = part_of_speech(synset_id)
        return [sense for word in words for sense in self.senses(word, pos) if sense.synset == synset_id]

    def closure(self, synset_ids: Iterable[str], *symbols: str) -> set[str]:
        """The synsets and all that the pointers lead to: `@` for hypernyms, `~` for hyponyms."""
        found = frontier = set(synset_ids)
        while frontier := {to for id in frontier for to in self.synsets[id].related(*symbols)} - found:
            found |= frontier
        return found

    def identified(self, identifier: Identifier) -> str | None:
        """The synset that a name, an ILI id or a synset id of either version means."""
        if identifier.scheme == "name":
            word, pos, number = identifier.numbered_sense
            return next((sense.synset for sense in self.senses(word, pos) if sense.number == number), None)
        if identifier.scheme == "ili":
            return next((each.id for each in self.synsets.values() if each.ili == int(identifier.value)), None)
        ids = identifier.synset_ids
        if identifier.scheme == "wn31":
            return next((each.id for each in self.synsets.values() if each.wn31 in ids), None)
        return next((id for id in ids if id in self.synsets), None)

    def concept(self, synset_id: str) -> Concept:
        """The synset as a lexicon records it."""
        synset, first = self.synsets[synset_id], self.members(synset_id)[0]
        name = f"{first.key.partition('%')[0]}.{synset_id[-1]}.{first.number:02}"
        hypernyms = tuple(synset.related("@", "@i")) if synset_id[-1] == "n" else ()
        return Concept(synset_id, name, synset.ili, synset.wn31, synset.lemmas, hypernyms)

    def sense(self, key: str) -> Sense:
        """The sense as a lexicon records it."""
        return Sense(key, self._written(key), self.by_key[key].synset, self.by_key[key].number)

    def _written(self, sense_key: str) -> str:
        """The sense's word in WordNet's letter case."""
        sense, word = self.by_key[sense_key], lemma_of(sense_key)
        spellings = [lemma for lemma in self.synsets[sense.synset].lemmas if lemma.lower() == word]
        if len(spellings) == 1:
            return spellings[0]
        twins = sorted(each.key for each in self.members(sense.synset) if lemma_of(each.key) == word)
        return spellings[twins.index(sense_key)] if len(twins) > 1 else max(spellings)


@cache
def load_wordnet() -> WordNet:
    def read() -> tuple[list[Synset], list[WordSense]]:
        return read_wordnet(nltk_resource("corpora/wordnet"), nltk_resource("corpora/wordnet31"))

    with uncollected():
        return WordNet(*cached_table("wordnet-3.0-tables-1", tuple[list[Synset], list[WordSense]], read))
