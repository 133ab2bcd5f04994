"""Which nouns the ranker considers, and which senses it must leave alone."""

import re
from functools import cache

from wordfreq import zipf_frequency

from colwordnet.learn.task import named_synset
from colwordnet.lexicon.records import lemma_of
from colwordnet.sources.wordnet import WordNet

MIN_ZIPF, MIN_ZIPF_ABSTRACT = 3.0, 2.4
# act, attribute, cognition, communication, event, feeling, motive, phenomenon, possession, process, relation, state
ABSTRACT_LEXFILES = {4, 7, 9, 10, 11, 12, 16, 19, 21, 22, 24, 26}
PERSON_LEXFILE = 18
GROUPS_OF_PEOPLE = ("people.n.01", "ethnic_group.n.01", "race.n.03", "nation.n.02", "religion.n.02", "subgroup.n.01")
OFFENSIVE_USAGES = ("ethnic_slur.n.01", "disparagement.n.01", "obscenity.n.02")
_OFFENSIVE_GLOSS = re.compile(r"ethnic slur|(offensive|derogatory|disparaging|obscene|vulgar) (term|name|word|slang)")


@cache
def frequency(word: str) -> float:
    return zipf_frequency(word, "en")


def common_nouns(wordnet: WordNet) -> list[str]:
    """Frequent single words, rarer abstract ones, and the compounds that SemCor has."""
    nouns = []
    for (word, pos), senses in wordnet.words.items():
        if (
            pos == "n"
            and re.fullmatch(r"[a-z][a-z -]+[a-z]", word)
            and any(may_predict(wordnet, s.key) for s in senses)
        ):
            floor = MIN_ZIPF_ABSTRACT if wordnet.concept(senses[0].key).lexfile in ABSTRACT_LEXFILES else MIN_ZIPF
            if frequency(word) >= floor if word.isalpha() else any(sense.count for sense in senses):
                nouns.append(word)
    return sorted(nouns)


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
