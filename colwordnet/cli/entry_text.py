"""A word's entries as the text of a collocations dictionary."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from colwordnet.dictionary.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS, SALIENT
from colwordnet.tabular import printable

AT_LEAST = 3  # patterns of a list that are shown even if they are not salient
GUESS_MARK = "*"
_GLUE = "\u00a0"  # keeps a pattern on one line
_MARGIN = " " * 16


@dataclass
class EntryText:
    """By word, sense, construction and category. `limit` is of the patterns in a list; 0 shows all."""

    limit: int
    width: int
    scores: bool = False
    hidden: int = 0
    has_guesses: bool = False

    def lines(self, entries: Sequence[SenseEntry], evidence: Mapping[str, Sequence[CorpusEvidence]]) -> Iterator[str]:
        for entry in entries:
            yield from self._wrap(_heading(entry.sense), "", " " * 6)
            for construction in CONSTRUCTIONS.values():
                lists = {
                    name: mine
                    for name, edges in entry.categories.items()
                    if (mine := [edge for edge in edges if edge.construction == construction.name])
                }
                yield from [f"  {construction.label}\n"] if lists else []
                for name in sorted(lists, key=lambda name: -lists[name][0].salience):
                    yield from self._list(name, lists[name], evidence)
            as_base = all(edges[0].base_sense == entry.sense.key for edges in entry.categories.values())
            if entry.sense.prepositions and as_base:
                yield from self._wrap(_joined(entry.sense.prepositions), "  prepositions".ljust(len(_MARGIN)), _MARGIN)
            yield "\n"

    def footnotes(self) -> Iterator[str]:
        if self.has_guesses:
            yield f"{GUESS_MARK} marks a prediction of the engine.\n"
        if self.hidden:
            yield f"{self.hidden:,} less usual collocations are not shown; --limit 0 shows all.\n"

    def _list(
        self, name: str, edges: list[Collocation], evidence: Mapping[str, Sequence[CorpusEvidence]]
    ) -> Iterator[str]:
        best = {edge.pattern: edge for edge in reversed(edges)}  # the other word may fit in several senses
        distinct = [edge for edge in edges if best[edge.pattern] is edge or edge.edge in evidence]
        usual = [edge for place, edge in enumerate(distinct) if place < AT_LEAST or edge.salience >= SALIENT]
        kept = usual[: self.limit] if self.limit else distinct
        shown = [edge for edge in distinct if edge in kept or edge.origin in ("imported", "mined")][
            : 10 * self.limit or None
        ]
        self.hidden += len(distinct) - len(shown)
        items = [self._item(edge) for edge in shown] + [f"+{len(distinct) - len(shown):,}"] * (
            len(shown) < len(distinct)
        )
        yield from self._wrap(_joined(items), f"    {CATEGORIES[name].name}".ljust(len(_MARGIN)), _MARGIN)
        for edge in shown:
            for seen in evidence.get(edge.edge, ()):
                times = "once" if seen.frequency == 1 else f"{seen.frequency:,} times"
                counts = f"{edge.pattern}: {times} in {seen.corpus}, logDice {seen.log_dice:.1f}"
                yield from self._wrap(counts, _MARGIN + "> ", _MARGIN + "  ")
                for sentence in seen.sentences[:1]:
                    yield from self._wrap(f'"{sentence}"', _MARGIN + "  ", _MARGIN + "   ")

    def _item(self, edge: Collocation) -> str:
        self.has_guesses |= edge.origin == "predicted"
        mark = {"seed": "", "predicted": GUESS_MARK}.get(edge.origin, f" ({edge.origin})")
        return edge.pattern + mark + f" {edge.confidence:.2f}/{edge.salience:.2f}" * self.scores

    def _wrap(self, text: str, first: str, rest: str) -> Iterator[str]:
        wrapper = textwrap.TextWrapper(self.width, first, rest, break_on_hyphens=False, break_long_words=False)
        return (line.replace(_GLUE, " ") + "\n" for line in wrapper.wrap(printable(text)))


def _heading(sense: SenseInfo) -> str:
    kind = ", ".join(filter(None, [sense.part_of_speech, sense.gender]))
    about = "; ".join(filter(None, [sense.label, sense.definition]))
    return f"{sense.lemma} {sense.number} ({kind})  {about}" + f"  [{sense.name}]" * bool(sense.name)


def _joined(items: Sequence[str]) -> str:
    return ", ".join(item.replace(" ", _GLUE) for item in items)
