"""A user's verdicts on edges, laid over a lexicon."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from colwordnet.lexicon.records import Activity, Edge, EdgeKey, Lexicon, Sense, Synset, lemma_of, with_edges
from colwordnet.lexicon.table import NO_COLLOCATE, Pair, read_pairs, refuse

CORRECTIONS = Activity("corrections", "imported", "Accepted in the user's corrections")


def read_corrections(path: Path) -> list[Pair]:
    rows, problems = read_pairs(path, ["verdict"])
    refuse(path, problems)
    return rows


def names_sense(text: str, sense: Sense, synset: Synset) -> bool:
    """Whether a table's sense cell means this sense. An empty cell means any."""
    numbered = f"{sense.key.partition('%')[0]}.{sense.pos}.{sense.number:02}"
    return text in ("", sense.key, str(sense.number), numbered, synset.name, synset.id, f"i{synset.ili}")


def correct(lexicon: Lexicon, rows: Sequence[Pair]) -> tuple[Lexicon, list[Pair]]:
    """Apply the verdicts in order. Also returns the rows that match no edge."""
    senses = {sense.key: sense for sense in lexicon.senses}
    synsets = {synset.id: synset for synset in lexicon.synsets}
    lists: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in lexicon.edges:
        lists[lemma_of(edge.base), edge.category].append(edge)

    def matches(row: Pair, edge: Edge) -> bool:
        return row.collocate in (NO_COLLOCATE, lemma_of(edge.collocate)) and all(
            names_sense(text, senses[key], synsets[senses[key].synset])
            for text, key in ((row.base_sense, edge.base), (row.collocate_sense, edge.collocate))
        )

    edges = {edge.key: edge for edge in lexicon.edges}
    rejected: set[EdgeKey] = set(lexicon.rejected)
    unmatched = []
    for row in rows:
        found = [edge for edge in lists[row.base, row.category] if matches(row, edge)]
        if not found:
            unmatched.append(row)
        elif row.accepted:
            best = max(found, key=lambda edge: edge.confidence)
            edges[best.key] = replace(
                best, confidence=1.0, pattern=row.pattern or best.pattern, activity=CORRECTIONS.name
            )
            rejected.discard(best.key)
        else:
            rejected.update(edge.key for edge in found)
    activities = [*(each for each in lexicon.activities if each.name != CORRECTIONS.name), CORRECTIONS]
    corrected = replace(lexicon, activities=activities, rejected=sorted(rejected))
    return with_edges(corrected, (edge for key, edge in edges.items() if key not in rejected)), unmatched
