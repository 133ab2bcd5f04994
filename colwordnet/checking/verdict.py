"""Whether a phrase is a known collocation, and what else says the same."""

from typing import NamedTuple

from colwordnet.dictionary.records import Collocation
from colwordnet.graph.graph import Graph, checked_word
from colwordnet.lexicon.categories import CATEGORIES, confidence_floor
from colwordnet.store.alternatives import rank_alternatives
from colwordnet.store.phrases import GRAMMAR_WORDS, Phrase, Span
from colwordnet.store.templates import Value
from colwordnet.store.words import Words

MAX_ALTERNATIVES = 8
MAX_SPELLINGS = 3


class Check(NamedTuple):
    """`known` is false for what the graph lacks, which may still be good English."""

    phrase: str
    known: bool
    base: str  # empty if the graph knows no noun of the phrase
    collocate: str
    matches: list[Collocation]
    alternatives: list[Collocation]
    same_meaning: bool  # false if nothing shows what the collocate means: the alternatives are then the base's best
    spellings: list[str]  # near words of the graph, for a word that it lacks

    @property
    def verdict(self) -> str:
        return "known" if self.known else "not known"

    @property
    def offer(self) -> str:
        """The words that introduce the alternatives."""
        if not self.same_meaning:
            return f"Known with {self.base}"
        return "With the same meaning" if self.known else "For that meaning, people say"

    def as_dict(self) -> dict[str, object]:
        lists = {"matches": self.matches, "alternatives": self.alternatives}
        return self._asdict() | {name: [edge._asdict() for edge in edges] for name, edges in lists.items()}


class _Reading(NamedTuple):
    """One way to take a phrase: which noun is the base, and which word is in question."""

    likelihood: tuple[int, ...]
    base: str
    collocate: Span
    known: bool
    matches: list[Collocation]
    fitting: list[Collocation]  # the base's edges that could stand in the collocate's place


def check_phrase(graph: Graph, text: str, min_confidence: Value = "medium") -> Check:
    floor, current, text = confidence_floor(min_confidence), graph.current, checked_word(text).strip()
    words = Words(current.store)
    phrase = Phrase(text, words)
    edges = {base: graph.lookup(base, min_confidence=floor) for noun in phrase.nouns() for base in noun.as_part("n")}
    readings = [_read(phrase, noun, base, edges[base]) for noun in phrase.nouns() for base in noun.as_part("n")]
    best = max(filter(None, readings), key=lambda reading: reading.likelihood, default=None)
    if best is None:
        last = [word for word in phrase.words if word not in GRAMMAR_WORDS][-1:]
        spellings = [near for word in last for near in _near(graph, word, False)]
        return Check(text, False, "", "", [], [], False, spellings[:MAX_SPELLINGS])
    lemmas = best.collocate.as_part("av")
    if best.known:
        own = [edge for edge in best.matches if _uses(edge, best.collocate)]
        collocate, meanings = own[0].collocate, {(edge.base_sense, edge.category) for edge in own}
        alike = [e for e in edges[best.base] if (e.base_sense, e.category) in meanings and e not in best.matches]
    else:
        collocate = next(iter(lemmas), best.collocate.text)
        alike = rank_alternatives(words, lemmas, best.fitting)
    same_meaning = best.known or bool(alike)
    offered = _distinct(alike if same_meaning else best.fitting)[:MAX_ALTERNATIVES]
    own_words = {edge.collocate for edge in edges[best.base]}  # "red" is no slip for "read" beside "car"
    spellings = [] if lemmas else [near for near in _near(graph, collocate, True) if near in own_words]
    return Check(
        text,
        best.known,
        best.base,
        collocate,
        _distinct(best.matches),
        offered,
        same_meaning,
        spellings[:MAX_SPELLINGS],
    )


def _read(phrase: Phrase, noun: Span, base: str, edges: list[Collocation]) -> _Reading | None:
    """The phrase with this noun as its base. In "do a big mistake", the word in question is the unknown "do"."""

    def fitting(span: Span, among: list[Collocation]) -> list[Collocation]:
        syntaxes = phrase.syntaxes(noun, span)
        return [edge for edge in among if CATEGORIES[edge.category].syntax in syntaxes]

    others = [span for span in phrase.around(noun) if span < noun or not phrase.follows_determiner(span)]
    used = {span: found for span in others if (found := [edge for edge in edges if _uses(edge, span)])}
    content = [span for span in others if span not in used and span.text not in GRAMMAR_WORDS]
    unknown = [span for span in content if span.as_part("av") and (span < noun or not used)]
    surely_noun = phrase.follows_determiner(noun) or not noun.as_part("av")
    strangers = [span for span in content if span < noun or surely_noun]
    collocate = next(iter(unknown or used or strangers), None)
    if collocate is None:
        return None
    matches = [edge for span, found in used.items() for edge in fitting(span, found) or found]
    in_order = any(fitting(span, found) for span, found in used.items())
    likelihood = in_order, bool(used), len(noun.places), bool(unknown), surely_noun, noun.places[0], base == noun.text
    return _Reading(likelihood, base, collocate, collocate in used, matches, fitting(collocate, edges))


def _uses(edge: Collocation, span: Span) -> bool:
    """The pattern counts too: "fall in" is a verb of its own, while "fall in love" has the collocate "fall"."""
    return any(
        edge.collocate == lemma or (" " in lemma and edge.pattern.startswith(f"{lemma} "))
        for lemma in span.as_part(CATEGORIES[edge.category].pos)
    )


def _distinct(edges: list[Collocation]) -> list[Collocation]:
    """The first of the edges that differ only in their senses."""
    first: dict[tuple[str, str], Collocation] = {}
    for edge in edges:
        first.setdefault((edge.collocate, edge.category), edge)
    return list(first.values())


def _near(graph: Graph, word: str, reverse: bool) -> list[str]:
    return [near for near in graph.suggest(word, reverse=reverse) if near != word]
