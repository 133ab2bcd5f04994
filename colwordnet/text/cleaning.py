"""Give the parser plain running text, and find its words again in the text as it was written."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, partial

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.languages import load_language
from colwordnet.text.annotation import Span
from colwordnet.text.markup import CONTINUED, HIDDEN

_UNSEEN = f"{HIDDEN}\u00ad\u200b\u2060\ufeff"  # markup, soft hyphens and marks of no width
_EDITS = re.compile(
    rf"(?P<broken>(?<=\w)[-\u2010\u00ad][ \t{HIDDEN}]*[\r\n][\s{HIDDEN}]*(?=\w))"
    rf"|(?P<gap>[\s{_UNSEEN}][\s{CONTINUED}{_UNSEEN}]+|[^\S ]|[{_UNSEEN}])"
    rf"|(?P<letter>.[\u0300-\u036f{CONTINUED}]+|[\ufb00-\ufb06])"
)
_SAME_LENGTH = str.maketrans("’\u2010\u2011", "'--")
_SENTENCE = re.compile(r"[^.!?]+")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_SHOUTED = re.compile(r"\b(?:[A-ZÀ-Ý]+ ){0,5}[A-ZÀ-Ý]{5,}(?: [A-ZÀ-Ý]+)*\b")  # shorter words may be acronyms
_CONJUNCTIONS = {"and", "or", "but", "nor", "y", "o", "et", "ou"}
_LONGEST_WORD = 40


class CleanText:
    """`text` has single spaces, whole words, composed letters and the letter case of ordinary sentences."""

    def __init__(self, written: str, language: str) -> None:
        self._edits: list[tuple[Span, Span]] = []  # where each is in `text`, and where it was
        pieces, done, length = [], 0, 0
        for found in _EDITS.finditer(written):
            replacement = _replacement(found, language)
            length += found.start() - done
            self._edits.append(((length, length + len(replacement)), found.span()))
            pieces += [written[done : found.start()], replacement]
            done, length = found.end(), length + len(replacement)
        text = "".join([*pieces, written[done:]]).translate(_SAME_LENGTH)
        self._margin = len(text) - len(text.lstrip())
        self.text = _SENTENCE.sub(partial(_in_sentence_case, _minor_words(language)), text.strip())

    def written_span(self, span: Span) -> Span:
        start = self._written(span[0])[0]
        return start, self._written(span[1] - 1)[1] if span[1] > span[0] else start

    def _written(self, offset: int) -> Span:
        """What a character of `text` was."""
        offset += self._margin
        if before := bisect_right(self._edits, offset, key=lambda edit: edit[0][0]):
            (_, end), was = self._edits[before - 1]
            if offset < end:
                return was
            offset += was[1] - end
        return offset, offset + 1


def _replacement(found: re.Match[str], language: str) -> str:
    if found.lastgroup == "gap":
        return " " if any(map(str.isspace, found[0])) else ""
    if found.lastgroup == "letter":
        return unicodedata.normalize("NFKC", found[0].replace(CONTINUED, ""))
    first = re.findall(r"\w+", found.string[max(0, found.start() - _LONGEST_WORD) : found.start()])[-1]
    last = re.findall(r"\w+", found.string[found.end() : found.end() + _LONGEST_WORD])[0]
    return "-" if found[0][0] != "\u00ad" and _keeps_hyphen(first.lower(), last.lower(), language) else ""


def _keeps_hyphen(first: str, last: str, language: str) -> bool:
    """Whether a word that a line's end divides has a hyphen of its own, as "hard-hitting" has."""
    dictionary = release_dictionary(language)
    if whole := dictionary.words(first + last):
        return not whole[0].lemma.isalpha()
    return not (first + last).isalpha() or all(len(part) > 2 and dictionary.words(part) for part in (first, last))


def _in_sentence_case(minor_words: frozenset[str], found: re.Match[str]) -> str:
    """The parser takes the words of titles, and words in capitals, for names."""
    sentence = found[0]
    if sentence[2:].islower() or not (first := _WORD.search(sentence)):
        return sentence
    words = (word[0] for word in _WORD.finditer(sentence))
    if all(word[0].isupper() or word in minor_words for word in words) and _WORD.search(sentence, first.end()):
        lowered = re.sub(r"\bi\b", "I", sentence.lower())
    else:
        lowered = _SHOUTED.sub(lambda shouted: shouted[0].lower(), sentence)
    kept = first.start() + 1
    return sentence[:kept] + lowered[kept:] if len(lowered) == len(sentence) else sentence


@cache
def _minor_words(code: str) -> frozenset[str]:
    """Those that a title may leave in lower case."""
    language = load_language(code)
    return language.prepositions.union(language.articles, _CONJUNCTIONS)
