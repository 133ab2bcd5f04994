"""The index file: a lexicon laid out so that a process decodes only the parts that it asks for.

It is derived from a lexicon and can always be made again, so its format may change freely.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from msgspec import DecodeError, Raw, Struct, msgpack
from zlib_ng.zlib_ng import crc32

from colwordnet.files import atomic
from colwordnet.lexicon.file import Stored
from colwordnet.lexicon.records import Activity, Extras, Source
from colwordnet.rdf.iris import sense_name

_MARK = b"colwordnet index 1\n"


class Groups(Struct, frozen=True):
    """Numbers in groups: group n is `members[starts[n]:starts[n + 1]]`. Both are arrays of type I."""

    starts: bytes
    members: bytes


class Index(Struct, frozen=True):
    """Each `Raw` is MessagePack, and each `bytes` an array. Senses, words and edges go by their places."""

    language: str
    base_iri: str
    activities: list[Activity]
    corpora: list[Source]
    corrections: list[Source]
    sense_ids: Raw
    sense_lemmas: Raw
    sense_names: Raw
    senses: Raw
    words: Raw
    concept_ids: Raw
    concepts: Raw
    evidence: Raw
    mistakes: Raw
    rejected: Raw
    extras: Raw
    kinds: Raw
    spellings: str  # folded, sorted, one on each line
    words_by_spelling: Groups
    senses_by_word: Groups
    edges_by_base: Groups  # the most salient first
    edges_by_collocate: Groups
    word_weights: bytes  # for each word: the salience of its edges as a base, then as a collocate
    base: bytes
    collocate: bytes
    kind: bytes
    confidence: bytes
    salience: bytes
    count: bytes
    patterns: str  # joined
    pattern_starts: bytes


def make_index(lexicon: Stored, base_iri: str, extras: Extras | None = None) -> Index:
    edges, senses = lexicon.edges, lexicon.senses
    word_places = {(word.lemma, word.pos): place for place, word in enumerate(lexicon.words)}
    word_of_sense = [word_places[sense.lemma, sense.pos] for sense in senses]
    by_number = sorted(range(len(senses)), key=lambda place: senses[place].number)
    by_salience = sorted(range(len(edges)), key=edges.salience.__getitem__, reverse=True)
    weights = [0.0] * (2 * len(lexicon.words))
    for base, collocate, salience in zip(edges.base, edges.collocate, edges.salience, strict=True):
        weights[2 * word_of_sense[base]] += salience
        weights[2 * word_of_sense[collocate] + 1] += salience
    spellings = _spellings(lexicon)
    return Index(
        language=lexicon.language,
        base_iri=base_iri,
        activities=lexicon.activities,
        corpora=lexicon.corpora,
        corrections=lexicon.corrections,
        sense_ids=_raw([sense.id for sense in senses]),
        sense_lemmas=_raw([sense.lemma for sense in senses]),
        sense_names=_raw([sense_name(sense.lemma, sense.concept, lexicon.language) for sense in senses]),
        senses=_raw(senses),
        words=_raw(lexicon.words),
        concept_ids=_raw([concept.id for concept in lexicon.concepts]),
        concepts=_raw(lexicon.concepts),
        evidence=_raw(lexicon.evidence),
        mistakes=_raw(lexicon.mistakes),
        rejected=_raw(lexicon.rejected),
        extras=_raw(extras or Extras()),
        kinds=_raw(edges.kinds),
        spellings="\n".join(spellings),
        words_by_spelling=Groups(
            _array("I", accumulate(map(len, spellings.values()), initial=0)),
            _array("I", (place for places in spellings.values() for place in places)),
        ),
        senses_by_word=_groups(by_number, word_of_sense, len(lexicon.words)),
        edges_by_base=_groups(by_salience, edges.base, len(senses)),
        edges_by_collocate=_groups(by_salience, edges.collocate, len(senses)),
        word_weights=_array("d", weights),
        base=_array("I", edges.base),
        collocate=_array("I", edges.collocate),
        kind=_array("I", edges.kind),
        confidence=_array("d", edges.confidence),
        salience=_array("d", edges.salience),
        count=_array("I", edges.count),
        patterns="".join(edges.pattern),
        pattern_starts=_array("Q", accumulate(map(len, edges.pattern), initial=0)),
    )


def write_index(index: Index, path: Path) -> None:
    data = msgpack.encode(index)
    with atomic(path) as draft, draft.open("wb") as stream:
        stream.writelines([_header(data), data])


def read_index(path: Path) -> Index | None:
    """None if the file is missing, damaged or of another version."""
    try:
        content = memoryview(path.read_bytes())
        data = content[len(_header(b"")) :]
        return msgpack.decode(data, type=Index) if content[: -len(data)] == _header(data) else None
    except (FileNotFoundError, NotADirectoryError, DecodeError):
        return None


def _header(data: bytes | memoryview) -> bytes:
    return _MARK + crc32(data).to_bytes(4)


def _spellings(lexicon: Stored) -> dict[str, list[int]]:
    places: dict[str, list[int]] = defaultdict(list)
    for place, word in enumerate(lexicon.words):
        for spelling in word.spellings():
            places[spelling].append(place)
    return {spelling: places[spelling] for spelling in sorted(places)}


def _groups(order: list[int], group_of: Sequence[int], groups: int) -> Groups:
    sizes = Counter(group_of)
    starts = accumulate(map(sizes.__getitem__, range(groups)), initial=0)
    members = sorted(order, key=group_of.__getitem__)
    return Groups(_array("I", starts), _array("I", members))


def _array(kind: str, numbers: Iterable[float]) -> bytes:
    return array(kind, numbers).tobytes()


def _raw(value: object) -> Raw:
    return Raw(msgpack.encode(value))
