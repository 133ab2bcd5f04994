"""The one parser of the identifiers by which users name a sense or a concept."""

import re
from typing import Literal, NamedTuple

from colwordnet.lexicon.records import Concept, Sense, lemma_of, part_of_speech
from colwordnet.lexicon.spelling import normal_word

Scheme = Literal["sense", "name", "wn30", "wn31", "ili", "babelnet"]
_SYNSET = r"(\d{8})-?([nvasr])"
_PATTERNS: tuple[tuple[Scheme, re.Pattern[str]], ...] = (
    ("sense", re.compile(r"(\S+%\S+)")),
    ("babelnet", re.compile(r"(?:bn:s?|.*babelnet\.org/rdf/s)(\d{8}[nvar])", re.ASCII)),
    ("wn31", re.compile(r"(?:.*princeton\.edu/id/|wn31[:-]|(?:.*/)?o?ewn[:-])" + _SYNSET, re.ASCII)),
    ("wn30", re.compile(r"(?:.*/wn30/|(?:.*/)?wn30[:-]|wn:|omw-[a-z]{2,3}-)?" + _SYNSET, re.ASCII)),
    ("ili", re.compile(r"(?:.*/ili/|c?ili:)?i(\d{1,9})", re.ASCII)),
    ("name", re.compile(r"(.+\.[nvasr]\.[0-9]{1,3})")),
)


class Identifier(NamedTuple):
    """`value` is as a lexicon spells it: 11501381-n, 98034, rain.n.01, or 00066032n for BabelNet."""

    scheme: Scheme
    value: str

    @property
    def synset_ids(self) -> list[str]:
        """Sources differ on whether a satellite adjective is `a` or `s`, so an adjective gives both."""
        return [self.value[:-1] + kind for kind in ("as" if self.value[-1] in "as" else self.value[-1])]

    @property
    def numbered_sense(self) -> tuple[str, str, int]:
        """The word, the part of speech and the number of a name such as rain.n.01."""
        word, pos, number = self.value.rsplit(".", 2)
        return normal_word(word), part_of_speech(pos), int(number)

    def names(self, sense: Sense, concept: Concept) -> bool:
        """Whether it means this sense. NLTK's names go by any word of a synset, not only its first."""
        match self.scheme:
            case "sense":
                return self.value == sense.id.lower()
            case "name":
                return self.value == concept.name or self.numbered_sense == (
                    lemma_of(sense.id),
                    sense.pos,
                    sense.number,
                )
            case "wn30" | "wn31":
                return (concept.id if self.scheme == "wn30" else concept.wn31) in self.synset_ids
        return self.scheme == "ili" and concept.is_synset and int(self.value) == concept.ili


def parse_identifier(text: str) -> Identifier | None:
    """None for an ordinary word. A synset id with no prefix is taken as WordNet 3.0's."""
    text = text.strip().lower()
    if not text.isalpha():
        for scheme, pattern in _PATTERNS:
            if match := pattern.fullmatch(text):
                return Identifier(scheme, "-".join(match.groups()))
    return None


def names_sense(cell: str, sense: Sense, concept: Concept) -> bool:
    """Whether a table's sense cell means this sense: by its number or by an identifier. An empty cell means any."""
    if cell in ("", str(sense.number)):
        return True
    identifier = parse_identifier(cell)
    return identifier is not None and identifier.names(sense, concept)
