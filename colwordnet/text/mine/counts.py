"""Count the pairs of a corpus. Counts are whole numbers and examples are ranked, so any order of merging agrees."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from nltk.metrics import BigramAssocMeasures

from colwordnet.text.candidates import Candidate, Words, find_candidates
from colwordnet.text.corpus import Passage
from colwordnet.text.finder import Finder, parse_passages

EXAMPLES = 3
IDEAL_EXAMPLE, LONGEST_EXAMPLE = 90, 300  # characters


class Settings(NamedTuple):
    language: str
    threshold: float
    classifier: str | None


class Use(msgspec.Struct, array_like=True, gc=False):
    """The occurrences of a collocation that have one category or, outside the categories, one function."""

    words: Words
    label: str
    collocate: str
    frequency: int
    thousandths: int  # of confidence, summed
    examples: list[str]


class ChunkCounts(msgspec.Struct, array_like=True, gc=False):
    words: int
    pairs: list[tuple[Words, int]]
    uses: list[Use]


class PairScores(NamedTuple):
    words: Words
    frequency: int
    log_dice: float
    pmi: float
    log_likelihood: float
    use: Use | None  # the pair's commonest; None for a free combination

    @property
    def confidence(self) -> float | None:
        return round(self.use.thousandths / self.use.frequency / 1000, 3) if self.use else None


def count_chunk(chunk: bytes, settings: Settings) -> bytes:
    """What a worker does: passages to `ChunkCounts`, both as MessagePack."""
    passages = msgspec.msgpack.decode(chunk, type=list[Passage])
    candidates = [each for doc in parse_passages(passages, settings.language) for each in find_candidates(doc)]
    finder = Finder(settings.language, settings.threshold, Path(settings.classifier) if settings.classifier else None)
    uses = [
        Use(
            found.candidate.words,
            found.prediction.category or found.prediction.function,
            found.collocate,
            1,
            round(found.confidence * 1000),
            [_example(found.candidate)],
        )
        for found in finder.find(candidates)
    ]
    pairs = Counter(candidate.words for candidate in candidates)
    words = sum(len(passage.text.split()) for passage in passages)
    return msgspec.msgpack.encode(ChunkCounts(words, list(pairs.items()), uses))


class Counts:
    def __init__(self) -> None:
        self.words = 0
        self.pairs: Counter[Words] = Counter()
        self._uses: dict[Words, dict[str, Use]] = defaultdict(dict)

    def add(self, counted: bytes) -> None:
        chunk = msgspec.msgpack.decode(counted, type=ChunkCounts)
        self.words += chunk.words
        self.pairs.update(dict(chunk.pairs))
        for use in chunk.uses:
            if (held := self._uses[use.words].setdefault(use.label, use)) is not use:
                held.collocate = min(held.collocate, use.collocate)
                held.frequency += use.frequency
                held.thousandths += use.thousandths
                held.examples = _best_examples([*held.examples, *use.examples])

    def scores(self, min_frequency: int = 1) -> Iterator[PairScores]:
        """Commonest first. A pair is measured among the pairs of its syntax: modifier, object or subject."""
        bases, leads, totals = Counter[tuple[str, str]](), Counter[tuple[str, str]](), Counter[str]()
        for words, frequency in self.pairs.items():
            bases[words.syntax, words.base] += frequency
            leads[words.syntax, words.lead] += frequency
            totals[words.syntax] += frequency
        wanted = [item for item in self.pairs.items() if item[1] >= min_frequency]
        for words, frequency in sorted(wanted, key=lambda item: (-item[1], item[0])):
            table = frequency, (bases[words.syntax, words.base], leads[words.syntax, words.lead]), totals[words.syntax]
            uses = self._uses.get(words, {}).values()
            yield PairScores(
                words,
                frequency,
                round(14 + math.log2(BigramAssocMeasures.dice(*table)), 6),
                round(BigramAssocMeasures.pmi(*table), 6),
                round(BigramAssocMeasures.likelihood_ratio(*table), 6) + 0.0,
                max(uses, key=lambda use: (use.thousandths, use.label), default=None),
            )


def _example(candidate: Candidate) -> str:
    """The pair's sentence or, of a long one, the words around the base."""
    base = candidate.base
    if len(sentence := base.sent.text) <= LONGEST_EXAMPLE:
        return sentence
    first, last = sorted((base.i, candidate.collocate.i))
    around = base.doc[max(first - 8, base.sent.start) : min(last + 9, base.sent.end)].text
    return f"… {around[:LONGEST_EXAMPLE]} …"


def _best_examples(sentences: Sequence[str]) -> list[str]:
    """Whole sentences of a readable length come first."""

    def rank(text: str) -> tuple[bool, int, str]:
        return not (text[0].isupper() and text[-1] in ".!?") or text.isupper(), abs(len(text) - IDEAL_EXAMPLE), text

    return sorted(set(sentences), key=rank)[:EXAMPLES]
