"""The one judge of how words are used, for `check` and `proofread` alike. It speaks only where it has evidence."""

from collections.abc import Iterator
from functools import lru_cache

from colwordnet.checking.articles import ArticleJudge
from colwordnet.checking.grammar import load_grammar
from colwordnet.checking.prepositions import PrepositionJudge
from colwordnet.checking.repairs import Finding, Repairer
from colwordnet.checking.unlikely import SlipJudge, may_be_slip
from colwordnet.checking.usage import shipped_usage
from colwordnet.checking.uses import Reading, Use, shape_of
from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.lexicon.categories import LEVELS
from colwordnet.lexicon.records import Edge, Mistake, lemma_of
from colwordnet.model.pairs import WordPair

KNOWN_MISTAKE_CONFIDENCE = 0.95
MAX_REPAIRS = 3


class Judge:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.grammar, self.usage = load_grammar(dictionary.language), shipped_usage(dictionary.language)
        self.prepositions = PrepositionJudge(dictionary, self.grammar, self.usage)
        self.slips = SlipJudge(dictionary, self.grammar, self.usage)
        self._articles, self._repairer = ArticleJudge(dictionary, self.grammar, self.usage), Repairer(dictionary)
        self._users_own = {name for name, activity in dictionary.activities.items() if activity.origin == "imported"}
        self.edges = lru_cache(REMEMBERED_WORDS)(self._edges)

    @property
    def has_evidence(self) -> bool:
        """Whether anything at all can be called a mistake in the language."""
        return bool(self.usage or self.dictionary.mistakes)

    def findings(self, reading: Reading, threshold: float) -> list[Finding]:
        """The mistakes, in reading order. `threshold` is how sure the judge must be that an unlisted pair is a slip."""
        found = [finding for use in reading.uses if not use.loose for finding in self._of_use(use, threshold)]
        found += filter(None, map(self._articles.of_noun, reading.phrases))
        for link in reading.links:
            if (finding := self.prepositions.of_link(link)) and not self._is_listed(finding, reading):
                found.append(finding)
        kept: list[Finding] = []
        for finding in sorted(found, key=lambda finding: -finding.confidence):
            edits = [edit for other in kept for edit in other.repairs[0].edits]
            if not any(finding.overlaps(*edit[:2]) for edit in edits) and not self._is_accepted(finding, reading):
                kept.append(finding)
        return sorted(kept, key=lambda finding: finding.repairs[0].span)

    def worded_edges(self, pair: WordPair) -> list[Edge]:
        """The pair's edges that have its preposition. "Turn on" may be a verb, or a verb and a preposition."""
        if pair.construction != "verb-noun":
            return self.edges(pair)
        lead = _lead(pair.collocate, pair.preposition)
        return [edge for edge in self.edges(pair) if _lead(lemma_of(edge.collocate), edge.wording.preposition) == lead]

    def known_mistakes(self, pair: WordPair) -> list[tuple[Mistake, Edge]]:
        """With the edges that repair them."""
        lead = _lead(pair.collocate, pair.preposition)
        return [
            (mistake, edge)
            for verb in _spellings(pair)
            for mistake in self.dictionary.mistakes.get((pair.base, verb), ())
            if (edge := self.dictionary.edge(mistake.edge))
            and edge.construction == pair.construction
            and (pair.construction != "verb-noun" or _lead(verb, mistake.preposition) == lead)
        ]

    def _edges(self, pair: WordPair) -> list[Edge]:
        pair_edges = self.dictionary.pair_edges
        return [edge for collocate in _spellings(pair) for edge in pair_edges(pair.base, pair.construction, collocate)]

    def _of_use(self, use: Use, threshold: float) -> Iterator[Finding]:
        finding = self._known_mistake(use) or self._slip(use, threshold)
        if finding:
            yield finding
            if edge := finding.repairs[0].edge:  # the rest of the wording is judged as if the repair were made
                pair = use.pair._replace(collocate=lemma_of(edge.collocate), preposition=edge.wording.preposition)
                use = use._replace(pair=pair)
        if use.pair.construction == "verb-noun" and use.direct and self.usage and self.edges(use.pair):
            yield from filter(None, self._wording(use))

    def _known_mistake(self, use: Use) -> Finding | None:
        if not (mistakes := self.known_mistakes(use.pair)):
            return None
        mistakes.sort(key=lambda each: -each[1].salience)
        edges, wrong = [edge for _, edge in mistakes], _lead(*use.pair[2:])
        note = next((f" ({mistake.note})" for mistake, _ in mistakes if mistake.note), "")
        reason = f'"{wrong.capitalize()}" does not go with "{use.pair.base}"{note}. People say "{edges[0].pattern}".'
        return self._other_collocate(use, edges, reason, KNOWN_MISTAKE_CONFIDENCE, listed=True)

    def _slip(self, use: Use, threshold: float) -> Finding | None:
        if not may_be_slip(use) or not (slip := self.slips.slip(use.pair, threshold)):
            return None
        for edge in self.worded_edges(use.pair):  # a prediction vouches for a pair only if it is a sure one
            predicted = self.dictionary.activities[edge.activity].origin == "predicted"
            if edge.confidence >= LEVELS["high" if predicted else "medium"]:
                return None
        base, _, wrong, _ = use.pair
        reason = f'"{wrong.capitalize()}" is very unusual with "{base}". People say "{slip.edges[0].pattern}".'
        return self._other_collocate(use, slip.edges, reason, round(slip.probability, 2), listed=False)

    def _other_collocate(
        self, use: Use, edges: list[Edge], reason: str, confidence: float, *, listed: bool
    ) -> Finding | None:
        repairs = list(filter(None, (self._repairer.with_collocate(use, edge) for edge in edges)))[:MAX_REPAIRS]
        kind = "preposition" if lemma_of(edges[0].collocate) == use.pair.collocate else "collocate"
        return Finding(kind, reason, confidence, repairs, use.pair.base, use, listed) if repairs else None  # type: ignore[arg-type]

    def _wording(self, use: Use) -> Iterator[Finding | None]:
        if worded := [edge for edge in self.worded_edges(use.pair) if not edge.wording.passive]:
            yield self._articles.of_pair(use, worded)
            yield self.prepositions.of_complement(use, worded)
        else:
            yield self.prepositions.of_pair(use, self.edges(use.pair))

    def _is_listed(self, finding: Finding, reading: Reading) -> bool:
        """Whether a sure edge has the very preposition that a rule about one word objects to: "enter into force"."""
        return any(
            edge.confidence >= LEVELS["high"]
            for use in reading.uses
            if finding.base == use.pair.collocate and use.pair.construction == "verb-noun"
            if finding.overlaps(use.collocate.start, use.base.start)
            for edge in self.worded_edges(use.pair)
        )

    def _is_accepted(self, finding: Finding, reading: Reading) -> bool:
        """Whether the user's own list or corrections have the words that the finding would change."""
        for use in reading.uses if self._users_own else ():
            last = use.complement or use.base
            if finding.overlaps(min(use.base.start, use.collocate.start), max(last.end, use.collocate.end)):
                for edge in self.worded_edges(use.pair):
                    if edge.activity in self._users_own and _vouches(edge, use, finding):
                        return True
        return False


def _vouches(edge: Edge, use: Use, finding: Finding) -> bool:
    if finding.kind == "collocate":
        return finding.use == use
    if finding.kind != "preposition":
        return use.phrase is not None and use.phrase.shape == shape_of(edge.wording.determiner, edge.wording.plural)
    if use.complement and finding.overlaps(use.complement.start, use.complement.end):
        return edge.wording.complement == use.complement.lemma
    return use.pair.construction == "verb-noun"


def _lead(collocate: str, preposition: str) -> str:
    return f"{collocate} {preposition}" if preposition else collocate


def _spellings(pair: WordPair) -> tuple[str, ...]:
    """The collocates under which a dictionary may have the pair."""
    if pair.construction != "verb-noun" or not (pair.preposition or " " in pair.collocate):
        return (pair.collocate,)
    return tuple(dict.fromkeys((pair.collocate, _lead(*pair[2:]), pair.collocate.partition(" ")[0])))


judge_of = lru_cache(6)(Judge)
