"""English."""

import re
from collections.abc import Iterator
from typing import Any

from colwordnet.languages.language import Language
from colwordnet.lexicon.records import Form, Word, Wording
from colwordnet.lexicon.wording import ENGLISH_ARTICLES

PENN_FEATURES = {  # by part of speech and Penn Treebank tag
    "n": {"NNS": "plural"},
    "v": {
        "VBZ": "present indicative thirdPerson singular",
        "VBD": "past indicative",
        "VBN": "past participle",
        "VBG": "present participle",
    },
    "a": {"JJR": "comparative", "JJS": "superlative"},
}
_BEFORE_VOWEL = re.compile(
    r"\ba (?=(?!uni|us[eua]|ut[io]|ur[ia]|ubi|unan|eu|ewe|one\b|one-)[aeiou]|hour|hon[eo]|heir|x-)", re.IGNORECASE
)
_PLURAL_ENDING = re.compile(r"(?<![suiao'])(?<!ic)s$")


class English(Language):
    def __init__(self, code: str, settings: dict[str, Any]) -> None:
        super().__init__(code, settings)
        self.articles = ENGLISH_ARTICLES
        self._singulars = frozenset(settings["singular_nouns"].split())
        self._plurals = frozenset(settings["plural_nouns"].split())

    def forms(self, lemma: str, pos: str) -> Iterator[Form]:
        """A phrasal verb inflects its first word, and a compound its head."""
        from lemminflect import getInflection  # needs numpy, and only making a lexicon calls for it

        words = lemma.split(" ")
        head = 0 if pos == "v" else next((i - 1 for i, w in enumerate(words) if i and w in ("of", "in")), -1)
        if pos == "n" and (self.is_plural(words[head]) or words[head].endswith("ics")):
            return
        for tag, features in PENN_FEATURES.get(pos, {}).items():
            # Rules would invent comparatives such as "torrentialer", so those come from the dictionary alone.
            for spelling in getInflection(words[head], tag, inflect_oov=pos != "a"):
                if pos == "v" or spelling != words[head]:
                    yield " ".join([*words[:head], spelling, *words[head:][1:]]), features
        if words[0] == "be" and pos == "v":
            yield " ".join(["are", *words[1:]]), "present indicative thirdPerson plural"
            yield " ".join(["am", *words[1:]]), "present indicative firstPerson singular"

    def is_plural(self, noun: str) -> bool:
        head = re.split(r" (?:of|in) ", noun.lower())[0].rpartition(" ")[2]
        return head in self._plurals or (head not in self._singulars and bool(_PLURAL_ENDING.search(head)))

    def determiner(self, noun: Word, wording: Wording) -> str:
        return "" if wording.determiner == "a" and wording.plural else wording.determiner

    def smoothed(self, phrase: str) -> str:
        return _BEFORE_VOWEL.sub(lambda article: article[0][0] + "n ", phrase)
