"""Translate a collocation into another language by its meaning."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from colwordnet.checking.phrases import phrase_words, word_spans
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.records import Collocation
from colwordnet.dictionary.search import unknown_word
from colwordnet.dictionary.translation import Meaning, Translator
from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.graph.graph import open as open_graph
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import Edge
from colwordnet.model.pairs import WordPair
from colwordnet.model.scorer import PairScorer

GUESS = "guess"  # the origin of a translation whose source pair is not listed
PER_SENSE = 6


class Translation(NamedTuple):
    """The translations of a phrase in one sense of its base."""

    base_sense: str
    pattern: str  # as the source language's dictionary words it; empty for a guess
    category: str
    translations: list[Collocation]


def translate(phrase: str, *, source: str, target: str, graph: Graph | None = None) -> list[Collocation]:
    """The target language's collocations that say what the phrase says, best first.

    The phrase may be inflected, or be two bare words in either order. If the source language does not list the pair,
    it is translated by what its collocate usually means, and the results have the origin "guess".
    """
    senses = translate_by_sense(phrase, source=source, target=target, graph=graph)
    return list({each.edge: each for sense in senses for each in sense.translations}.values())


def translate_by_sense(phrase: str, *, source: str, target: str, graph: Graph | None = None) -> list[Translation]:
    """`translate`, with the senses of the phrase's base apart, the likeliest first."""
    graph = graph or open_graph()
    origin, destination = graph.dictionary(source), graph.dictionary(target)
    if origin is destination:
        raise ColWordNetError("Give two different languages to translate between.")
    translator, pairs = _translator(origin, destination), _pairs(origin, phrase)
    listed = _listed(origin, pairs)
    meanings = [(translator.meaning(edge), edge.pattern) for edge in listed] or [
        (m, "") for m in _guesses(origin, pairs)
    ]
    found: dict[str, Translation] = {}
    for meaning, pattern in meanings:
        distinct = translator.wordings(meaning)
        marked = [edge if listed else edge._replace(origin=GUESS) for edge in distinct[:PER_SENSE]]
        if marked:
            found.setdefault(meaning.base.id, Translation(meaning.base.id, pattern, meaning.category, marked))
    return list(found.values())


@lru_cache(6)
def _translator(source: Dictionary, target: Dictionary) -> Translator:
    return Translator(source, target)


def _pairs(dictionary: Dictionary, phrase: str) -> dict[WordPair, tuple[int, bool]]:
    """Each way to read two of the phrase's words as a pair, with how many words it covers and if their order fits."""
    language = load_language(dictionary.language)
    tokens = phrase_words(phrase)
    spans, grammar = list(word_spans(dictionary, tokens)), {*language.articles, *language.prepositions}
    content = [span for span in spans if span.end - span.start > 1 or tokens[span.start] not in grammar]
    pairs: dict[WordPair, tuple[int, bool]] = {}
    for base, collocate in permutations(content if len({span[:2] for span in content}) > 1 else spans, 2):
        for kind in CONSTRUCTIONS.values():
            apart = base.end <= collocate.start or collocate.end <= base.start
            if apart and (base.word.pos, collocate.word.pos) == (kind.base, kind.collocate):
                follows = language.position(kind.name, language.plain_wording(kind.name)) == "after"
                fit = base.end - base.start + collocate.end - collocate.start, follows == (collocate.start > base.start)
                pair = WordPair(base.word.lemma.lower(), kind.name, collocate.word.lemma.lower())
                pairs[pair] = max(fit, pairs.get(pair, fit))
    covered = {place for span in spans for place in range(span.start, span.end)}
    if not pairs and (unknown := [t for place, t in enumerate(tokens) if place not in covered and t not in grammar]):
        raise unknown_word(dictionary, unknown[0])
    return pairs


def _listed(dictionary: Dictionary, pairs: dict[WordPair, tuple[int, bool]]) -> list[Edge]:
    """The edges of the reading that covers most of the phrase. A verb's object is not taken for its subject."""
    edges = {pair: found for pair in pairs if (found := dictionary.pair_edges(*pair[:3]))}
    best = max(edges, key=lambda pair: (*pairs[pair], edges[pair][0].salience), default=None)
    return edges[best] if best else []


def _guesses(dictionary: Dictionary, pairs: dict[WordPair, tuple[int, bool]]) -> Iterator[Meaning]:
    scorer = PairScorer(dictionary)
    usable = [pair for pair in pairs if dictionary.word_edges(pair.base, CONSTRUCTIONS[pair.construction].base)]
    if pair := max(
        usable, key=lambda pair: (pairs[pair][0], scorer.probability(pair) * (1 + pairs[pair][1])), default=None
    ):
        kind, category = CONSTRUCTIONS[pair.construction], scorer.category(pair).category
        bases = [sense for sense in dictionary.senses(pair.base, kind.base) if dictionary.has_edges(sense.id)]
        choice = scorer.chooser.senses(bases, kind.name, category, dictionary.senses(pair.collocate, kind.collocate))
        yield Meaning(choice.base, kind.name, category, choice.collocate)
