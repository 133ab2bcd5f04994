"""A lexicon with its names and levels worked out once, ready to be spelled in any syntax."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from colwordnet.lexicon.records import Extras, Lexicon, Source
from colwordnet.rdf.iris import sense_name, source_name

K = TypeVar("K")


class Translation(NamedTuple):
    """From an edge of the lexicon to an edge of another language, both by their local names."""

    source: str
    target: str
    confidence: float


class GraphPlan:
    """A resource's level is the confidence of the best edge that needs it."""

    def __init__(
        self, lexicon: Lexicon, extras: Extras | None = None, translations: Sequence[Translation] = ()
    ) -> None:
        self.lexicon, self.extras, self.translations = lexicon, extras or Extras(), translations
        self.language = lexicon.language
        self.senses = {sense.id: sense for sense in lexicon.senses}
        self.names = {sense.id: sense_name(sense.lemma, sense.concept, self.language) for sense in lexicon.senses}
        self.concept_of = concept_of = {sense.id: sense.concept for sense in lexicon.senses}
        ranked = sorted(lexicon.edges, key=attrgetter("confidence"))
        self.sense_levels = {id: edge.confidence for edge in ranked for id in (edge.base, edge.collocate)}
        self.entry_levels = _best(((s.lemma, s.pos), self.sense_levels.get(s.id, 0)) for s in lexicon.senses)
        self.links: dict[str, dict[str, float]] = {}  # from concept to concept
        for edge in lexicon.edges:
            targets, target = self.links.setdefault(concept_of[edge.base], {}), concept_of[edge.collocate]
            if targets.get(target, -1) < edge.confidence:
                targets[target] = edge.confidence
        confidences = {edge.key: edge.confidence for edge in ranked} if lexicon.evidence else {}
        self.evidence = [(confidences[seen.edge], seen) for seen in lexicon.evidence if seen.edge in confidences]
        made = {edge.activity: edge.confidence for edge in ranked}
        self.activity_levels = _best([*made.items(), *((seen.activity, level) for level, seen in self.evidence)])
        observers = {seen.activity for _, seen in self.evidence}
        self.corpora = {each.name: each.corpus for each in lexicon.activities if each.name in observers}
        attested = {edge.attested_in: edge.confidence for edge in ranked}
        self._attesting = _best((name, level) for names, level in attested.items() for name in names)
        self.concept_levels = self._concept_levels()

    def sources(self) -> dict[str, tuple[float, Source]]:
        """Every input of the activities and every attesting corpus, by its local name, with its level."""
        used = [(each.name, source) for each in self.lexicon.activities for source in each.sources]
        levels = [(source, self.activity_levels.get(name, 0)) for name, source in (*used, *self.corpora.items())]
        levels += [(corpus, self._attesting.get(corpus.name, 0)) for corpus in self.lexicon.corpora]
        return {source_name(source): (level, source) for source, level in _best(levels).items()}

    def _concept_levels(self) -> dict[str, float]:
        levels = _best((self.concept_of[id], level) for id, level in self.sense_levels.items())
        hypernyms = {concept.id: concept.hypernyms for concept in self.lexicon.concepts}
        rising = list(levels)
        for child in rising:
            for parent in hypernyms[child]:
                if levels.get(parent, -1) < levels[child]:
                    levels[parent] = levels[child]
                    rising.append(parent)
        return levels


def _best(levels: Iterable[tuple[K, float]]) -> dict[K, float]:
    return dict(sorted(levels, key=lambda item: item[1]))
