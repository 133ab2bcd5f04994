"""For a pair that a dictionary lacks, choose the senses and the wording that its edges suggest."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.languages import load_language
from colwordnet.lexicon.records import Sense, Wording
from colwordnet.model.votes import Votes

UNVOTED = 0.01  # what a pair of senses scores when no neighbour has it
OTHER_CATEGORY = 0.05  # the worth of a collocate's use in another category


class Choice(NamedTuple):
    base: Sense
    collocate: Sense
    base_probability: float
    collocate_probability: float


class Habits(NamedTuple):
    """How a sense is used as a collocate."""

    uses: Counter[tuple[str, str]]  # by construction and category
    wordings: dict[tuple[str, str], Counter[Wording]]


class Chooser:
    def __init__(self, dictionary: Dictionary, votes: Votes | None = None) -> None:
        self.dictionary, self.votes = dictionary, votes or Votes(dictionary)
        self._language = load_language(dictionary.language)
        self.habits = lru_cache(REMEMBERED_WORDS)(self._habits)
        self._shapes = lru_cache(REMEMBERED_WORDS)(self._base_shapes)

    def senses(self, bases: Sequence[Sense], construction: str, category: str, collocates: Sequence[Sense]) -> Choice:
        """The likeliest of the senses given for each word. A pair that the dictionary has keeps its senses."""
        known = self.dictionary.edges_between([each.id for each in bases], [each.id for each in collocates])
        if known := [edge for edge in known if edge.construction == construction]:
            edge = max(known, key=lambda edge: edge.category == category)
            by_id = {sense.id: sense for sense in (*bases, *collocates)}
            return Choice(by_id[edge.base], by_id[edge.collocate], 1.0, 1.0)
        if len(bases) == len(collocates) == 1:
            return Choice(bases[0], collocates[0], 1.0, 1.0)
        priors = {sense: self._prior(sense, construction, category) for sense in collocates}
        scores = {
            (base, collocate): (len(self.votes.collocates(base.id)) + 1 / base.number**2) ** 0.5
            * (UNVOTED + self.votes.share(base.id, [collocate.id]))
            * prior
            for base in bases
            for collocate, prior in priors.items()
        }
        base, collocate = max(scores, key=scores.__getitem__)
        of_base = sum(scores[base, each] for each in collocates)
        return Choice(base, collocate, of_base / sum(scores.values()), scores[base, collocate] / of_base)

    def wording(self, base: Sense, construction: str, category: str, collocate: Sense) -> Wording:
        """The pair's own wording, or the collocate's usual one with a determiner and number that the base allows."""
        if known := self.dictionary.pair_edges(base.lemma, construction, collocate.lemma):
            return max(known, key=lambda edge: (edge.base == base.id, edge.category == category)).wording
        usual = self.habits(collocate.id).wordings.get((construction, category))
        plain, shapes = self._language.plain_wording(construction), self._shapes(base.id, construction)
        if not usual:
            usual = Counter([plain])
        leads = Counter[tuple[str, str, bool, str]]()
        for wording, count in usual.items():
            leads[wording.preposition, wording.position, wording.passive, wording.object] += count
        preposition, position, passive, other = leads.most_common(1)[0][0]
        of_collocate = Counter[tuple[str, bool]]()
        for wording, count in usual.items():
            of_collocate[wording.determiner, wording.plural] += count * (wording.preposition == preposition)
        if not shapes and construction == "verb-noun":  # "the" is safe with a noun that may be uncountable
            shapes = Counter([(plain.determiner, False)])
        options = shapes or of_collocate
        determiner, plural = max(options, key=lambda shape: options[shape] * (of_collocate[shape] + 0.3))
        return Wording(preposition, determiner, plural, "", position, passive, other)  # type: ignore[arg-type]

    def _prior(self, collocate: Sense, construction: str, category: str) -> float:
        uses = self.habits(collocate.id).uses
        return (uses[construction, category] + OTHER_CATEGORY * (uses.total() ** 0.5 + 1 / collocate.number)) ** 0.5

    def _habits(self, collocate: str) -> Habits:
        wordings: dict[tuple[str, str], Counter[Wording]] = {}
        for edge in self.dictionary.edges(collocate, reverse=True):
            wordings.setdefault((edge.construction, edge.category), Counter())[edge.wording] += 1
        return Habits(Counter({kind: counts.total() for kind, counts in wordings.items()}), wordings)

    def _base_shapes(self, base: str, construction: str) -> Counter[tuple[str, bool]]:
        """The determiners and numbers that a base has in a construction."""
        edges = (edge for edge in self.dictionary.edges(base) if edge.construction == construction)
        return Counter((edge.wording.determiner, edge.wording.plural) for edge in edges)
