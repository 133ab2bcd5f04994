"""The seeds as edges between senses, not yet scored, with the signposts and the prepositions of those senses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import (
    Activity,
    Edge,
    EdgeKey,
    Lexicon,
    Mistake,
    PrepositionPattern,
    Sense,
    Wording,
    lemma_of,
)
from colwordnet.lexicon.table import NO_SENSE
from colwordnet.model.inventory import Inventory
from colwordnet.model.seeds import Seed, Seeds, SenseNote

SEEDS = "seeds"  # the activity


class SeedEdges:
    def __init__(self, seeds: Seeds) -> None:
        self.inventory = Inventory(Dictionary.of(Lexicon(seeds.language)))
        self._seeds, self._named = seeds, cache(self.inventory.named)
        mistaken = {note[:3] for note in seeds.mistakes if not note.preposition}
        accepted = [s for s in seeds.pairs if s.accepted and (s.base, s.construction, s.collocate) not in mistaken]
        sizes = Counter((seed.base, CONSTRUCTIONS[seed.construction].base, seed.base_sense) for seed in accepted)
        for use, _ in sizes.most_common():  # added senses are numbered as they are met
            self._sense(*use)
        self.noted = list(dict.fromkeys(map(self._note, seeds.senses)))
        self.seeds: dict[EdgeKey, Seed] = {}
        for seed in accepted:
            kind = CONSTRUCTIONS[seed.construction]
            base = self._sense(seed.base, kind.base, seed.base_sense)
            collocate = self._sense(seed.collocate, kind.collocate, seed.collocate_sense)
            self.seeds.setdefault((base, seed.category, collocate), seed)
        self.edges = [self.edge(key, seed.construction, seed.wording, SEEDS) for key, seed in self.seeds.items()]
        self.dictionary = Dictionary.of(self.inventory.lexicon(self.edges, [Activity(SEEDS, "seed", "")]))

    def edge(self, key: EdgeKey, construction: str, wording: Wording, activity: str) -> Edge:
        """With its pattern, and with scores of 1."""
        base, collocate = self.inventory.word_of(key[0]), self.inventory.word_of(key[2])
        pattern = self.inventory.language.pattern(base, collocate, construction, wording)
        return Edge(*key, construction, 1, 1, wording, pattern, activity)

    def mistakes(self, edges: Sequence[Edge]) -> list[Mistake]:
        """Each known mistake with the most salient edge that repairs it."""
        ranked = sorted(edges, key=lambda edge: edge.salience)
        repairs = {(lemma_of(edge.base), edge.construction, lemma_of(edge.collocate)): edge.key for edge in ranked}
        return [
            Mistake(repairs[note.base, note.construction, note.right], note.wrong, note.preposition, note.note)
            for note in self._seeds.mistakes
            if (note.base, note.construction, note.right) in repairs
        ]

    def add_missing_signposts(self, edges: Sequence[Edge]) -> None:
        """Where a word has several senses with edges, one with no signpost is told by a synonym or a broader word."""
        words = defaultdict(list)
        for sense in map(self.inventory.sense, sorted({edge.base for edge in edges})):
            words[sense.lemma, sense.pos].append(sense)
        for senses in (each for each in words.values() if len(each) > 1 and self.inventory.language.code == "en"):
            taken = {senses[0].lemma, *(sense.signpost for sense in senses)}
            for sense in (each for each in senses if not each.signpost):
                taken.add(signpost := next((word for word in self._related_words(sense) if word not in taken), ""))
                self.inventory.keep(replace(sense, signpost=signpost))

    def _related_words(self, sense: Sense) -> Iterator[str]:
        concept = self.inventory.concept(sense.concept)
        for each in (concept, *map(self.inventory.concept, concept.hypernyms)):
            yield from each.lemmas

    def _sense(self, lemma: str, pos: str, cell: str) -> str:
        """The sense's id. A seed that names none gets the word's first."""
        try:
            first = [] if cell else self.inventory.senses(lemma, pos)[:1]
            return (first[0] if first else self._named(lemma, pos, cell or NO_SENSE)).id
        except ColWordNetError as error:
            raise ColWordNetError(f"In the seeds of {lemma!r}: {error}") from error

    def _note(self, note: SenseNote) -> str:
        sense = self.inventory.sense(self._sense(note.word, note.pos, note.sense))
        word = self.inventory.word(sense.lemma, sense.pos, note.gender)
        patterns = []
        for text in filter(None, note.prepositions.split(", ")):
            before, _, after = text.replace("~s", "~").partition("~")
            lead = [part for part in before.split() if part not in self.inventory.language.articles] or before.split()
            pattern = self.inventory.language.smoothed(text.replace("~s", word.form("plural")).replace("~", word.lemma))
            if after.strip():
                patterns.append(PrepositionPattern(after.strip(), "after", pattern))
            elif lead:
                patterns.append(PrepositionPattern(" ".join(lead), "before", pattern))
        gender = note.gender if note.gender != word.gender else ""
        return self.inventory.keep(
            replace(sense, signpost=note.signpost, prepositions=tuple(patterns), gender=gender)
        ).id
