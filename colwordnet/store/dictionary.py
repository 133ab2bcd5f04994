"""A word's entries as the text of a collocation dictionary."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.store.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
from colwordnet.store.results import printable

Evidence = Mapping[str, Sequence[CorpusEvidence]]
_ORIGINS = ("seed", "imported", "mined", "predicted")  # in the order shown
_GLUE = "\u00a0"  # keeps a pattern on one line with its score
_MARGIN = " " * 15


def entry_lines(entries: Sequence[SenseEntry], evidence: Evidence, limit: int, width: int) -> Iterator[str]:
    """By sense, category and origin, with at most `limit` patterns in each group; 0 shows all."""
    hidden = 0
    for position, entry in enumerate(entries):
        yield from ["\n"] if position else []
        yield from _heading(entry.sense, width)
        for name, edges in entry.categories.items():
            yield f"  {name}: {CATEGORIES[name].meaning}\n"
            best = {edge.pattern: edge for edge in reversed(edges)}  # the other word may fit in several senses
            distinct = [edge for edge in edges if best[edge.pattern] is edge or edge.edge in evidence]
            for origin in _ORIGINS:
                if group := [edge for edge in distinct if edge.origin == origin]:
                    shown = group[: limit or None]
                    hidden += len(group) - len(shown)
                    yield from _group(origin, shown, len(group) - len(shown), width)
                    yield from (line for edge in shown for line in _attested(edge, evidence, width))
    if hidden:
        yield f"\n{hidden:,} more not shown; --limit 0 shows all.\n"


def _heading(sense: SenseInfo, width: int) -> Iterator[str]:
    kind = f"a kind of {', '.join(sense.kind_of[:2])}" if sense.kind_of else ""
    about = "; ".join(filter(None, [", ".join(sense.synonyms[:4]), sense.definition or kind]))
    return _wrap(f"{sense.lemma} {sense.number} ({sense.name})  {about}", width, "", " " * 6)


def _group(origin: str, edges: Sequence[Collocation], more: int, width: int) -> Iterator[str]:
    items = [f"{edge.pattern} {edge.confidence:.2f}" for edge in edges] + [f"+{more:,} more"] * bool(more)
    text = ", ".join(item.replace(" ", _GLUE) for item in items)
    return _wrap(text, width, f"    {origin}".ljust(len(_MARGIN)), _MARGIN)


def _attested(edge: Collocation, evidence: Evidence, width: int) -> Iterator[str]:
    for seen in evidence.get(edge.edge, ()):
        times = "once" if seen.frequency == 1 else f"{seen.frequency:,} times"
        counts = f"{edge.pattern}: {times} in {seen.corpus}, logDice {seen.log_dice:.1f}"
        yield from _wrap(counts, width, _MARGIN + "> ", _MARGIN + "  ")
        for sentence in seen.sentences[:1]:
            yield from _wrap(f'"{sentence}"', width, _MARGIN + "  ", _MARGIN + "   ")


def _wrap(text: str, width: int, first: str, rest: str) -> Iterator[str]:
    wrapper = textwrap.TextWrapper(width, first, rest, break_on_hyphens=False, break_long_words=False)
    return (line.replace(_GLUE, " ") + "\n" for line in wrapper.wrap(printable(text)))
