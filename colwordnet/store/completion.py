"""Complete the beginning of a word from the graph's nouns and collocates."""

import threading
from bisect import bisect_left
from heapq import nsmallest
from typing import NamedTuple

from colwordnet.lexicon.table import normal_word
from colwordnet.store.graph import Graph, checked_word
from colwordnet.store.words import Words


class Completion(NamedTuple):
    word: str
    base: bool
    collocate: bool


class Completer:
    """Reads the vocabulary once for each build of the graph."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._build, self._lock = graph, "", threading.Lock()
        self._words: list[Completion] = []

    def complete(self, beginning: str, limit: int = 10) -> list[Completion]:
        """The shortest words that begin so."""
        words, typed = self._vocabulary(), normal_word(checked_word(beginning))
        start, end = (bisect_left(words, edge, key=_spelling) for edge in (typed, typed + "\U0010ffff"))
        return nsmallest(limit, words[start:end], key=lambda each: len(each.word)) if typed else []

    def _vocabulary(self) -> list[Completion]:
        with self._lock:
            current = self._graph.current
            if current.target != self._build:
                bases, collocates = (set(Words(current.store).vocabulary(reverse)) for reverse in (False, True))
                words = (Completion(word, word in bases, word in collocates) for word in sorted(bases | collocates))
                self._words, self._build = sorted(words, key=_spelling), current.target
            return self._words


def _spelling(completion: Completion) -> str:
    return completion.word.lower()
