"""What a learning method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.identifiers import parse_identifier
from colwordnet.lexicon.records import Lexicon, Source, lemma_of
from colwordnet.lexicon.spelling import normal_word
from colwordnet.lexicon.table import Pair
from colwordnet.model.counts import Counts
from colwordnet.model.seeds import Seeds
from colwordnet.sources.wordnet import load_wordnet

BaseWord = tuple[str, str]  # a lemma in lower case, and its part of speech
Triple = tuple[str, str, str]  # base, category, collocate


@dataclass(frozen=True)
class Bases:
    """Words, with all their senses, and single senses of other words."""

    words: frozenset[str] = frozenset()
    sense_keys: frozenset[str] = frozenset()

    def __contains__(self, sense_id: str) -> bool:
        return sense_id in self.sense_keys or lemma_of(sense_id) in self.words

    @property
    def lemmas(self) -> set[str]:
        return {*self.words, *map(lemma_of, self.sense_keys)}

    def noun_keys(self) -> frozenset[str]:
        return self.sense_keys | {sense.key for word in self.words for sense in load_wordnet().senses(word, "n")}


@dataclass(frozen=True)
class Task:
    seeds: Seeds
    seed_sources: tuple[Source, ...]
    counts: Counts
    bases: Bases | None = None  # None leaves the choice to the method
    own_rows: Mapping[Triple, Pair] = field(default_factory=dict)  # a user's seeds, whose scores and patterns stay
    held_out: bool = False  # an evaluation: fit every model again on these seeds
    sense_vectors: Path | None = None
    shared_vectors: Path | None = None
    babelnet: Path | None = None


Method = Callable[[Task], Lexicon]


def named_bases(names: Sequence[str]) -> Bases:
    """A word stands for its own senses; a synset for itself and all its hyponyms."""
    wordnet, words, keys = load_wordnet(), set(), set()
    for name in names:
        if (identifier := parse_identifier(name)) is None:
            words.add(normal_word(name))
        elif identifier.value in wordnet.by_key:
            keys.add(identifier.value)
        elif identifier.scheme not in ("sense", "babelnet") and (synset := wordnet.identified(identifier)):
            keys.update(sense.key for id in wordnet.closure([synset], "~") for sense in wordnet.members(id))
        else:
            raise ColWordNetError(f"The base {name!r} is no synset or sense of WordNet.")
    return Bases(frozenset(words), frozenset(keys))
