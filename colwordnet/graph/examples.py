"""Attach real sentences from the open corpora to the release's edges. The release has only their offsets."""

import gzip
from collections import defaultdict
from zlib import crc32

import msgspec
from msgspec.structs import replace

from colwordnet.errors import needs_extra
from colwordnet.files import DATA
from colwordnet.graph.recipe import PUBLISHED
from colwordnet.lexicon.records import Activity, EdgeKey, Evidence, Lexicon, Row, lemma_of

EXAMPLES_FILE = DATA / "en" / "examples.json.gz"


class Example(Row, frozen=True):
    """Where a corpus shows a pair, and what it counted. `check` is the CRC-32 of the sentence."""

    base: str
    construction: str
    collocate: str
    corpus: str
    passage: int
    start: int
    end: int
    check: int
    frequency: int
    log_dice: float
    pmi: float
    log_likelihood: float


def with_examples(lexicon: Lexicon) -> Lexicon:
    """A sentence goes to its pair's edge. A pair with edges in several senses of its base gets none."""
    with needs_extra("wordnet"):
        from colwordnet.sources.corpora import CORPORA, passages

        texts = {name: passages(name) for name in CORPORA}
    edges: dict[tuple[str, str, str], list[EdgeKey]] = defaultdict(list)
    for edge in lexicon.edges:
        edges[lemma_of(edge.base), edge.construction, lemma_of(edge.collocate)].append(edge.key)
    evidence = []
    for each in msgspec.json.decode(gzip.decompress(EXAMPLES_FILE.read_bytes()), type=list[Example]):
        keys = edges.get((each.base, each.construction, each.collocate), [])
        sentence = "".join(texts[each.corpus][each.passage : each.passage + 1])[each.start : each.end]
        if len({key[0] for key in keys}) == 1 and crc32(sentence.encode()) == each.check:
            scores = each.frequency, each.log_dice, each.pmi, each.log_likelihood
            evidence.append(Evidence(keys[0], f"examples-{each.corpus}", *scores, (sentence,)))
    activities = [
        Activity(f"examples-{name}", "mined", f"Examples from {source.name}", {PUBLISHED: "yes"}, (source,))
        for name, (source, _) in CORPORA.items()
        if any(seen.activity == f"examples-{name}" for seen in evidence)
    ]
    return replace(lexicon, activities=lexicon.activities + activities, evidence=lexicon.evidence + evidence)
