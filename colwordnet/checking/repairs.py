"""Changes to a text that put a mistake right, with each new word in the form that its place needs."""

from collections.abc import Iterable
from typing import NamedTuple

from colwordnet.checking.records import Kind
from colwordnet.checking.uses import NounPhrase, Term, Use
from colwordnet.dictionary.cache import release_dictionary
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.languages import load_language
from colwordnet.languages.english import PENN_FEATURES
from colwordnet.lexicon.records import Edge, Word
from colwordnet.lexicon.spelling import normal_word

_FEATURES = {"VB": "", "VBP": ""} | PENN_FEATURES["v"] | PENN_FEATURES["a"]
_DEGREES = {"comparative": "more", "superlative": "most"}


class Edit(NamedTuple):
    """It covers whole words and is never empty, so that an editor has something to underline."""

    start: int
    end: int
    text: str


class Repair(NamedTuple):
    edits: tuple[Edit, ...]
    edge: Edge | None = None

    @property
    def span(self) -> tuple[int, int]:
        return min(edit.start for edit in self.edits), max(edit.end for edit in self.edits)


class Finding(NamedTuple):
    kind: Kind
    reason: str
    confidence: float
    repairs: list[Repair]  # best first
    base: str  # the word that decides what is right
    use: Use | None = None
    listed: bool = False  # as a known mistake

    def overlaps(self, start: int, end: int) -> bool:
        return any(edit.start < end and start < edit.end for edit in self.repairs[0].edits)


def applied(edits: Iterable[Edit], text: str, start: int = 0, end: int | None = None) -> str:
    """A stretch of the text after the edits."""
    pieces = []
    for edit in sorted(edits):
        if edit.start >= start:
            pieces += [text[start : edit.start], edit.text]
            start = edit.end
    return "".join([*pieces, text[start:end]])


def replacing(first: Term, text: str, last: Term | None = None) -> Edit:
    """The new words take the letter case of the old."""
    if first.text.isupper() and len(first.text + (last.text if last else "")) > 1 and (last or first).text.isupper():
        text = text.upper()
    elif first.text[:1].isupper():
        text = text[:1].upper() + text[1:]
    return Edit(first.start, (last or first).end, text)


def with_preposition(head: Term, old: Term | None, new: str) -> Edit:
    """Change, drop or add the preposition after a word."""
    if old and new:
        return replacing(old, new)
    if old and old.start > head.end + 1:  # other words stand between them
        return Edit(old.start, old.end + 1, "")
    return replacing(head, f"{head.text} {new}".strip(), old)


class Repairer:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._language = dictionary, load_language(dictionary.language)

    def with_collocate(self, use: Use, edge: Edge) -> Repair | None:
        """Put the edge's collocate and preposition in the place of the use's, unless they cannot stand there."""
        preposition = edge.wording.preposition if use.pair.construction == "verb-noun" else use.pair.preposition
        right = self._dictionary.collocation(edge).collocate
        return None if edge.wording.passive else self.with_word(use, right, preposition, edge)

    def with_word(self, use: Use, right: str, preposition: str = "", edge: Edge | None = None) -> Repair | None:
        old, moved = use.collocate, preposition != use.pair.preposition
        if (moved and not use.direct) or (moved and use.other_object and not use.preposition):
            return None
        if right.lower() == use.pair.collocate:
            return Repair((with_preposition(old, use.preposition, preposition),), edge) if moved else None
        new = self._inflected(right, use)
        if moved and (use.preposition is None or use.preposition.start <= old.end + 1):
            edits = [replacing(old, f"{new} {preposition}".strip(), use.preposition)]
        else:
            edits = [replacing(old, new), *([with_preposition(old, use.preposition, preposition)] if moved else [])]
        if use.article and (article := self._article(new)) != use.article.text.lower():
            edits[0] = replacing(use.article, f"{article} {edits[0].text}", old)
        if use.particle:
            edits.append(Edit(use.particle.start - 1, use.particle.end, ""))
        return Repair(tuple(edits), edge)

    def with_shape(self, phrase: NounPhrase, determiner: str | None, plural: bool, edge: Edge | None = None) -> Repair:
        """Give a noun another article or number. With a `determiner` of None, the noun keeps its own."""
        noun, opening, edits = phrase.noun, phrase.opening, []
        if plural != phrase.plural:
            word = self._word(noun.lemma, "n")
            edits.append(replacing(noun, word.form("plural") if plural else noun.lemma))
        if determiner is not None and determiner != phrase.determiner:
            first = edits.pop().text if edits and opening.start == noun.start else opening.text
            article = self._article(first) if determiner == "a" else determiner
            edits.append(replacing(phrase.article or opening, f"{article} {first}".strip(), opening))
        return Repair(tuple(edits), edge)

    def _word(self, lemma: str, pos: str) -> Word:
        """The release's word stands in for one whose forms have no features, as in a format-1 lexicon."""
        word = self._dictionary.word(lemma, pos)
        if word and any(features for _, features in word.forms):
            return word
        return release_dictionary(self._language.code).word(lemma, pos) or word or Word(lemma, "n")

    def _article(self, word: str) -> str:
        return self._language.smoothed(f"a {word}").partition(" ")[0]

    def _inflected(self, lemma: str, use: Use) -> str:
        old = use.collocate
        pos = {"adjective-noun": "a", "noun-noun": "n", "noun-of-noun": "n"}.get(use.pair.construction, old.pos)
        features = _FEATURES.get(old.tag) if pos == old.pos else None
        if features is None:
            typed = normal_word(old.text)
            forms = self._word(old.lemma, pos).forms if typed != old.lemma else ()
            features = next((has for form, has in forms if form == typed), "")
        if not features:
            return lemma
        form = self._word(lemma, pos).form(*features.split())
        return f"{_DEGREES[features]} {lemma}" if form == lemma and features in _DEGREES else form
