"""What mining writes: a lexicon with its evidence, and a table of all the pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CONSTRUCTIONS, SALIENT
from colwordnet.lexicon.records import Activity, Edge, EdgeKey, Evidence, Lexicon
from colwordnet.lexicon.table import Pair
from colwordnet.model.linking import Linker
from colwordnet.outputs import output
from colwordnet.progress import log, progress
from colwordnet.tabular import csv_lines
from colwordnet.text.deciding import Decision
from colwordnet.text.mine.counts import Tally
from colwordnet.text.mine.selection import JudgedPair
from colwordnet.text.senses import SenseChooser

_MEASURES = ("frequency", "log_dice", "pmi", "log_likelihood")
COLUMNS = ("base", "syntax", "collocate", "preposition", *_MEASURES, "label", "confidence", "example", "construction")
CONTEXT_WORDS = 50
_SYNTAX = {"adjective-noun": "modifier", "verb-noun": "object", "noun-verb": "subject"}


class LexiconMaker:
    def __init__(self, dictionary: Dictionary, senses: SenseChooser, activity: Activity) -> None:
        self._linker, self._senses, self._activity = Linker(dictionary), senses, activity
        self._lemmas = cache(lambda text: {word.lemma.lower() for word in dictionary.words(text)})

    def lexicon(self, judged: Sequence[JudgedPair]) -> Lexicon:
        """An edge for each collocation. Of two wordings of an edge, the commoner stays."""
        sentences = defaultdict(set)  # a corpus mostly uses a word in one sense, so all its sentences count
        for (tally, _, _), _ in judged:
            sentences[tally.pair.base].update(tally.examples)
        context = cache(lambda base: self._commonest_words(sentences[base]))
        found = [(scores, decision) for scores, decision in judged if decision]
        name, edges, evidence, unlinked = self._activity.name, dict[EdgeKey, Edge](), [], 0
        for (tally, association, _), decision in progress(found, "Linking pairs"):
            try:
                edge = self._edge(tally, decision, context(tally.pair.base))
            except ColWordNetError as error:
                if isinstance(error.__cause__, ImportError | OSError):  # not the pair's fault
                    raise
                unlinked += 1
                continue
            if edges.setdefault(edge.key, edge) is edge:
                evidence.append(Evidence(edge.key, name, tally.frequency, *association, tuple(tally.examples)))
        if unlinked:
            log.info("Leaving out %s collocation(s) whose words have no fitting sense", f"{unlinked:,}")
        return self._linker.inventory.lexicon(list(edges.values()), [self._activity], evidence=evidence)

    def _commonest_words(self, sentences: set[str]) -> set[str]:
        words = Counter(word for text in sorted(sentences) for word in re.findall(r"\w{3,}", text.lower()))
        return set().union(*(self._lemmas(word) for word, _ in words.most_common(CONTEXT_WORDS)))

    def _edge(self, tally: Tally, decision: Decision, context: set[str]) -> Edge:
        if decision.edges:
            listed = self._senses.edge(decision.edges, context)
            return replace(listed, activity=self._activity.name, attested_in=(), count=0)
        (base, construction, collocate, preposition), inventory = tally.pair, self._linker.inventory
        if inventory.language.settings.get("determiners") and CONSTRUCTIONS[construction].base == "n":
            inventory.word(base, "n", "feminine" if 2 * tally.feminine > tally.frequency else "masculine")
        base_sense, other_sense = self._senses.senses(tally.pair, decision.category, context)
        row = Pair(
            0, base, collocate, decision.category, base_sense or "", other_sense or "", construction=construction
        )
        edge = self._linker.link(row, self._activity.name)
        wording = replace(edge.wording, preposition=preposition, passive=False, object="")
        if tally.plural == tally.frequency and not inventory.language.is_plural(base):
            wording = replace(wording, plural=True)
        if construction in ("noun-noun", "adjective-noun"):
            leads = 2 * tally.leading >= tally.frequency
            usual = inventory.language.position(construction, replace(wording, position=""))
            side = tally.side or ("before" if leads or usual == "before" else "after")
            wording = replace(wording, position="" if side == usual else side)
        noun, other = inventory.word_of(edge.base), inventory.word_of(edge.collocate)
        pattern = inventory.language.pattern(noun, other, construction, wording)
        confidence = round(decision.confidence, 3)
        return replace(edge, confidence=confidence, salience=min(SALIENT, confidence), wording=wording, pattern=pattern)


def write_pairs(judged: Iterable[JudgedPair], path: Path) -> None:
    with output(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(csv_lines(COLUMNS, map(_row, judged)))


def _row(judged: JudgedPair) -> tuple:
    (tally, association, _), decision = judged
    base, construction, collocate, preposition = tally.pair
    words = base, _SYNTAX.get(construction, construction), collocate, preposition
    label = (decision.category, round(decision.confidence, 3), tally.examples[0]) if decision else ("", "", "")
    return *words, tally.frequency, *association, *label, construction
