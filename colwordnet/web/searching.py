"""From what a reader types to an entry: its roles, its completions, and where to go if it has none."""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.search import find_senses, has_role, near_words
from colwordnet.graph.graph import Graph
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import PARTS_OF_SPEECH
from colwordnet.lexicon.identifiers import parse_identifier
from colwordnet.lexicon.records import Sense, Word
from colwordnet.lexicon.spelling import MAX_WORD_LENGTH, checked_word, folded, normal_word

MAX_COMPLETIONS = 10
MAX_LEADS = 6
MAX_TYPED_WORDS = 12
HEADWORD_FAVOUR = 25  # "meeting" opens as itself unless "meet" is this many times commoner


class Role(NamedTuple):
    """A word as the base of its collocations or, with `reverse`, as their collocate."""

    word: Word
    reverse: bool
    senses: list[Sense]

    @property
    def view(self) -> str:
        """What its page lists."""
        if not self.reverse:
            return "its collocates"
        return {"n": "with other nouns", "r": "words that take it"}.get(self.word.pos, "nouns that take it")


class Completion(NamedTuple):
    word: str
    base: bool
    collocate: bool
    parts_of_speech: list[str]


class Leads(NamedTuple):
    """Entries that a reader may have been looking for."""

    spellings: list[str]  # near the whole text
    words: list[str]  # the entries of its words, respelt where they have none
    languages: list[str]  # in which it has an entry
    neighbours: list[str]  # words that begin as it does or, if nothing else was found, as its start does


def roles(dictionary: Dictionary, text: str) -> list[Role]:
    """The commonest first. A noun is a base before it is a collocate."""
    senses: dict[tuple[Word, bool], list[Sense]] = defaultdict(list)
    for sense in find_senses(dictionary, text):
        word = dictionary.word(sense.lemma, sense.pos)
        for reverse in (False, True):
            if word and has_role(dictionary, sense, reverse):
                senses[word, reverse].append(sense)

    typed = folded(text.rsplit(".", 2)[0] if parse_identifier(text) else text)  # rain.n.01 means rain before rainfall

    def rank(role: Role) -> tuple[float, float]:
        favour = HEADWORD_FAVOUR if folded(role.word.lemma) == typed else 1
        use = not role.reverse if role.word.pos == "n" else dictionary.weight(role.word, reverse=role.reverse)
        return favour * dictionary.commonness(role.word), use

    return sorted((Role(*key, found) for key, found in senses.items()), key=rank, reverse=True)


def completions(dictionary: Dictionary, beginning: str) -> list[Completion]:
    """The commonest words that begin so. A word that has been typed in full comes first."""
    typed = folded(checked_word(beginning))
    found: dict[str, list[Word]] = defaultdict(list)
    for word in dictionary.words_beginning(beginning) if typed else ():
        found[word.lemma].append(word)
    lemmas = sorted(found, key=lambda lemma: len(typed) < 4 or folded(lemma) != typed)[:MAX_COMPLETIONS]
    return [
        Completion(
            lemma,
            any(dictionary.weight(word) for word in found[lemma]),
            any(dictionary.weight(word, reverse=True) for word in found[lemma]),
            [PARTS_OF_SPEECH[word.pos] for word in found[lemma]],
        )
        for lemma in lemmas
    ]


def leads(graph: Graph, language: str, text: str) -> Leads:
    """Never empty, unless the dictionary is."""
    dictionary, text = graph.dictionary(language), normal_word(text)[:MAX_WORD_LENGTH]
    grammar = {*load_language(language).articles, *load_language(language).prepositions}
    tokens = [token.strip('.,;:!?"“”()') for token in text.split()[:MAX_TYPED_WORDS]]
    content = [token for token in tokens if token and token not in grammar] if len(tokens) > 1 else []
    words = [lemma for token in content for lemma in _entries_for(dictionary, token)]
    spellings = _respelt(dictionary, text)
    languages = [code for code in graph.languages if code != language and roles(graph.dictionary(code), text)]
    shortest = len(text) if spellings or words else 0
    neighbours = [] if text in spellings else [n for n in _neighbours(dictionary, text, shortest) if n not in spellings]
    return Leads(spellings, list(dict.fromkeys(words)), languages, neighbours)


def _entries_for(dictionary: Dictionary, token: str) -> list[str]:
    return [role.word.lemma for role in roles(dictionary, token)[:1]] or _respelt(dictionary, token)[: len(token) > 3]


def _respelt(dictionary: Dictionary, text: str) -> list[str]:
    lemmas = dict.fromkeys(word.lemma for word in near_words(dictionary, text) if dictionary.commonness(word))
    return list(islice(lemmas, MAX_LEADS))


def _neighbours(dictionary: Dictionary, text: str, shortest: int) -> list[str]:
    beginnings = (dictionary.words_beginning(text[:length]) for length in range(len(text), shortest - 1, -1))
    return list(dict.fromkeys(word.lemma for word in next(filter(None, beginnings), [])[:MAX_LEADS]))
