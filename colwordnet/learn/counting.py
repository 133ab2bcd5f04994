"""Count the pairs of the open English corpora, with the extraction that `mine` uses, and note where examples are."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Token

from colwordnet.learn.ngram_pairs import NGRAMS, PairKey, ngram_pairs
from colwordnet.learn.parsed_corpora import parsed_corpus
from colwordnet.model.counts import Counts, Seen
from colwordnet.sources.corpora import CORPORA
from colwordnet.sources.ngrams import read_ngrams
from colwordnet.text.candidates import Candidate, find_candidates
from colwordnet.text.parsing import load_parser

EXAMPLE_WORDS = range(6, 29)
MAX_DISTANCE = 3  # in words; pairs that stand further apart are where the parser errs


class Place(NamedTuple):
    """Of a sentence that shows a pair."""

    corpus: str
    passage: int
    start: int
    end: int
    preposition: str
    totals: tuple[int, ...] = ()  # in its corpus: of the pair, its base, its collocate and its construction


def count_open_corpora() -> tuple[Counts, dict[PairKey, list[Place]]]:
    counts, sources, places = Counter[PairKey](), Counter[PairKey](), defaultdict(list)
    for bit, name in enumerate(CORPORA):
        counted, examples = _count(name)
        counts.update(counted)
        sources.update(dict.fromkeys(counted, 1 << bit))
        for pair, place in examples:
            places[pair].append(place)
    ngrams = ngram_pairs(read_ngrams())
    seen = {
        pair: Seen(counts[pair], sources[pair] | (pair in ngrams) << len(CORPORA), ngrams.get(pair, 0))
        for pair in counts.keys() | ngrams.keys()
    }
    return Counts.of([*(corpus.source for corpus in CORPORA.values()), NGRAMS], seen), places


def _count(corpus: str) -> tuple[Counter[PairKey], list[tuple[PairKey, Place]]]:
    counts, totals, examples = Counter[PairKey](), Counter[tuple[str, ...]](), []
    for passage, doc in enumerate(parsed_corpus(corpus, load_parser("en"))):
        for candidate in find_candidates(doc):
            counts[pair := candidate.pair[:3]] += 1
            totals.update(_margins(pair))
            examples += [(pair, place) for place in _example(candidate, corpus, passage)]
    return counts, [
        (pair, place._replace(totals=(counts[pair], *map(totals.__getitem__, _margins(pair)))))
        for pair, place in examples
    ]


def _margins(pair: PairKey) -> list[tuple[str, ...]]:
    base, construction, collocate = pair
    return [(base, construction, ""), ("", construction, collocate), ("", construction, "")]


def _example(candidate: Candidate, corpus: str, passage: int) -> Iterator[Place]:
    """The candidate's sentence, if it is whole and the parse can be trusted."""
    base, collocate, pair = candidate
    first, last = sorted((base.i, collocate.i))
    if last - first <= MAX_DISTANCE and not any(map(_divides, base.doc[first + 1 : last])):
        sentence, usual_order = base.sent, (collocate.i < base.i) != (pair.construction == "noun-verb")
        whole = sentence[0].text[0].isupper() and sentence[-1].text in ".!?"
        if (
            whole
            and len(sentence) in EXAMPLE_WORDS
            and (usual_order or pair.construction in ("adverb-verb", "noun-noun"))
        ):
            yield Place(corpus, passage, sentence.start_char, sentence.end_char, pair.preposition)


def _divides(token: Token) -> bool:
    return token.is_punct or token.pos_ in ("NOUN", "PROPN", "VERB", "CCONJ", "SCONJ")
