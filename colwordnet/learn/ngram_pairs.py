"""The pairs that the English n-gram model holds, read by the parts of speech that their words can have."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import log10

from colwordnet.languages import load_language
from colwordnet.learn.headwords import form_readings
from colwordnet.lexicon.records import Source
from colwordnet.sources.ngrams import NGrams
from colwordnet.sources.wordnet import load_wordnet

NGRAMS = Source("PocketSphinx English n-gram model", "BSD-2-Clause")
MIN_SHARE = 0.15  # of a form's uses, for it to be read as a part of speech
MIN_ASSOCIATION = -0.3  # the decimal logarithm of the pair's probability over chance
_DETERMINERS = {"a", "an", "the", "his", "her", "their", "your", "my", "our", "its", "no", "some", "this", "that"}
_PARTICLES = {"up", "down", "out", "off", "on", "in", "over", "away", "back", "through"}
_GRAMMAR = _DETERMINERS | _PARTICLES | {"i", "it", "he", "us", "me", "as", "at", "so", "or", "not", "s"}
_GRAMMAR |= {"am", "is", "are", "was", "be", "can", "will", "may"}
PairKey = tuple[str, str, str]  # base, construction, collocate


def ngram_pairs(ngrams: NGrams) -> dict[PairKey, float]:
    """With the decimal logarithm of their uses in a billion words."""
    uses = defaultdict[PairKey, float](float)
    for words, joint in (*ngrams.bigrams.items(), *ngrams.trigrams.items()):
        if joint - sum(ngrams.words[word] for word in words) > MIN_ASSOCIATION:
            for pair in set(_adjacent(*words) if len(words) == 2 else _apart(*words)):
                uses[pair] += 10 ** (joint + 9)
    return {pair: max(round(log10(count), 1), 0.1) for pair, count in uses.items() if pair[0] != pair[2]}


@cache
def _lemmas(form: str, pos: str) -> list[str]:
    """A participle may be read as an adjective, and an adjective in WordNet always is."""
    if form in _GRAMMAR:
        return []
    found = [
        lemma
        for (lemma, part), share in form_readings(form).items()
        if part == pos and (share >= MIN_SHARE or pos == "a")
    ]
    participle = pos == "a" and form.endswith(("ing", "ed")) and _lemmas(form, "v")
    return found or ([form] if participle else [])


def _pairs(
    base: str, base_pos: str, construction: str, collocate: str, pos: str, particle: str = ""
) -> Iterator[PairKey]:
    for lemma in _lemmas(base, base_pos):
        yield from ((lemma, construction, f"{other} {particle}".strip()) for other in _lemmas(collocate, pos))


def _adjacent(first: str, second: str) -> Iterator[PairKey]:
    if form_readings(first) and form_readings(second):
        yield from _pairs(second, "n", "adjective-noun", first, "a")
        yield from _pairs(second, "n", "verb-noun", first, "v")
        yield from _pairs(first, "n", "noun-verb", second, "v")
        yield from _pairs(second, "n", "noun-noun", first, "n")
        yield from _pairs(first, "n", "noun-noun", second, "n")
        yield from _pairs(second, "v", "adverb-verb", first, "r")
        yield from _pairs(first, "v", "adverb-verb", second, "r")
        yield from _pairs(second, "a", "adverb-adjective", first, "r")
        yield from _pairs(second, "a", "verb-adjective", first, "v") if not _lemmas(second, "n") else ()


def _apart(first: str, middle: str, last: str) -> Iterator[PairKey]:
    if middle == "of":
        yield from _pairs(last, "n", "noun-of-noun", first, "n")
    if middle in _DETERMINERS or middle in load_language("en").prepositions:
        yield from _pairs(last, "n", "verb-noun", first, "v")
    if middle in _PARTICLES:
        yield from _pairs(last, "n", "verb-noun", first, "v", middle)
    if last in _PARTICLES:
        yield from (
            pair for pair in _pairs(first, "n", "noun-verb", middle, "v", last) if load_wordnet().senses(pair[2], "v")
        )
    if middle in ("was", "were", "been"):
        yield from _pairs(first, "n", "verb-noun", last, "v") if last.endswith(("ed", "en", "t")) else ()
