"""Which senses stand near which words in SemCor, the sense-tagged part of the Brown corpus."""

from collections import Counter
from functools import cache
from xml.etree import ElementTree

from colwordnet.lexicon.records import Source, lemma_of
from colwordnet.progress import progress
from colwordnet.sources.download import nltk_resource
from colwordnet.sources.tables import cached_table

SEMCOR = Source("SemCor 3.0", "SemCor licence")
WINDOW = 4


@cache
def semcor_neighbours() -> dict[str, dict[str, int]]:
    """For each sense key, how often each lemma is within four words of it."""
    return cached_table("semcor-neighbours-1", dict[str, dict[str, int]], _count_neighbours)


def _count_neighbours() -> dict[str, dict[str, int]]:
    counts: dict[str, Counter[str]] = {}
    for file in progress(sorted(nltk_resource("corpora/semcor").glob("brown*/tagfiles/*.xml")), "SemCor"):
        for sentence in ElementTree.parse(file).iter("s"):
            words = [(word.get("lemma", word.text or "").lower(), word.get("lexsn")) for word in sentence.iter("wf")]
            for place, (lemma, senses) in enumerate(words):
                near = words[max(0, place - WINDOW) : place] + words[place + 1 : place + 1 + WINDOW]
                for sense in senses.split(";") if senses else ():
                    counts.setdefault(f"{lemma}%{sense}", Counter()).update(lemma_of(word) for word, _ in near)
    return dict(counts)
