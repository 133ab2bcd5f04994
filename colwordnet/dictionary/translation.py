"""Translate an edge by meaning: by its base's concept, its category and its collocate's concept."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.dictionary.entries import distinct_patterns
from colwordnet.dictionary.records import Collocation
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, LEVELS, MEANINGLESS
from colwordnet.lexicon.records import Edge, Sense
from colwordnet.lexicon.spelling import folded

NEAR_CONCEPT = 0.6  # the worth of a concept that only shares an English word with the one asked for
LESSER_WORD = 0.85  # of an English word that is not its synset's first
SAME_CATEGORY = 0.3  # the worth of a collocate that has the category and nothing else in common
OTHER_CATEGORY = 0.6  # how much of a collocate's likeness counts where the two languages file it differently
COGNATE, COGNATE_LETTERS = 2.3, 5  # the gain of a fitting base that also begins as the one asked for does
VAGUE = ("good", "bad", "work", "falter", "damage", "prepare", MEANINGLESS)  # their words differ too much to stand in
WEAKEST = 0.15  # of the best translation's score


class Meaning(NamedTuple):
    """What is to be said. The senses are the source language's; a guess may have no sense for its collocate."""

    base: Sense
    construction: str
    category: str
    collocate: Sense | None


class Translator:
    def __init__(self, source: Dictionary, target: Dictionary) -> None:
        self._source, self._target = source, target
        self._english = lru_cache(REMEMBERED_WORDS)(self._english_words)

    def meaning(self, edge: Edge) -> Meaning:
        base = self._source.sense(edge.base)
        assert base
        return Meaning(base, edge.construction, edge.category, self._source.sense(edge.collocate))

    def translate(self, meaning: Meaning) -> list[tuple[float, Edge]]:
        """The target's edges that say it, with their scores, best first."""
        scored = [
            (closeness * self._fit(meaning, edge) * edge.salience**0.5, edge)
            for base, closeness in self._bases(meaning.base).items()
            for edge in self._target.edges(base)
            if _shape(edge.construction) == _shape(meaning.construction) and edge.confidence >= LEVELS["medium"]
        ]
        scored.sort(key=lambda each: -each[0])
        return [(score, edge) for score, edge in scored if score and score >= WEAKEST * scored[0][0]]

    def wordings(self, meaning: Meaning) -> list[Collocation]:
        """The translations as users see them: each pattern once."""
        return distinct_patterns(self._target.collocation(edge) for _, edge in self.translate(meaning))

    def _bases(self, base: Sense) -> dict[str, float]:
        """The target's senses for the base. Of two words for one concept, the one with the fuller entry is nearer."""
        same = self._target.senses_of_concept(base.concept)
        near = {
            sense: NEAR_CONCEPT
            for word in self._english(base.concept)
            for concept in self._target.concepts_named(word, base.pos)
            for sense in self._target.senses_of_concept(concept)
            if self._target.language != "en" or sense.lemma.lower() == word
        }
        closeness = near | {sense: 1.0 if self._is_main_word(sense) else LESSER_WORD for sense in same}
        stem = folded(base.lemma)[:COGNATE_LETTERS]
        closeness |= {s: worth * COGNATE for s, worth in closeness.items() if folded(s.lemma)[:COGNATE_LETTERS] == stem}
        sizes = {sense: len(self._target.partners(sense.id)) for sense in closeness}
        largest = max(sizes.values(), default=0) or 1
        return {sense.id: closeness[sense] * (size / largest) ** 0.25 for sense, size in sizes.items() if size}

    def _is_main_word(self, sense: Sense) -> bool:
        """WordNet lists a synset's commonest word first."""
        concept = self._target.concept(sense.concept)
        return not (concept and sense.key) or concept.lemmas[0] == sense.lemma

    def _fit(self, meaning: Meaning, edge: Edge) -> float:
        likeness, collocate = 0.0, self._target.sense(edge.collocate)
        if meaning.collocate and collocate:
            shared = not self._english(meaning.collocate.concept).isdisjoint(self._english(collocate.concept))
            likeness = 1.0 if collocate.concept == meaning.collocate.concept else NEAR_CONCEPT * shared
        if edge.category != meaning.category:
            return 0 if edge.category == CATEGORIES[meaning.category].opposite else OTHER_CATEGORY * likeness
        return likeness + SAME_CATEGORY * (likeness > 0 or edge.category not in VAGUE)

    def _english_words(self, concept_id: str) -> frozenset[str]:
        concept = self._source.concept(concept_id) or self._target.concept(concept_id)
        return frozenset(lemma.lower() for lemma in concept.lemmas) if concept else frozenset()


def confident_translations(source: Dictionary, target: Dictionary) -> Iterator[tuple[Collocation, Collocation, float]]:
    """Pairs of edges whose bases have one concept, and whose collocates have one too, in the same category.

    The chance that both edges are right comes with each.
    """
    concept_of = {sense.id: sense.concept for dictionary in (source, target) for sense in dictionary.all_senses}
    for concept in sorted({sense.concept for sense in source.all_senses if source.has_edges(sense.id)}):
        others = defaultdict(list)
        for edge in target.collocations([sense.id for sense in target.senses_of_concept(concept)]):
            others[_shape(edge.construction), edge.category, concept_of[edge.collocate_sense]].append(edge)
        for edge in source.collocations([sense.id for sense in source.senses_of_concept(concept)]) if others else ():
            for other in others.get((_shape(edge.construction), edge.category, concept_of[edge.collocate_sense]), ()):
                if (confidence := round(edge.confidence * other.confidence, 2)) >= LEVELS["medium"]:
                    yield edge, other, confidence


def _shape(construction: str) -> str:
    """One language's compound is another's "noun of noun" or adjective."""
    kind = CONSTRUCTIONS[construction]
    return "modified noun" if kind.base == "n" and kind.collocate != "v" else construction
