"""What Spanish and French share: gender, agreement, and words of several parts."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from colwordnet.languages.language import Language
from colwordnet.lexicon.records import Form, Word, Wording

PERSONS = [f"{person}Person {number}" for number in ("singular", "plural") for person in ("first", "second", "third")]
AGREEMENTS = ("masculine singular", "feminine singular", "masculine plural", "feminine plural")


class Romance(Language):
    @abstractmethod
    def plural(self, word: str) -> str: ...

    @abstractmethod
    def feminine(self, adjective: str) -> str: ...

    @abstractmethod
    def conjugate(self, infinitive: str) -> Iterable[Form]:
        """The forms of a plain verb of one word."""

    @abstractmethod
    def plain_verb(self, lemma: str) -> str:
        """The verb without its reflexive pronoun."""

    def forms(self, lemma: str, pos: str) -> Iterator[Form]:
        """Only the first word inflects, and a phrase that starts with a preposition does not."""
        plain = self.plain_verb(lemma) if pos == "v" else lemma
        head, space, rest = plain.partition(" ")
        if pos == "r" or head in self.prepositions:
            return
        if pos == "v":
            pronouns = dict(zip(PERSONS, self.settings["reflexive_pronouns"], strict=True)) if plain != lemma else {}
            for text, features in self.conjugate(head):
                pronoun = next((word + " " for person, word in pronouns.items() if person in features), "")
                yield self.smoothed(pronoun + text + space + rest), features
        elif pos == "n":
            yield self.plural(head) + space + rest, "plural"
        else:
            yield from ((text + space + rest, features) for text, features in self.agreeing(head))

    def is_plural(self, noun: str) -> bool:
        return noun in self.settings["plural_nouns"].split()

    def agreeing(self, word: str, features: str = "") -> Iterator[Form]:
        feminine = self.feminine(word)
        for text, agreement in zip((word, feminine, self.plural(word), self.plural(feminine)), AGREEMENTS, strict=True):
            yield text, f"{features} {agreement}".strip()

    def determiner(self, noun: Word, wording: Wording) -> str:
        if not wording.determiner:
            return ""
        return self.settings["determiners"][wording.determiner][2 * wording.plural + (noun.gender == "feminine")]

    def adjective(self, adjective: Word, noun: Word, wording: Wording) -> str:
        return adjective.form(noun.gender or "masculine", "plural" if wording.plural else "singular")


def tense(features: str, forms: Iterable[str], persons: Iterable[int] = range(6)) -> Iterator[Form]:
    """`persons` says which of the six persons the forms are."""
    return ((text, f"{features} {PERSONS[person]}") for text, person in zip(forms, persons, strict=True))


def by_ending(table: dict[str, str], word: str) -> tuple[str, str]:
    """What comes before the longest ending of the word that the table has, and the table's value for that ending."""
    return next(((word[:cut], table[word[cut:]]) for cut in range(len(word) + 1) if word[cut:] in table), (word, ""))
