"""Which words the ranker considers, and which senses it must leave alone."""

import re
from functools import cache

from lemminflect import getAllLemmas
from wordfreq import zipf_frequency

from colwordnet.learn.task import BaseWord
from colwordnet.lexicon.records import Sense
from colwordnet.sources.wordnet import load_wordnet

MIN_ZIPF = 3.0
MIN_SHARE = 0.5  # of a form's uses, for it to count as this word
PERSON_LEXFILE = 18
GROUPS_OF_PEOPLE = (("people", 1), ("ethnic group", 1), ("race", 3), ("nation", 2), ("religion", 2), ("subgroup", 1))
OFFENSIVE_USAGES = (("ethnic slur", 1), ("disparagement", 1), ("obscenity", 2))
_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_OFFENSIVE_GLOSS = re.compile(r"ethnic slur|(offensive|derogatory|disparaging|obscene|vulgar) (term|name|word|slang)")


@cache
def frequency(word: str, language: str) -> float:
    return zipf_frequency(word, language)


@cache
def form_readings(form: str) -> dict[tuple[str, str], float]:
    """Each lemma and part of speech that a form can have, with its share of their uses in SemCor."""
    wordnet = load_wordnet()
    if not form.isalpha():
        return {}
    inflected = {(lemmas[0], _PARTS[tag]) for tag, lemmas in getAllLemmas(form).items() if tag in _PARTS}
    options = inflected | {(form, pos) for pos in "nvar"} | ({(form[:-1], "n")} if form.endswith("s") else set())
    uses = {
        (lemma, pos): sum(sense.count for sense in senses) + 1
        for lemma, pos in options
        if (senses := [s for s in wordnet.senses(lemma, pos) if lemma in wordnet.synsets[s.synset].lemmas])
    }
    return {word: count / sum(uses.values()) for word, count in uses.items()}


def common_english_words() -> list[BaseWord]:
    """WordNet has the nouns "are", "believing" and "thick", but the models know those words otherwise."""
    words = (key for key in load_wordnet().words if key[1] != "r" and len(key[0]) > 2 and key[0].isalpha())
    return [
        key for key in words if frequency(key[0], "en") >= MIN_ZIPF and form_readings(key[0]).get(key, 0) >= MIN_SHARE
    ]


def may_be_base(sense: Sense) -> bool:
    """Of a prediction: not a name, a word for people or an offensive word."""
    return sense.lemma.islower() and sense.concept not in _people() and not is_offensive(sense)


def is_offensive(sense: Sense) -> bool:
    return sense.concept in _offensive()


def _nouns(numbered: tuple[tuple[str, int], ...]) -> set[str]:
    return {load_wordnet().senses(word, "n")[number - 1].synset for word, number in numbered}


@cache
def _offensive() -> frozenset[str]:
    usages = _nouns(OFFENSIVE_USAGES)
    synsets = load_wordnet().synsets.values()
    return frozenset(
        s.id for s in synsets if usages.intersection(s.related(";u")) or _OFFENSIVE_GLOSS.search(s.definition)
    )


@cache
def _people() -> frozenset[str]:
    """A language model's guesses about people are where its stereotypes show, so these get seeds only."""
    wordnet = load_wordnet()
    groups = wordnet.closure(_nouns(GROUPS_OF_PEOPLE), "~", "~i")
    return frozenset(groups | {id for id, synset in wordnet.synsets.items() if synset.lexfile == PERSON_LEXFILE})
