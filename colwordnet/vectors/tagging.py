"""Tag running text with each word's commonest WordNet sense."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from lemminflect import getAllLemmas

from colwordnet.sources.wordnet import WordNet, load_wordnet

LONGEST_PHRASE = 3
LONGEST_SENTENCE = 100
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_SENTENCE_END = re.compile(r"[.!?][\"'”)]*\s")
_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
# WordNet would read these as iodine, Oregon, a tin and the like.
_FUNCTION_WORDS = frozenset(
    _WORD.findall("""a about above after against all also am an and any are as at be because been before being below
    between both but by can could did does down during each few for from he her here hers him his how i if in into is it
    its may me might more most must my no nor not of off on once only or other our out over s shall she should so some
    such than that the their them then there these they this those through to too under until up us very was we were
    what when where which while who whom whose why will with would you your""")
)


class Token(NamedTuple):
    """A word as it is, in lower case, and its sense key if it has one."""

    word: str
    sense: str = ""


class SenseTagger:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._phrase_starts = {word.partition(" ")[0] for word, _ in wordnet.words if " " in word} - _FUNCTION_WORDS
        self._sense, self._may_join = lru_cache(200_000)(self._commonest_sense), lru_cache(200_000)(self._starts_phrase)

    def sentences(self, text: str) -> Iterator[list[Token]]:
        for sentence in _SENTENCE_END.split(text.lower().replace("’", "'")):
            words = [word.removesuffix("'s") for word in _WORD.findall(sentence)]
            yield from (self.tag(words[at : at + LONGEST_SENTENCE]) for at in range(0, len(words), LONGEST_SENTENCE))

    def tag(self, words: list[str]) -> list[Token]:
        return [Token(unit.replace(" ", "_"), self._sense(unit)) for unit in self._join_phrases(words)]

    def _join_phrases(self, words: list[str]) -> Iterator[str]:
        """The words, with those that WordNet lists together as one: "heats up", "primary elections"."""
        at = 0
        while at < len(words):
            size = 1
            if self._may_join(words[at]):
                sizes = range(min(LONGEST_PHRASE, len(words) - at), 1, -1)
                size = next((size for size in sizes if self._entries(" ".join(words[at : at + size]))), 1)
            yield " ".join(words[at : at + size])
            at += size

    def _entries(self, text: str) -> list[tuple[str, str]]:
        """The words of WordNet that the text is a form of. A verb inflects its first word, and a noun its last."""
        (first, space, rest), (front, _, last) = text.partition(" "), text.rpartition(" ")
        possible = [(text, pos) for pos in "nvar"]
        possible += [(lemma + space + rest, pos) for lemma, pos in _lemmas(first) if pos == "v" or not space]
        possible += [(front + space + lemma, pos) for lemma, pos in _lemmas(last) if pos == "n"]
        return list(dict.fromkeys(entry for entry in possible if entry in self._wordnet.words))

    def _commonest_sense(self, text: str) -> str:
        entries = [] if text in _FUNCTION_WORDS else self._entries(text)
        senses = (sense for entry in entries for sense in self._wordnet.words[entry])
        return max(((sense.count + 1 / sense.number, sense.key) for sense in senses), default=(0, ""))[1]

    def _starts_phrase(self, word: str) -> bool:
        return word not in _FUNCTION_WORDS and not self._phrase_starts.isdisjoint([word, *dict(_lemmas(word))])


@lru_cache(200_000)
def _lemmas(word: str) -> list[tuple[str, str]]:
    known = getAllLemmas(word)
    found = [(lemma, _PARTS_OF_SPEECH[tag]) for tag in known if tag in _PARTS_OF_SPEECH for lemma in known[tag]]
    return found or [(word.removesuffix("s"), "n")]  # the plural of a noun too rare for the dictionary


@cache
def load_tagger() -> SenseTagger:
    return SenseTagger(load_wordnet())
