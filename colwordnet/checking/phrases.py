"""Split a short phrase into the dictionary's words, with no parser."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.languages import load_language
from colwordnet.lexicon.records import Word
from colwordnet.lexicon.spelling import checked_word, normal_word

MAX_WORDS = 12
LONGEST_LEMMA = 4  # words
_TOKEN = re.compile(r"\b(?:[cdjlmnst]|qu)['’](?=[aeiouhyàâéèêîôœ])|\w+(?:[-'’]\w+)*", re.IGNORECASE)


class WordSpan(NamedTuple):
    """One way to read some of a phrase's tokens."""

    start: int
    end: int
    word: Word


def split_phrase(phrase: str) -> list[re.Match[str]]:
    """The tokens of a phrase as it was typed. An elided word, such as French "l'", is one of its own."""
    tokens = list(_TOKEN.finditer(checked_word(phrase).replace("_", " ")))
    if not 2 <= len(tokens) <= MAX_WORDS:
        raise ColWordNetError(f'Give a phrase of 2 to {MAX_WORDS} words, such as "heavy rain".')
    return tokens


def phrase_words(phrase: str) -> list[str]:
    return [normal_word(token[0]) for token in split_phrase(normal_word(checked_word(phrase)))]


def word_spans(dictionary: Dictionary, tokens: Sequence[str]) -> Iterator[WordSpan]:
    """Every word of which some tokens are a form. A verb may also be the reflexive one, typed without its pronoun."""
    language = load_language(dictionary.language)
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + LONGEST_LEMMA, len(tokens)) + 1):
            text = " ".join(tokens[start:end]).replace("' ", "'")
            words = dictionary.words(text)
            words += dictionary.words(language.reflexive(text)) if language.reflexive(text) != text else []
            yield from (WordSpan(start, end, word) for word in dict.fromkeys(words))
