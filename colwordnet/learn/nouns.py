"""Which nouns the ranker considers, and which senses it must leave alone."""

import re
from functools import cache

from lemminflect import getAllLemmas
from spacy.lang.en.stop_words import STOP_WORDS
from wordfreq import zipf_frequency

from colwordnet.learn.task import named_synset
from colwordnet.lexicon.records import lemma_of
from colwordnet.sources.wordnet import WordNet, load_wordnet

MIN_ZIPF, MIN_ZIPF_ABSTRACT = 3.0, 2.4
MIN_NOUN_SHARE = 0.2  # of a word that is also an adjective
# act, attribute, cognition, communication, event, feeling, motive, phenomenon, possession, process, relation, state
ABSTRACT_LEXFILES = {4, 7, 9, 10, 11, 12, 16, 19, 21, 22, 24, 26}
PERSON_LEXFILE = 18
GROUPS_OF_PEOPLE = ("people.n.01", "ethnic_group.n.01", "race.n.03", "nation.n.02", "religion.n.02", "subgroup.n.01")
OFFENSIVE_USAGES = ("ethnic_slur.n.01", "disparagement.n.01", "obscenity.n.02")
_WORDS = re.compile(r"[a-z][a-z -]+[a-z]")
_OFFENSIVE_GLOSS = re.compile(r"ethnic slur|(offensive|derogatory|disparaging|obscene|vulgar) (term|name|word|slang)")


@cache
def frequency(word: str) -> float:
    return zipf_frequency(word, "en")


def tagged_uses(word: str, parts_of_speech: str) -> int:
    """How often SemCor has the word in these parts of speech, with one more for each sense."""
    return sum(sense.count + 1 for pos in parts_of_speech for sense in load_wordnet().senses(word, pos))


@cache
def noun_share(word: str) -> float:
    return tagged_uses(word, "n") / tagged_uses(word, "nvar")


def common_nouns(wordnet: WordNet) -> list[str]:
    """Frequent single words, rarer abstract ones, and the compounds that SemCor has."""
    nouns = []
    for (word, pos), senses in wordnet.words.items():
        if pos == "n" and _WORDS.fullmatch(word) and any(may_predict(wordnet, sense.key) for sense in senses):
            floor = MIN_ZIPF_ABSTRACT if wordnet.concept(senses[0].key).lexfile in ABSTRACT_LEXFILES else MIN_ZIPF
            common = frequency(word) >= floor if word.isalpha() else any(sense.count for sense in senses)
            if common and _reads_as_noun(wordnet, word):
                nouns.append(word)
    return sorted(nouns)


def _reads_as_noun(wordnet: WordNet, word: str) -> bool:
    """WordNet has the nouns "are", "believing", "thick" and "japan", but the models know those words otherwise."""
    senses, lemmas = wordnet.senses(word, "n"), getAllLemmas(word)
    return not (
        word in STOP_WORDS
        or (lemmas and word not in lemmas.get("NOUN", ()))
        or (word not in lemmas.get("VERB", (word,)) and not any(sense.count for sense in senses))
        or (wordnet.senses(word, "a") and noun_share(word) < MIN_NOUN_SHARE)
        or word not in wordnet.concept(senses[0].key).lemmas
    )


def may_predict(wordnet: WordNet, sense_key: str) -> bool:
    """Not for names, people or offensive words."""
    concept = wordnet.concept(sense_key)
    barred = concept.id in people_synsets(wordnet) or concept.id in offensive_synsets(wordnet)
    return lemma_of(sense_key) in concept.lemmas and not barred


@cache
def offensive_synsets(wordnet: WordNet) -> frozenset[str]:
    usages = {named_synset(wordnet, name) for name in OFFENSIVE_USAGES}
    return frozenset(
        concept.id
        for concept in wordnet.concepts.values()
        if usages.intersection(concept.related(";u")) or _OFFENSIVE_GLOSS.search(concept.definition)
    )


@cache
def people_synsets(wordnet: WordNet) -> frozenset[str]:
    """A language model's guesses about people are where its stereotypes show, so these get seeds only."""
    groups = wordnet.closure(filter(None, (named_synset(wordnet, name) for name in GROUPS_OF_PEOPLE)), "~", "~i")
    return frozenset(groups | {id for id, concept in wordnet.concepts.items() if concept.lexfile == PERSON_LEXFILE})
