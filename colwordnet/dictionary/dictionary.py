"""The words, senses and edges of one language, read from an index."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from msgspec import Raw, msgpack

from colwordnet.dictionary.index import Groups, Index, make_index
from colwordnet.dictionary.records import Collocation
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.columns import EdgeColumns, Kind, edge_of
from colwordnet.lexicon.file import Stored, expanded, stored
from colwordnet.lexicon.records import (
    Concept,
    Edge,
    EdgeKey,
    Evidence,
    Extras,
    Lexicon,
    Mistake,
    Sense,
    Word,
    lemma_of,
    part_of_speech,
)
from colwordnet.lexicon.spelling import folded, normal_word
from colwordnet.rdf.iris import BASE_IRI, edge_name, namespaces

T = TypeVar("T")
REMEMBERED_WORDS = 100_000


class Records(Generic[T]):
    """A list whose items are decoded when they are asked for."""

    def __init__(self, data: Raw, kind: type[T]) -> None:
        self._data, self._kind, self._decode = data, kind, msgpack.Decoder(kind).decode

    @cached_property
    def _items(self) -> list[Raw]:
        return msgpack.decode(self._data, type=list[Raw])

    def __getitem__(self, place: int) -> T:
        return self._decode(self._items[place])

    def __iter__(self) -> Iterator[T]:
        return iter(msgpack.decode(self._data, type=list[self._kind]))  # type: ignore[name-defined]


class Grouped:
    def __init__(self, groups: Groups) -> None:
        self._starts, self._members = memoryview(groups.starts).cast("I"), memoryview(groups.members).cast("I")

    def __getitem__(self, group: int) -> Sequence[int]:
        return self._members[self._starts[group] : self._starts[group + 1]]


class Dictionary:
    """It never changes, so any thread may use it. Lists of edges come with the most salient first."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.language, self.namespaces = index.language, namespaces(index.base_iri)
        self.corrections, self.corpora = index.corrections, index.corpora
        self.activities = {activity.name: activity for activity in index.activities}
        self.all_words, self.all_senses = Records(index.words, Word), Records(index.senses, Sense)
        self.all_concepts = Records(index.concepts, Concept)
        self._kinds = msgpack.decode(index.kinds, type=list[Kind])
        self._words_by_spelling, self._senses_by_word = Grouped(index.words_by_spelling), Grouped(index.senses_by_word)
        self._edges_by_role = Grouped(index.edges_by_base), Grouped(index.edges_by_collocate)
        self._base, self._collocate, self._kind, self._count = (
            memoryview(column).cast("I") for column in (index.base, index.collocate, index.kind, index.count)
        )
        self._confidence, self._salience, self._weights = (
            memoryview(column).cast("d") for column in (index.confidence, index.salience, index.word_weights)
        )
        self._pattern_starts = memoryview(index.pattern_starts).cast("Q")
        self.sense_ids = lru_cache(REMEMBERED_WORDS)(self._sense_ids)  # of a lemma and a part of speech

    @classmethod
    def of(cls, lexicon: Lexicon, base_iri: str = BASE_IRI) -> "Dictionary":
        """A dictionary that lives in memory only."""
        return cls(make_index(stored(lexicon), base_iri))

    def __len__(self) -> int:
        return len(self._base)

    # Words

    def words(self, text: str) -> list[Word]:
        """Each word of which the text is a form. Accents, hyphens and spaces count only if some word has the same."""
        found, typed = self.words_like(text), normal_word(text)
        exact = [w for w in found if w.lemma.lower() == typed or any(form.lower() == typed for form, _ in w.forms)]
        return sorted(exact or found, key=lambda word: word.lemma.lower() != typed)

    def words_like(self, text: str) -> list[Word]:
        """The words with a form that folds as the text does."""
        return [self.all_words[place] for place in self._word_places(folded(text))]

    def word(self, lemma: str, pos: str) -> Word | None:
        """The word with this dictionary form, in any letter case."""
        return next((word for _, word in self._headwords(lemma, pos)), None)

    def weight(self, word: Word, *, reverse: bool = False) -> float:
        """How much the word is used as a base or, with `reverse`, as a collocate: the salience of its edges."""
        return sum(
            self._weights[2 * place + reverse] for place, each in self._headwords(word.lemma, word.pos) if each == word
        )

    def commonness(self, word: Word) -> float:
        return self.weight(word) + self.weight(word, reverse=True)

    def words_beginning(self, text: str) -> list[Word]:
        """The words whose dictionary form begins so, the commonest first."""
        start = folded(text)
        groups = range(bisect_left(self.spellings, start), bisect_left(self.spellings, start + "\U0010ffff"))
        places = {place for group in groups for place in self._words_by_spelling[group]}
        ranked = sorted(places, key=lambda place: -self._weights[2 * place] - self._weights[2 * place + 1])
        return [word for word in map(self.all_words.__getitem__, ranked) if folded(word.lemma).startswith(start)]

    @cached_property
    def spellings(self) -> list[str]:
        """Every form of every word, folded and sorted."""
        return self._index.spellings.split("\n") if self._index.spellings else []

    @property
    def phrases(self) -> set[tuple[str, str]]:
        """The lemmas of several words, each with its part of speech."""
        places = (place for place, lemma in enumerate(self._lemmas) if " " in lemma or "-" in lemma)
        return {(self._lemmas[place].lower(), self.all_senses[place].pos) for place in places}

    # Senses and concepts

    def sense(self, id: str) -> Sense | None:
        return self.all_senses[self._sense_places[id]] if id in self._sense_places else None

    def senses(self, lemma: str, pos: str) -> list[Sense]:
        """In the order of their numbers."""
        return [
            self.all_senses[sense] for place, _ in self._headwords(lemma, pos) for sense in self._senses_by_word[place]
        ]

    def _sense_ids(self, lemma: str, pos: str) -> tuple[str, ...]:
        return tuple(sense.id for sense in self.senses(lemma, pos))

    def concept(self, id: str) -> Concept | None:
        return self.all_concepts[self._concept_places[id]] if id in self._concept_places else None

    def senses_of_concept(self, id: str) -> list[Sense]:
        return [self.all_senses[place] for place in self._senses_by_concept.get(id, ())]

    def concepts_named(self, english_word: str, pos: str) -> list[str]:
        """The concepts that have this word in lower case among their lemmas."""
        return [id for id in self._concepts_by_lemma.get(english_word, ()) if part_of_speech(id) == pos]

    # Edges

    def edges(self, sense_id: str, *, reverse: bool = False) -> list[Edge]:
        """The edges of which the sense is the base or, with `reverse`, the collocate."""
        return [self._edge(row) for row in self._rows([sense_id], reverse)]

    def word_edges(self, lemma: str, pos: str, *, reverse: bool = False) -> list[Edge]:
        """`edges`, over all the senses of a word."""
        return [self._edge(row) for row in self._rows(self.sense_ids(lemma, pos), reverse)]

    def edge(self, key: EdgeKey) -> Edge | None:
        return next((edge for edge in self.edges_between([key[0]], [key[2]]) if edge.category == key[1]), None)

    def edge_named(self, name: str) -> Edge | None:
        """The edge whose IRI has this local name."""
        for category in CATEGORIES:
            base, _, collocate = name.partition(edge_name("", category, ""))
            if base in self._ids_by_name and collocate in self._ids_by_name:
                return self.edge((self._ids_by_name[base], category, self._ids_by_name[collocate]))
        return None

    def partners(self, sense_id: str, *, reverse: bool = False) -> list[str]:
        """The sense at the other end of each of `edges`, which is much quicker to get."""
        ids, others = self._ids, self._base if reverse else self._collocate
        return [ids[others[row]] for row in self._rows([sense_id], reverse)]

    def edges_between(self, base_ids: Iterable[str], collocate_ids: Iterable[str]) -> list[Edge]:
        wanted = {self._sense_places.get(id) for id in collocate_ids}
        rows = [row for id in base_ids for row in self._rows([id], False) if self._collocate[row] in wanted]
        return sorted(map(self._edge, rows), key=lambda edge: -edge.salience)

    def pair_edges(self, base: str, construction: str, collocate: str) -> list[Edge]:
        """The edges of two lemmas in a construction, in any sense and category."""
        kind = CONSTRUCTIONS[construction]
        found = self.edges_between(self.sense_ids(base, kind.base), self.sense_ids(collocate, kind.collocate))
        return [edge for edge in found if edge.construction == construction]

    def has_edges(self, sense_id: str, *, reverse: bool = False) -> bool:
        return bool(self._rows([sense_id], reverse))

    def collocations(self, sense_ids: Iterable[str], *, reverse: bool = False, floor: float = 0) -> list[Collocation]:
        """The senses' edges as users see them, from the confidence `floor` up."""
        ids, lemmas, names, prefix = self._ids, self._lemmas, self._names, self.namespaces["edge"]
        patterns, starts, new = self._index.patterns, self._pattern_starts, tuple.__new__
        found = []
        for row in self._rows(sense_ids, reverse):
            if (confidence := self._confidence[row]) >= floor:
                base, collocate, kind = self._base[row], self._collocate[row], self._kinds[self._kind[row]]
                fields = (
                    lemmas[base],
                    lemmas[collocate],
                    kind.category,
                    confidence,
                    patterns[starts[row] : starts[row + 1]],
                    self.activities[kind.activity].origin,
                    ids[base],
                    ids[collocate],
                    prefix + edge_name(names[base], kind.category, names[collocate]),
                    self._salience[row],
                    kind.construction,
                    self.language,
                )
                found.append(new(Collocation, fields))  # a named tuple's own constructor is three times slower
        return sorted(found, key=lambda edge: (-edge.salience, edge.edge))  # ties as the templates have them

    def collocation(self, edge: Edge) -> Collocation:
        base, collocate = self._sense_places[edge.base], self._sense_places[edge.collocate]
        return Collocation(
            self._lemmas[base],
            self._lemmas[collocate],
            edge.category,
            edge.confidence,
            edge.pattern,
            self.activities[edge.activity].origin,
            edge.base,
            edge.collocate,
            self.namespaces["edge"] + edge_name(self._names[base], edge.category, self._names[collocate]),
            edge.salience,
            edge.construction,
            self.language,
        )

    # The rest of the lexicon

    @cached_property
    def evidence(self) -> dict[EdgeKey, list[Evidence]]:
        found = defaultdict(list)
        for seen in Records(self._index.evidence, Evidence):
            found[seen.edge].append(seen)
        return dict(found)

    @cached_property
    def mistakes(self) -> dict[tuple[str, str], list[Mistake]]:
        """By the base's lemma and the wrong collocate."""
        found = defaultdict(list)
        for mistake in Records(self._index.mistakes, Mistake):
            found[lemma_of(mistake.edge[0]), mistake.collocate].append(mistake)
        return dict(found)

    @cached_property
    def rejected(self) -> frozenset[EdgeKey]:
        return frozenset(msgpack.decode(self._index.rejected, type=list[EdgeKey]))

    @cached_property
    def extras(self) -> Extras:
        return msgpack.decode(self._index.extras, type=Extras)

    def lexicon(self) -> Lexicon:
        return expanded(self.stored())

    def stored(self) -> Stored:
        """All that was indexed. Its numbers are views of the index, so it is for reading, not for `write_stored`."""
        patterns = [self._index.patterns[start:end] for start, end in pairwise(self._pattern_starts)]
        numbers = self._base, self._collocate, self._kind, self._confidence, self._salience, self._count
        return Stored(
            language=self.language,
            activities=self._index.activities,
            concepts=list(self.all_concepts),
            words=list(self.all_words),
            senses=list(self.all_senses),
            corpora=self._index.corpora,
            corrections=self.corrections,
            evidence=list(Records(self._index.evidence, Evidence)),
            mistakes=list(Records(self._index.mistakes, Mistake)),
            rejected=sorted(self.rejected),
            edges=EdgeColumns(self._kinds, *numbers, patterns),
        )

    def _word_places(self, spelling: str) -> Sequence[int]:
        group = bisect_left(self.spellings, spelling)
        return self._words_by_spelling[group] if self.spellings[group : group + 1] == [spelling] else ()

    def _headwords(self, lemma: str, pos: str) -> list[tuple[int, Word]]:
        words = ((place, self.all_words[place]) for place in self._word_places(folded(lemma)))
        found = [(place, word) for place, word in words if word.pos == pos and word.lemma.lower() == lemma.lower()]
        return sorted(found, key=lambda each: each[1].lemma != lemma)

    def _rows(self, sense_ids: Iterable[str], reverse: bool) -> Sequence[int]:
        places, by_sense = self._sense_places, self._edges_by_role[reverse]
        groups = [by_sense[places[id]] for id in sense_ids if id in places]
        if len(groups) == 1:
            return groups[0]
        return sorted((row for group in groups for row in group), key=self._salience.__getitem__, reverse=True)

    def _edge(self, row: int) -> Edge:
        return edge_of(
            self._ids[self._base[row]],
            self._ids[self._collocate[row]],
            self._kinds[self._kind[row]],
            self._index.patterns[self._pattern_starts[row] : self._pattern_starts[row + 1]],
            self._confidence[row],
            self._salience[row],
            self._count[row],
        )

    @cached_property
    def _ids(self) -> list[str]:
        return msgpack.decode(self._index.sense_ids)

    @cached_property
    def _lemmas(self) -> list[str]:
        return msgpack.decode(self._index.sense_lemmas)

    @cached_property
    def _names(self) -> list[str]:
        return msgpack.decode(self._index.sense_names)

    @cached_property
    def _sense_places(self) -> dict[str, int]:
        return dict(zip(self._ids, range(len(self._ids)), strict=True))

    @cached_property
    def _ids_by_name(self) -> dict[str, str]:
        return dict(zip(self._names, self._ids, strict=True))

    @cached_property
    def _concept_places(self) -> dict[str, int]:
        return {id: place for place, id in enumerate(msgpack.decode(self._index.concept_ids))}

    @cached_property
    def _concepts_by_lemma(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for concept in self.all_concepts:
            for lemma in concept.lemmas:
                found[lemma.lower()].append(concept.id)
        return dict(found)

    @cached_property
    def _senses_by_concept(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, sense in enumerate(self.all_senses):
            found[sense.concept].append(place)
        return dict(found)
