"""The one judge of how words are used, for `check` and `proofread` alike. It speaks only where it has evidence."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from colwordnet.checking.articles import ArticleJudge
from colwordnet.checking.grammar import load_grammar
from colwordnet.checking.prepositions import PrepositionJudge
from colwordnet.checking.records import Kind
from colwordnet.checking.repairs import Edit, Finding, Repair, Repairer
from colwordnet.checking.unlikely import JUDGED, MAX_SEEN, SlipJudge, may_be_slip, repaired
from colwordnet.checking.usage import shipped_usage
from colwordnet.checking.uses import Link, Reading, Use, shape_of
from colwordnet.dictionary.dictionary import REMEMBERED_WORDS, Dictionary
from colwordnet.lexicon.categories import LEVELS, MEANINGLESS, SALIENT
from colwordnet.lexicon.records import Edge, Mistake, lemma_of
from colwordnet.model.pairs import WordPair, lead_of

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
                found = [each for each in found if not (finding.listed and _is_outdone(each, link))] + [finding]
        kept: list[Finding] = []
        for finding in sorted(found, key=lambda finding: -finding.confidence):
            edits = [edit for other in kept for edit in other.repairs[0].edits]
            if not any(finding.overlaps(*edit[:2]) for edit in edits) and not self._is_accepted(finding, reading):
                kept.append(finding)
        return sorted(kept, key=lambda finding: finding.repairs[0].span)

    def may_fault(self, pair: WordPair) -> bool:
        """A quick first look, so that a reader need not describe every pair of a long text."""
        if pair.construction == "verb-noun" or (pair.base, pair.collocate) in self.dictionary.mistakes:
            return True
        if pair[:3] in self.grammar.miscollocations:
            return True
        return bool(self._users_own) or (
            pair.construction in JUDGED and not self.is_vouched(pair) and bool(self.slips.options(pair))
        )

    def worded_edges(self, pair: WordPair) -> list[Edge]:
        """The pair's edges that have its preposition. "Turn on" may be a verb, or a verb and a preposition."""
        if pair.construction != "verb-noun":
            return self.edges(pair)
        lead = lead_of(pair.collocate, pair.preposition)
        return [
            edge for edge in self.edges(pair) if lead_of(lemma_of(edge.collocate), edge.wording.preposition) == lead
        ]

    def is_vouched(self, pair: WordPair) -> bool:
        """Whether the two words have an edge, in any wording. A prediction counts only if it is a sure one."""
        origins = ((edge, self.dictionary.activities[edge.activity].origin) for edge in self.edges(pair))
        return any(edge.confidence >= LEVELS["high" if origin == "predicted" else "medium"] for edge, origin in origins)

    def known_mistakes(self, pair: WordPair) -> list[tuple[Mistake, Edge]]:
        """With the edges that repair them."""
        lead = lead_of(pair.collocate, pair.preposition)
        return [
            (mistake, edge)
            for verb in _spellings(pair)
            for mistake in self.dictionary.mistakes.get((pair.base, verb), ())
            if (edge := self.dictionary.edge(mistake.edge))
            and edge.construction == pair.construction
            and (pair.construction != "verb-noun" or lead_of(verb, mistake.preposition) == lead)
        ]

    def written_repairs(self, pair: WordPair) -> list[str]:
        """What the table of wrong collocates gives for the pair, unless the lexicon or the corpora speak for it."""
        rights = self.grammar.miscollocations.get(pair[:3]) if self.usage and not pair.preposition else None
        if not rights or self.slips.seen(pair)[0] > MAX_SEEN:
            return []
        origins = {self.dictionary.activities[edge.activity].origin for edge in self.worded_edges(pair)}
        return rights if origins <= {"predicted"} else []

    def _edges_named(self, pair: WordPair, right: str) -> list[Edge]:
        """The base's edges with another collocate, which may end in a preposition: "go on"."""
        verb, _, preposition = right.partition(" ")
        other = pair._replace(collocate=verb, preposition=preposition)
        edges = self.worded_edges(other if pair.construction == "verb-noun" else pair._replace(collocate=right))
        return [edge for edge in edges if not edge.wording.passive]

    def _edges(self, pair: WordPair) -> list[Edge]:
        pair_edges = self.dictionary.pair_edges
        return [edge for collocate in _spellings(pair) for edge in pair_edges(pair.base, pair.construction, collocate)]

    def _of_use(self, use: Use, threshold: float) -> Iterator[Finding]:
        if self._is_quantifier(use):
            return
        finding = self._known_mistake(use) or self._slip(use, threshold)
        if finding:
            yield finding
            if not (finding.listed and (edge := finding.repairs[0].edge)):
                return
            use = use._replace(pair=repaired(use.pair, edge))  # the rest is judged as if the repair were made
        if use.pair.construction == "verb-noun" and use.direct and self.usage and self.edges(use.pair):
            yield from filter(None, self._wording(use))

    def _is_quantifier(self, use: Use) -> bool:
        """Only before a noun that is always counted is "little" an adjective."""
        if use.pair.construction != "adjective-noun" or use.pair.collocate not in self.grammar.quantifiers:
            return False
        shapes = self.usage.of(use.pair.base, "n").shapes
        return use.pair.collocate != "little" or shapes.get("", 0) >= shapes.get("a", 0) / 5

    def _known_mistake(self, use: Use) -> Finding | None:
        mistakes = self.known_mistakes(use.pair)
        rights = [] if use.other_object or use.particle else self.written_repairs(use.pair)
        named = (self._edges_named(use.pair, right) for right in rights)
        written = [self._best_worded(edges[0], use.pair) for edges in named if edges]
        if not mistakes and not written:
            return self._free_repair(use, rights[0]) if rights else None
        if mistakes and self._may_be_right(use, mistakes[0][1]):
            return None
        base, _, collocate, preposition = use.pair
        edges = sorted((self._best_worded(edge, use.pair) for _, edge in mistakes), key=lambda edge: -edge.salience)
        edges[:0] = written
        if preposition and lemma_of(edges[0].collocate) != collocate:  # the smallest repair keeps the verb
            edges[:0] = [edge for edge in self.edges(use.pair) if edge.wording.preposition and edge.salience >= SALIENT]
        note = next((f" ({mistake.note})" for mistake, _ in mistakes if mistake.note), "")
        wrong = lead_of(collocate, preposition).capitalize()
        reason = f'"{wrong}" does not go with "{base}"{note}. People say "{edges[0].pattern}".'
        return self._other_collocate(use, edges, reason, KNOWN_MISTAKE_CONFIDENCE, listed=True)

    def _free_repair(self, use: Use, right: str) -> Finding | None:
        """The right pair may be too free to have an edge: "steal a phone"."""
        base, _, wrong, _ = use.pair
        if " " in right or not (repair := self._repairer.with_word(use, right)):
            return None
        reason = f'"{wrong.capitalize()}" does not go with "{base}". People say "{right}".'
        return Finding("collocate", reason, KNOWN_MISTAKE_CONFIDENCE, [repair], base, use, listed=True)

    def _may_be_right(self, use: Use, repair: Edge) -> bool:
        """A list knows only its words, and here the preposition may begin a phrase of its own: "do it in part"."""
        noun, _, verb, preposition = use.pair
        apart = use.other_object or noun in self.grammar.adjuncts.get(preposition, ())
        if lemma_of(repair.collocate) == verb:  # "go to home" is wrong, and "go to the home" is not
            bare = not (repair.wording.determiner or repair.wording.plural)
            passive = use.other_object and use.collocate.tag == "VBN"
            return passive or (bare and bool(use.phrase and use.phrase.determiner))
        return bool(preposition) and apart

    def _best_worded(self, edge: Edge, used: WordPair) -> Edge:
        """Of "take a walk" and "take for a walk", the one that changes least."""
        if not edge.wording.preposition or used.preposition or used.construction != "verb-noun":
            return edge
        noun, _, verb, preposition = right = repaired(used, edge)
        if plain := self.worded_edges(right._replace(preposition="")):
            return plain[0]
        if self.usage.together(noun, verb, "") <= self.usage.together(noun, verb, preposition):
            return edge
        pattern = edge.pattern.replace(f" {preposition} ", " ", 1)
        return replace(edge, wording=replace(edge.wording, preposition=""), pattern=pattern)

    def _alike(self, edge: Edge, used: WordPair) -> Iterator[Edge]:
        """The salient edges of its category that are near in meaning to what was written."""
        judged = edge.category != MEANINGLESS and used.construction in JUDGED
        others = self.slips.likeliest(self.slips.options(used._replace(preposition=""))) if judged else ()
        sure = (other for other in others if other.salience >= SALIENT and not other.wording.object)
        return (other for other in sure if (other.base, other.category) == (edge.base, edge.category))

    def _slip(self, use: Use, threshold: float) -> Finding | None:
        if not may_be_slip(use) or self.is_vouched(use.pair) or not (slip := self.slips.slip(use.pair, threshold)):
            return None
        if not self.slips.fits(use, slip.edges[0]):
            return None
        base, _, wrong, _ = use.pair
        reason = f'"{wrong.capitalize()}" is very unusual with "{base}". People say "{slip.edges[0].pattern}".'
        return self._other_collocate(use, slip.edges, reason, round(slip.probability, 2), listed=False)

    def _other_collocate(
        self, use: Use, edges: list[Edge], reason: str, confidence: float, *, listed: bool
    ) -> Finding | None:
        kind: Kind = "preposition" if lemma_of(edges[0].collocate) == use.pair.collocate else "collocate"
        by_edits: dict[tuple[Edit, ...], Repair] = {}
        for edge in [*edges, *self._alike(edges[0], use.pair)] if kind == "collocate" else edges:
            if repair := self._repairer.with_collocate(use, edge):
                by_edits.setdefault(repair.edits, repair)
        repairs = list(by_edits.values())[:MAX_REPAIRS]
        return Finding(kind, reason, confidence, repairs, use.pair.base, use, listed) if repairs else None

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


def _is_outdone(finding: Finding, link: Link) -> bool:
    """Mending the link's preposition changes less than another verb: "reply to an email", before "answer" one."""
    if finding.kind != "collocate" or not finding.use or not link.object:
        return False
    return (finding.use.collocate.start, finding.use.base.start) == (link.head.start, link.object.start)


def _vouches(edge: Edge, use: Use, finding: Finding) -> bool:
    if finding.kind == "collocate":
        return finding.use == use
    if finding.kind != "preposition":
        return use.phrase is not None and use.phrase.shape == shape_of(edge.wording.determiner, edge.wording.plural)
    if use.complement and finding.overlaps(use.complement.start, use.complement.end):
        return edge.wording.complement == use.complement.lemma
    return use.pair.construction == "verb-noun"


def _spellings(pair: WordPair) -> tuple[str, ...]:
    """The collocates under which a dictionary may have the pair."""
    if pair.construction != "verb-noun" or not (pair.preposition or " " in pair.collocate):
        return (pair.collocate,)
    return tuple(dict.fromkeys((pair.collocate, lead_of(*pair[2:]), pair.collocate.partition(" ")[0])))


judge_of = lru_cache(6)(Judge)
