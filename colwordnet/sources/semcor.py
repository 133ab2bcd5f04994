"""Which senses stand near which words in SemCor, the sense-tagged part of the Brown corpus."""

from collections import Counter
from functools import cache
from xml.etree import ElementTree

import msgspec

from colwordnet.files import atomic, cache_folder
from colwordnet.lexicon.records import Source, lemma_of
from colwordnet.progress import progress
from colwordnet.sources.download import nltk_resource

SEMCOR = Source("SemCor 3.0", "SemCor licence")
WINDOW = 4


@cache
def semcor_neighbours() -> dict[str, dict[str, int]]:
    """For each sense key, how often each lemma is within four words of it."""
    path = cache_folder() / "semcor-neighbours-1.msgpack"
    if not path.exists():
        counts: dict[str, Counter[str]] = {}
        for file in progress(sorted(nltk_resource("corpora/semcor").glob("brown*/tagfiles/*.xml")), "SemCor"):
            for sentence in ElementTree.parse(file).iter("s"):
                words = [
                    (word.get("lemma", word.text or "").lower(), word.get("lexsn")) for word in sentence.iter("wf")
                ]
                for place, (lemma, senses) in enumerate(words):
                    near = words[max(0, place - WINDOW) : place] + words[place + 1 : place + 1 + WINDOW]
                    for sense in senses.split(";") if senses else ():
                        counts.setdefault(f"{lemma}%{sense}", Counter()).update(lemma_of(word) for word, _ in near)
        with atomic(path) as draft:
            draft.write_bytes(msgspec.msgpack.encode(counts))
    return msgspec.msgpack.decode(path.read_bytes())
