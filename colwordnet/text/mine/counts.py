"""Count the pairs of a corpus. Counts are whole numbers and examples are ranked, so any order of merging agrees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from spacy.symbols import NOUN

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.model.association import Association, association
from colwordnet.model.pairs import WordPair
from colwordnet.text.annotation import THRESHOLD
from colwordnet.text.annotator import deciders, open_classifier
from colwordnet.text.corpus import Passage
from colwordnet.text.matching import Match
from colwordnet.text.parsing import parse_passages

EXAMPLES = 3
IDEAL_EXAMPLE, LONGEST_EXAMPLE = 90, 300  # characters


class Settings(NamedTuple):
    language: str
    classifier: str | None


class Tally(msgspec.Struct, array_like=True, gc=False):
    """The occurrences of a pair."""

    pair: WordPair
    side: str  # as `Match` has it
    frequency: int
    plural: int  # those with the base in the plural
    feminine: int
    leading: int  # those with the collocate first
    examples: list[str]
    categories: dict[str, int] | None  # a classifier's votes

    def add(self, other: "Tally") -> None:
        self.frequency += other.frequency
        self.plural += other.plural
        self.feminine += other.feminine
        self.leading += other.leading
        self.examples = _best_examples([*self.examples, *other.examples])
        if other.categories:
            self.categories = Counter(self.categories) + Counter(other.categories)


class ChunkCounts(msgspec.Struct, array_like=True, gc=False):
    words: int
    tallies: list[Tally]


class PairScores(NamedTuple):
    tally: Tally
    association: Association
    exclusiveness: float  # the share of the collocate's uses that are with this base


def count_chunk(chunk: bytes, settings: Settings) -> bytes:
    """What a worker does: passages to `ChunkCounts`, both as MessagePack."""
    docs = parse_passages(msgspec.msgpack.decode(chunk, type=list[Passage]), settings.language)
    matcher = deciders(release_dictionary(settings.language), THRESHOLD)[0].matcher
    matches = [match for doc in docs for match in matcher.matches(doc)]
    categories: list[str | None] = [None] * len(matches)
    if classifier := open_classifier(settings.language, settings.classifier):
        categories = [each.category for each in classifier.predict([(each.base, each.collocate) for each in matches])]
    counts, sentences = CorpusCounts(), dict[tuple[int, int], str]()
    for match, category in zip(matches, categories, strict=True):
        base, features = match.base, str(match.base.morph) if match.base.pos == NOUN else ""
        shape = int("Number=Plur" in features), int("Gender=Fem" in features), int(match.collocate.i < base.i)
        votes = {category: 1} if category else None
        counts.count(Tally(match.pair, match.side, 1, *shape, [_example(match, sentences)], votes))
    words = sum(len(doc.text.split()) for doc in docs)
    return msgspec.msgpack.encode(ChunkCounts(words, list(counts.tallies.values())))


class CorpusCounts:
    def __init__(self) -> None:
        self.words = 0
        self.tallies: dict[tuple[WordPair, str], Tally] = {}

    def add(self, counted: bytes) -> None:
        chunk, shared = msgspec.msgpack.decode(counted, type=ChunkCounts), dict[str, str]()
        self.words += chunk.words
        for tally in chunk.tallies:
            tally.examples = [shared.setdefault(text, text) for text in tally.examples]  # one copy of a sentence
            self.count(tally)

    def count(self, tally: Tally) -> None:
        if (held := self.tallies.setdefault((tally.pair, tally.side), tally)) is not tally:
            held.add(tally)

    def scores(self, min_frequency: int = 1) -> Iterator[PairScores]:
        """Commonest first. A pair is measured among the pairs of its construction."""
        totals = Counter[tuple[str, ...]]()
        for tally in self.tallies.values():
            for margin in _margins(tally):
                totals[margin] += tally.frequency
        wanted = [tally for tally in self.tallies.values() if tally.frequency >= min_frequency]
        for tally in sorted(wanted, key=lambda each: (-each.frequency, each.pair, each.side)):
            base, collocate, total = map(totals.__getitem__, _margins(tally))
            yield PairScores(tally, association(tally.frequency, base, collocate, total), tally.frequency / collocate)


def _margins(tally: Tally) -> tuple[tuple[str, ...], ...]:
    (base, construction, collocate, preposition), side = tally.pair, tally.side
    return (construction, side, base), (construction, side, collocate, preposition), (construction, side)


def _example(match: Match, sentences: dict[tuple[int, int], str]) -> str:
    """The pair's sentence or, of a long one, the words around the pair. `sentences` keeps them by doc and token."""
    if (key := (id(match.base.doc), match.base.i)) in sentences:
        return sentences[key]
    sentence = match.base.sent
    if sentence.end_char - sentence.start_char <= LONGEST_EXAMPLE:
        sentences |= dict.fromkeys(((key[0], place) for place in range(sentence.start, sentence.end)), sentence.text)
        return sentences[key]
    first, last = sorted((match.base.i, match.collocate.i))
    around = sentence.doc[max(first - 8, sentence.start) : min(last + 9, sentence.end)].text
    return f"… {around[:LONGEST_EXAMPLE]} …"


def _best_examples(sentences: Sequence[str]) -> list[str]:
    """Whole sentences of a readable length come first."""

    def rank(text: str) -> tuple[bool, int, str]:
        return not (text[0].isupper() and text[-1] in ".!?"), abs(len(text) - IDEAL_EXAMPLE), text

    return sorted(set(sentences), key=rank)[:EXAMPLES]
