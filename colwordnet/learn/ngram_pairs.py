"""The pairs that the English n-gram model holds, read by the parts of speech that their words can have."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import log10

from lemminflect import getAllLemmas

from colwordnet.languages import load_language
from colwordnet.lexicon.records import Source
from colwordnet.sources.ngrams import read_ngrams
from colwordnet.sources.wordnet import load_wordnet

NGRAMS = Source("PocketSphinx English n-gram model", "BSD-2-Clause")
MIN_SHARE = 0.15  # of a form's uses, for it to be read as a part of speech
MIN_ASSOCIATION = -0.3  # the decimal logarithm of the pair's probability over chance
_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_DETERMINERS = frozenset("a an the his her their your my our its no some this that".split())
_PARTICLES = frozenset("up down out off on in over away back through".split())
_GRAMMAR = (
    _DETERMINERS | _PARTICLES | frozenset("i it he us me am is are was be as at so or not can will may s".split())
)
Pair = tuple[str, str, str]  # base, construction, collocate


@cache
def readings(form: str) -> dict[tuple[str, str], float]:
    """Each lemma and part of speech that a form can have, with its share of their uses in SemCor."""
    wordnet = load_wordnet()
    if form in _GRAMMAR or not form.isalpha():
        return {}
    inflected = {(lemmas[0], _PARTS[tag]) for tag, lemmas in getAllLemmas(form).items() if tag in _PARTS}
    options = inflected | {(form, pos) for pos in "nvar"} | ({(form[:-1], "n")} if form.endswith("s") else set())
    uses = {
        (lemma, pos): sum(sense.count for sense in senses) + 1
        for lemma, pos in options
        if (senses := [s for s in wordnet.senses(lemma, pos) if lemma in wordnet.synsets[s.synset].lemmas])
    }
    return {word: count / sum(uses.values()) for word, count in uses.items()}


def ngram_pairs() -> dict[Pair, float]:
    """With the decimal logarithm of their uses in a billion words."""
    ngrams, uses = read_ngrams(), defaultdict[Pair, float](float)
    for words, joint in (*ngrams.bigrams.items(), *ngrams.trigrams.items()):
        if joint - sum(ngrams.words[word] for word in words) > MIN_ASSOCIATION:
            for pair in set(_adjacent(*words) if len(words) == 2 else _apart(*words)):
                uses[pair] += 10 ** (joint + 9)
    return {pair: max(round(log10(count), 1), 0.1) for pair, count in uses.items() if pair[0] != pair[2]}


@cache
def _lemmas(form: str, pos: str) -> list[str]:
    """A participle may be read as an adjective, and an adjective in WordNet always is."""
    found = [
        lemma for (lemma, part), share in readings(form).items() if part == pos and (share >= MIN_SHARE or pos == "a")
    ]
    participle = pos == "a" and form.endswith(("ing", "ed")) and _lemmas(form, "v")
    return found or ([form] if participle else [])


def _pairs(base: str, base_pos: str, construction: str, collocate: str, pos: str, particle: str = "") -> Iterator[Pair]:
    for lemma in _lemmas(base, base_pos):
        yield from ((lemma, construction, f"{other} {particle}".strip()) for other in _lemmas(collocate, pos))


def _adjacent(first: str, second: str) -> Iterator[Pair]:
    if readings(first) and readings(second):
        yield from _pairs(second, "n", "adjective-noun", first, "a")
        yield from _pairs(second, "n", "verb-noun", first, "v")
        yield from _pairs(first, "n", "noun-verb", second, "v")
        yield from _pairs(second, "n", "noun-noun", first, "n")
        yield from _pairs(first, "n", "noun-noun", second, "n")
        yield from _pairs(second, "v", "adverb-verb", first, "r")
        yield from _pairs(first, "v", "adverb-verb", second, "r")
        yield from _pairs(second, "a", "adverb-adjective", first, "r")
        yield from _pairs(second, "a", "verb-adjective", first, "v") if not _lemmas(second, "n") else ()


def _apart(first: str, middle: str, last: str) -> Iterator[Pair]:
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
