"""A lexicon with its names and levels worked out once, ready to be spelled in any syntax."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from colwordnet.lexicon.file import Stored
from colwordnet.lexicon.records import Evidence, Extras, Source
from colwordnet.rdf.iris import sense_name, source_name

K = TypeVar("K")


class EdgeTranslation(NamedTuple):
    """From an edge of the lexicon to an edge of another language, both by their local names."""

    source: str
    target: str
    confidence: float


class GraphPlan:
    """A resource's level is the confidence of the best edge that needs it. Senses and edges go by their places."""

    def __init__(
        self, lexicon: Stored, extras: Extras | None = None, translations: Sequence[EdgeTranslation] = ()
    ) -> None:
        self.lexicon, self.extras, self.translations = lexicon, extras or Extras(), translations
        self.language = lexicon.language
        senses, edges = lexicon.senses, lexicon.edges
        self.sense_names = [sense_name(sense.lemma, sense.concept, self.language) for sense in senses]
        self.sense_levels = _best_by_place(len(senses), edges.confidence, edges.base, edges.collocate)
        self.entry_levels = _best(zip([(sense.lemma, sense.pos) for sense in senses], self.sense_levels, strict=True))
        self.concept_levels = self._concept_levels()
        self.evidence = self._evidence() if lexicon.evidence else []
        kinds = list(zip(edges.kinds, _best_by_place(len(edges.kinds), edges.confidence, edges.kind), strict=True))
        observed = [(seen.activity, level) for level, seen in self.evidence]
        self.activity_levels = _best([*((kind.activity, level) for kind, level in kinds), *observed])
        self._attesting = _best((name, level) for kind, level in kinds for name in kind.attested_in)
        observers = {name for name, _ in observed}
        self.corpora = {each.name: each.corpus for each in lexicon.activities if each.name in observers}

    @cached_property
    def names(self) -> dict[str, str]:
        """The local name of each sense, by its id."""
        return dict(zip((sense.id for sense in self.lexicon.senses), self.sense_names, strict=True))

    @cached_property
    def linking_edges(self) -> Sequence[int]:
        """For each two concepts that edges join, the most confident of those edges."""
        edges, numbers = self.lexicon.edges, dict[str, int]()
        number = [numbers.setdefault(sense.concept, len(numbers)) for sense in self.lexicon.senses]
        best, width, confidence = dict[int, int](), len(numbers), edges.confidence
        for row, (base, collocate) in enumerate(zip(edges.base, edges.collocate, strict=True)):
            rival = best.setdefault(pair := number[base] * width + number[collocate], row)
            if rival != row and confidence[rival] < confidence[row]:
                best[pair] = row
        return array("I", best.values())

    def sources(self) -> dict[str, tuple[float, Source]]:
        """Every input of the activities and every attesting corpus, by its local name, with its level."""
        used = [(each.name, source) for each in self.lexicon.activities for source in each.sources]
        levels = [(source, self.activity_levels.get(name, 0)) for name, source in (*used, *self.corpora.items())]
        levels += [(corpus, self._attesting.get(corpus.name, 0)) for corpus in self.lexicon.corpora]
        return {source_name(source): (level, source) for source, level in _best(levels).items()}

    def _concept_levels(self) -> dict[str, float]:
        levels = _best(zip([sense.concept for sense in self.lexicon.senses], self.sense_levels, strict=True))
        hypernyms = {concept.id: concept.hypernyms for concept in self.lexicon.concepts}
        rising = list(levels)
        for child in rising:
            for parent in hypernyms.get(child, ()):
                if levels.get(parent, -1) < levels[child]:
                    levels[parent] = levels[child]
                    rising.append(parent)
        return levels

    def _evidence(self) -> list[tuple[float, Evidence]]:
        """With the confidence of each one's edge."""
        edges, ids = self.lexicon.edges, [sense.id for sense in self.lexicon.senses]
        wanted = {seen.edge for seen in self.lexicon.evidence}
        levels = {
            key: confidence
            for base, collocate, kind, confidence, *_ in edges.rows()
            if (key := (ids[base], edges.kinds[kind].category, ids[collocate])) in wanted
        }
        return [(levels[seen.edge], seen) for seen in self.lexicon.evidence if seen.edge in levels]


def _best(levels: Iterable[tuple[K, float]]) -> dict[K, float]:
    best: dict[K, float] = {}
    for key, level in levels:
        if best.setdefault(key, level) < level:
            best[key] = level
    return best


def _best_by_place(count: int, confidences: Sequence[float], *columns: Sequence[int]) -> list[float]:
    """For each of `count` places, the confidence of the best edge that names it in one of the columns."""
    best = [0.0] * count
    for column in columns:
        for place, confidence in zip(column, confidences, strict=True):
            if best[place] < confidence:
                best[place] = confidence
    return best
