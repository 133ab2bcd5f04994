"""The verdict on a phrase: known, a mistake, or unlisted."""

import unicodedata
from collections.abc import Iterable

from colwordnet.checking.chunks import read_terms
from colwordnet.checking.judge import Judge, judge_of
from colwordnet.checking.records import Check
from colwordnet.checking.repairs import Finding, applied
from colwordnet.checking.tagging import Tagger
from colwordnet.checking.uses import Reading, Term, Use
from colwordnet.dictionary.cache import release_dictionary
from colwordnet.dictionary.records import Collocation
from colwordnet.dictionary.search import near_words
from colwordnet.graph.graph import Graph
from colwordnet.graph.graph import open as open_graph
from colwordnet.lexicon.categories import CONSTRUCTIONS, confidence_floor
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.lexicon.spelling import checked_word

SLIP_THRESHOLD = 0.4  # lower than in `proofread`: a phrase that someone asks about is more often wrong
MAX_ALTERNATIVES = 8
MAX_SPELLINGS = 3
DEGREES = ("intense", "weak", "increase", "decrease", "grow", "wane")  # the categories that are a whole meaning
# How much a reading gains, as a logarithm of odds, from each pair that is so:
LISTED, MISTAKEN, REWORDED, UNKNOWN = 5, 3.5, 3, 0.5


def check(
    phrase: str, *, graph: Graph | None = None, min_confidence: str | float = "medium", language: str = "en"
) -> Check:
    """Whether a short phrase is a known collocation, a mistake with a repair, or just not listed."""
    floor, judge = confidence_floor(min_confidence), judge_of((graph or open_graph()).dictionary(language))
    return _Checker(judge, unicodedata.normalize("NFC", checked_word(phrase)).strip(), floor).result()


class _Checker:
    def __init__(self, judge: Judge, phrase: str, floor: float) -> None:
        self._judge, self._dictionary, self._phrase, self._floor = judge, judge.dictionary, phrase, floor
        taggings = Tagger(judge.dictionary, judge.grammar, judge.usage).taggings(phrase)
        readings = [(score, terms, read_terms(terms, judge.grammar)) for score, terms in taggings]
        _, self._terms, self._reading = max(readings, key=lambda each: each[0] + self._worth(each[2]))
        self._known = {use: edges for use in self._reading.uses if (edges := self._edges(use))}

    def result(self) -> Check:
        parted = {use.collocate for use in self._known if use.particle}  # "turn the light on" does not turn a light
        uses = [use for use in self._reading.uses if use.collocate not in parted]
        findings = self._judge.findings(self._reading._replace(uses=uses), SLIP_THRESHOLD)
        if "+" in self._phrase:  # "make + decision" names a pair, and has no wording
            findings = [finding for finding in findings if finding.kind == "collocate"]
        if findings:
            return self._mistake(findings)
        doubted = [use for use in self._reading.uses if self._is_doubted(use)]
        if self._known and not doubted:
            return self._known_pair()
        return self._known_pattern() or self._unlisted(next(iter(doubted or self._reading.uses), None))

    def _worth(self, reading: Reading) -> float:
        """Two words count once, in however many ways they might be a pair."""
        worths: dict[frozenset[int], float] = {}
        for use in reading.uses:
            mistaken = self._judge.known_mistakes(use.pair) or self._judge.written_repairs(use.pair)
            worth = MISTAKEN if mistaken else UNKNOWN
            if edges := self._judge.edges(use.pair):
                worth = max(worth, (LISTED if self._worded(use) else REWORDED) + edges[0].salience)
            words = frozenset((use.base.start, use.collocate.start))
            worths[words] = max(worths.get(words, 0), worth / (1 + use.loose) if use.particle is None else worth)
        rules = self._judge.grammar.preposition_rules
        ruled = {link.head for link in reading.links if (link.head.lemma, link.head.pos, link.place) in rules}
        return sum(worths.values()) + UNKNOWN * len(ruled)

    def _worded(self, use: Use) -> list[Edge]:
        """A "price rise" is not a "rise price"."""
        edges, position = self._judge.worded_edges(use.pair), self._judge.grammar.language.position
        if use.pair.construction != "noun-noun":
            return edges
        side = "before" if use.collocate.start < use.base.start else "after"
        return [edge for edge in edges if position(edge.construction, edge.wording) == side]

    def _edges(self, use: Use) -> list[Edge]:
        """Two bare words name a pair whatever its preposition, in a language whose wording is not judged."""
        bare = "+" in self._phrase or not (self._judge.usage or use.pair.preposition)
        edges = self._judge.edges(use.pair) if bare else self._worded(use)
        if not edges and use.pair.preposition in self._judge.grammar.object_marks:
            edges = self._judge.worded_edges(use.pair._replace(preposition=""))
        sure = [edge for edge in edges if edge.confidence >= self._floor]
        complement = use.complement.lemma if use.complement else ""
        return [edge for edge in sure if edge.wording.complement in ("", complement)] or sure

    def _is_doubted(self, use: Use) -> bool:
        """In "see a big mistake", the known "big" does not vouch for "see"."""
        vouched = {term.start for known in self._known for term in (known.base, known.collocate)}
        counts = use.collocate.pos in ("v", "a") or use.collocate.lemma not in self._judge.grammar.degrees
        return counts and use.collocate.pos != "n" and use.collocate.start not in vouched

    def _matches(self, without: Iterable[Use | None] = ()) -> list[Collocation]:
        return self._distinct(edge for use, edges in self._known.items() if use not in without for edge in edges)

    def _mistake(self, findings: list[Finding]) -> Check:
        main = max(findings, key=lambda finding: (finding.kind == "collocate", finding.confidence))
        others = [edit for finding in findings if finding is not main for edit in finding.repairs[0].edits]
        suggestions = [applied([*repair.edits, *others], self._phrase) for repair in main.repairs]
        use = main.use or next((use for use in self._known if main.base in (use.pair.base, use.pair.collocate)), None)
        use = use or next((use for use in self._reading.uses if main.base in (use.pair.base, use.pair.collocate)), None)
        edges = [repair.edge for repair in main.repairs if repair.edge] or (
            self._judge.edges(use.pair)[:1] if use and main.kind != "collocate" else []
        )
        return Check(
            self._phrase,
            known=False,
            base=use.pair.base if use else main.base,
            collocate=use.pair.collocate if use else "",
            matches=self._matches(without=[use, *(finding.use for finding in findings)]),
            alternatives=self._distinct([*edges, *self._alike(edges[:1], use)])[:MAX_ALTERNATIVES],
            same_meaning=True,
            spellings=[],
            verdict="mistake",
            reason=" ".join(dict.fromkeys(finding.reason for finding in findings)),
            suggestions=list(dict.fromkeys(suggestions)),
            kind=main.kind,
            listed=main.listed,
        )

    def _known_pair(self) -> Check:
        use = max(self._known, key=lambda use: (not use.other_object, -use.collocate.start))
        matches = self._distinct([*self._known[use], *(edge for edges in self._known.values() for edge in edges)])
        alike = [each for each in self._distinct(self._alike(self._known[use], use)) if each not in matches]
        first = matches[0]
        reason = f'The dictionary has "{first.pattern}".'
        return Check(
            self._phrase,
            True,
            first.base,
            first.collocate,
            matches,
            alike[:MAX_ALTERNATIVES],
            True,
            [],
            "known",
            reason,
            [],
        )

    def _known_pattern(self) -> Check | None:
        """A word with one of its own prepositions, and nothing else: "depend on"."""
        for link in self._reading.links if len(self._terms) == 2 else ():
            if pattern := self._judge.prepositions.patterns(link.head.lemma, link.head.pos, link.place).get(link.word):
                reason = f'The dictionary has "{pattern}".'
                return Check(self._phrase, True, link.head.lemma, link.word, [], [], True, [], "known", reason, [])
        return None

    def _unlisted(self, use: Use | None) -> Check:
        listed = use is not None and self._dictionary.sense_ids(
            use.pair.base, CONSTRUCTIONS[use.pair.construction].base
        )
        base, collocate = (use.pair.base, use.pair.collocate) if use and listed else ("", "")
        subject = f'"{collocate}" with "{base}"' if base else "this phrase"
        reason = f"The dictionary does not list {subject}, and has nothing against it."
        spellings = [near for term in self._terms for near in self._spellings(term)][:MAX_SPELLINGS]
        return Check(
            self._phrase, False, base, collocate, self._matches(), [], False, spellings, "unlisted", reason, []
        )

    def _spellings(self, term: Term) -> list[str]:
        """For what is no word at all. Those that make a listed pair come first."""
        if term.pos not in ("n", "v", "a", "r") or term.lemma in self._judge.grammar.degrees:
            return []
        language = self._judge.grammar.language
        in_use = any(each.words(term.lemma) for each in (self._dictionary, release_dictionary(language.code)))
        if in_use or language.is_word(term.lemma):
            return []
        others = [sense for each in self._terms for sense in self._dictionary.sense_ids(each.lemma, each.pos)]
        near = near_words(self._dictionary, term.lemma)
        between = self._dictionary.edges_between
        paired = [
            word
            for word in near
            if between(others, ids := self._dictionary.sense_ids(word.lemma, word.pos)) or between(ids, others)
        ]
        return list(dict.fromkeys(word.lemma for word in paired or near))

    def _alike(self, edges: list[Edge], use: Use | None) -> list[Edge]:
        """The edges that say the same. To close a door and to open one share a category, and that is not enough."""
        found, own = [], self._judge.edges(use.pair) if use else []
        for edge in edges:
            synonyms = self._synonyms(edge.collocate)
            found += [
                other
                for other in self._dictionary.edges(edge.base)
                if (other.construction, other.category) == (edge.construction, edge.category)
                if other.confidence >= self._floor and other not in own
                if edge.category in DEGREES or lemma_of(other.collocate) in synonyms
            ]
        return found

    def _synonyms(self, sense_id: str) -> set[str]:
        sense = self._dictionary.sense(sense_id)
        return {each.lemma.lower() for each in self._dictionary.senses_of_concept(sense.concept)} if sense else set()

    def _distinct(self, edges: Iterable[Edge]) -> list[Collocation]:
        """The first of the edges that differ only in their senses."""
        first: dict[tuple[str, str, str], Collocation] = {}
        for each in map(self._dictionary.collocation, edges):
            first.setdefault((each.base, each.collocate, each.category), each)
        return list(first.values())
