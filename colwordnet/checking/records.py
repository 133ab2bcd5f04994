"""What `check` and `proofread` answer with."""

from typing import Literal, NamedTuple

from colwordnet.dictionary.records import Collocation

Verdict = Literal["known", "mistake", "unlisted"]
Kind = Literal["collocate", "preposition", "article", "number"]


class Check(NamedTuple):
    """The verdict on a phrase. An unlisted phrase may well be good: nothing is known against it."""

    phrase: str
    known: bool
    base: str  # empty if the dictionary has no pair of the phrase's words
    collocate: str
    matches: list[Collocation]  # the edges that the phrase uses
    alternatives: list[Collocation]  # for a mistake, the repairing edges first; none for an unlisted phrase
    same_meaning: bool  # whether the alternatives say what the phrase says
    spellings: list[str]  # near words of the dictionary, for a word that it lacks
    verdict: Verdict
    reason: str  # a whole sentence
    suggestions: list[str]  # for a mistake, the repaired phrase, best first
    kind: Kind | Literal[""] = ""  # of mistake
    listed: bool = False  # whether it is a known mistake, and not one that the counts show

    @property
    def offer(self) -> str:
        """The words that introduce the alternatives."""
        return "With the same meaning" if self.known else "People say"

    def as_dict(self) -> dict[str, object]:
        lists = {"matches": self.matches, "alternatives": self.alternatives}
        return self._asdict() | {name: [edge._asdict() for edge in edges] for name, edges in lists.items()}


class Flag(NamedTuple):
    """A mistake in a text."""

    span: tuple[int, int]  # the character offsets of the words to replace
    text: str  # those words
    suggestions: list[str]  # to put in their place, inflected, best first
    reason: str
    confidence: float  # a rough chance that this is a mistake
    kind: Kind
    listed: bool  # whether it is a known mistake, and not one that the counts show
    edge: str  # the IRI of the repairing edge; empty where the repair is no edge's, as for "depend on"
    document: str = ""
    line: int = 1  # from 1, as is `column`, in characters
    column: int = 1

    def as_dict(self) -> dict[str, object]:
        return self._asdict()
