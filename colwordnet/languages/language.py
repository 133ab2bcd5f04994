"""What every language must say: how its words inflect, and how a pair is worded."""

import gzip
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from colwordnet.files import DATA
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import Form, Word, Wording
from colwordnet.lexicon.wording import Articles, read_wording

INFINITIVE: tuple[str, ...] = ()
PRESENT = ("present", "indicative", "thirdPerson")


class Language(ABC):
    def __init__(self, code: str, settings: dict[str, Any]) -> None:
        self.code, self.settings, self.folder = code, settings, DATA / code
        self.name: str = settings["name"]
        self.parser: str = settings["parser"]  # a spaCy pipeline
        self.prepositions = frozenset(settings["prepositions"].split())
        self.articles: Articles = {word: tuple(means) for word, means in settings.get("articles", {}).items()}

    @abstractmethod
    def forms(self, lemma: str, pos: str) -> Iterable[Form]:
        """The inflected forms of a word, with LexInfo's names for their features."""

    @abstractmethod
    def determiner(self, noun: Word, wording: Wording) -> str:
        """The word for the wording's determiner that suits the noun."""

    def adjective(self, adjective: Word, noun: Word, wording: Wording) -> str:
        """The adjective's form beside the noun."""
        return adjective.lemma

    def smoothed(self, phrase: str) -> str:
        """The phrase after the changes that neighbouring words cause, such as "a" to "an"."""
        return phrase

    def reflexive(self, verb: str) -> str:
        """The dictionary form of the verb with a reflexive pronoun, where the language has such verbs."""
        return verb

    def is_plural(self, noun: str) -> bool:
        """Whether a dictionary form is a plural in itself, such as "earnings"."""
        return False

    def word(self, lemma: str, pos: str, gender: str = "") -> Word:
        return Word(lemma, pos, tuple(dict.fromkeys(self.forms(lemma, pos))), gender)  # type: ignore[arg-type]

    def position(self, construction: str, wording: Wording) -> str:
        """Whether the collocate stands before or after the base."""
        return wording.position or ("after" if construction in self.settings["collocate_follows"] else "before")

    def plain_wording(self, construction: str) -> Wording:
        """The wording where nothing is known but the construction."""
        if construction == "noun-of-noun":
            return Wording(self.settings["of"])
        return Wording(determiner="the" if construction in ("verb-noun", "noun-verb") else "")

    def read_wording(self, phrase: str, base: Word, collocate: str, construction: str) -> Wording | None:
        """The wording of a phrase that a user or a labeller wrote."""
        plurals = [text for text, features in base.forms if base.pos == "n" and "plural" in features]
        found = read_wording(phrase, base.lemma, plurals, collocate, construction, self.articles)
        if found and found.position == self.position(construction, Wording()):
            return Wording(found.preposition, plural=found.plural)
        return found

    def pattern(
        self,
        base: Word,
        collocate: Word,
        construction: str,
        wording: Wording,
        *,
        verb: Sequence[str] | None = None,
        determiner: str | None = None,
    ) -> str:
        """The pair in words. `verb` gives the features of its verb, and `determiner` replaces the wording's."""
        head = self.noun(base, wording) if base.pos == "n" else self.verb(base, verb or INFINITIVE)
        if base.pos == "n":
            determiner = self.determiner(base, wording) if determiner is None else determiner
        if construction == "noun-verb":
            number = "plural" if wording.plural else "singular"
            words = [determiner, head, self.verb(collocate, (*PRESENT, number) if verb is None else verb)]
        elif CONSTRUCTIONS[construction].collocate == "v":
            lead = self.passive(collocate, verb) if wording.passive else self.verb(collocate, verb or INFINITIVE)
            words = [lead, wording.object, wording.preposition, determiner, head, wording.complement]
        elif construction == "noun-of-noun":
            words = [self.settings["portion_article"], collocate.lemma, wording.preposition, determiner, head]
        else:
            other = self.adjective(collocate, base, wording) if collocate.pos == "a" else collocate.lemma
            first, last = (other, head) if self.position(construction, wording) == "before" else (head, other)
            words = [determiner, first, wording.preposition, last]
        return self.smoothed(" ".join(filter(None, words)))

    def noun(self, noun: Word, wording: Wording) -> str:
        return noun.form("plural") if wording.plural else noun.lemma

    def verb(self, verb: Word, features: Sequence[str]) -> str:
        return verb.form(*features) if features and verb.pos == "v" else verb.lemma

    def passive(self, verb: Word, features: Sequence[str] | None) -> str:
        auxiliary = self.settings["passive_auxiliary"]
        inflected = self.verb(self.word(auxiliary, "v"), features) if features else auxiliary
        return f"{inflected} {verb.form('past', 'participle')}"

    def is_word(self, text: str) -> bool:
        """Whether the language's list of words with no entry has it."""
        path = self.folder / "words.txt.gz"
        return path.exists() and f"\n{text}\n".encode() in gzip.decompress(path.read_bytes())

    def without_leading_word(self, text: str) -> tuple[str, str] | None:
        """The text without an article or an infinitive's mark, and the parts of speech that this word suggests."""
        for lead, parts_of_speech in self.settings["leading_words"].items():
            if text.startswith(lead) and text != lead:
                return text.removeprefix(lead).strip(), parts_of_speech
        return None
