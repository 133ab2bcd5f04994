"""Choose the senses of a pair by the other words of its sentence."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from math import log

from spacy.symbols import ADJ, ADV, NOUN, PROPN, VERB
from spacy.tokens import Span

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import Edge, Sense, lemma_of
from colwordnet.model.chooser import UNVOTED, Chooser
from colwordnet.model.pairs import WordPair
from colwordnet.text.candidates import lemma

CONTENT = {NOUN, PROPN, VERB, ADJ, ADV}
# What a word that points at one sense alone adds to its logarithmic score. A partner adds less if there are many.
NAME, PARTNER = 6.0, 12.0
COMMON = 30  # a word that is the partner of this many senses is half as telling


def content_words(sentence: Span) -> set[str]:
    return {lemma(token) for token in sentence if token.pos in CONTENT}


class SenseChooser:
    def __init__(self, chooser: Chooser) -> None:
        self._chooser, self._dictionary = chooser, chooser.dictionary
        self._clues = lru_cache(REMEMBERED_WORDS)(self._find_clues)
        self._senses = lru_cache(REMEMBERED_WORDS)(self._dictionary.senses)
        self._weight = lru_cache(REMEMBERED_WORDS)(self._find_weight)

    def edge(self, edges: Sequence[Edge], context: Collection[str]) -> Edge:
        """Of a listed pair's edges, the one whose base fits the words around it."""
        if len({edge.base for edge in edges}) == 1:
            return edges[0]
        senses = list(filter(None, map(self._dictionary.sense, dict.fromkeys(edge.base for edge in edges))))
        scores = self._scores(senses, context, lemma_of(edges[0].collocate))
        return max(edges, key=lambda edge: scores[edge.base] + log(edge.confidence * edge.salience + UNVOTED))

    def senses(self, pair: WordPair, category: str, context: Collection[str]) -> tuple[str | None, str | None]:
        """The senses of an unlisted pair's base and collocate, as far as the dictionary has the words."""
        kind = CONSTRUCTIONS[pair.construction]
        bases, collocates = self._senses(pair.base, kind.base), self._senses(pair.collocate, kind.collocate)
        if not bases:
            return None, None
        scores, ids = self._scores(bases, context, pair.collocate), [sense.id for sense in collocates]
        base = max(bases, key=lambda each: scores[each.id] + log(UNVOTED + self._chooser.votes.share(each.id, ids)) / 2)
        return base.id, self._chooser.senses([base], kind.name, category, collocates)[1].id if collocates else None

    def _scores(self, senses: Sequence[Sense], context: Collection[str], collocate: str) -> dict[str, float]:
        """Earlier senses are commoner. A word of the context is shared among the senses that it points at."""
        scores, clues = {sense.id: -log(sense.number) for sense in senses}, {s.id: self._clues(s) for s in senses}
        found = {id: (words.keys() & context) - {collocate} for id, words in clues.items()}
        sharers = Counter(word for words in found.values() for word in words)
        for id, words in found.items():
            scores[id] += sum(clues[id][word] * self._weight(word) / sharers[word] for word in sorted(words))
        return scores

    def _find_clues(self, sense: Sense) -> dict[str, float]:
        """The sense's partners, the words of its concept and of the broader ones, and its signpost."""
        dictionary = self._dictionary
        partners = (*dictionary.partners(sense.id), *dictionary.partners(sense.id, reverse=True))
        own = dictionary.concept(sense.concept)
        concepts = filter(None, (own, *map(dictionary.concept, own.hypernyms if own else ())))
        names = " ".join([sense.signpost.replace(",", " "), *(name for each in concepts for name in each.lemmas)])
        clues = dict.fromkeys(map(lemma_of, partners), PARTNER / (len(partners) + 10) ** 0.5)
        clues |= dict.fromkeys(names.lower().split(), NAME)
        return {word: worth for word, worth in clues.items() if word != sense.lemma.lower() and len(word) > 2}

    def _find_weight(self, word: str) -> float:
        senses = (id for pos in "nvar" for id in self._dictionary.sense_ids(word, pos))
        return COMMON / (COMMON + sum(len(self._chooser.votes.users(id)) for id in senses))
