"""Turn the rows of a user's table into sense-linked edges."""

from collections.abc import Sequence
from pathlib import Path

from colwordnet.lexicon.records import Activity, Edge, EdgeKey, Lexicon
from colwordnet.lexicon.table import NO_SENSE, Pair, Problem
from colwordnet.rdf.iris import slug
from colwordnet.senses.chooser import load_chooser
from colwordnet.senses.patterns import Patterns
from colwordnet.senses.seeds import checked, file_source, shipped_seeds, triple
from colwordnet.sources.wordnet import WORDNET, load_wordnet


def import_pairs(pairs: Sequence[Pair], path: Path) -> tuple[Lexicon, list[Problem]]:
    source = file_source(path)
    name = f"import-{slug(path.stem)[:60]}-{source.sha256[:8]}"
    return link(pairs, Activity(name, "imported", f"Imported from {path.name}", sources=(source, WORDNET)))


def link(pairs: Sequence[Pair], activity: Activity) -> tuple[Lexicon, list[Problem]]:
    """Every row becomes an edge or a problem.

    The user vouches for the list, so a row with no confidence gets 1.
    """
    wordnet = load_wordnet()
    rows, problems = checked(wordnet, pairs)
    problems += [Problem(row.line, "its verdict is reject") for row in rows if not row.accepted]
    rows = [row for row in rows if row.accepted]
    choices = load_chooser().choose([triple(row) for row in rows], [(r.base_sense, r.collocate_sense) for r in rows])
    patterns = Patterns(shipped_seeds())
    edges, lines = [], dict[EdgeKey, int]()
    for row, choice in zip(rows, choices, strict=True):
        if not choice or not choice.collocate_sense:
            remedy = "" if row.collocate_sense == NO_SENSE else "; to link it anyway, give its collocate_sense"
            problems.append(Problem(row.line, f"WordNet has no sense of {row.collocate!r} that fits{remedy}"))
            continue
        key = choice.base_sense, row.category, choice.collocate_sense
        if lines.setdefault(key, row.line) != row.line:
            problems.append(Problem(row.line, f"it repeats line {lines[key]}"))
            continue
        confidence = 1.0 if row.confidence is None else row.confidence
        edges.append(Edge(*key, confidence, row.pattern or patterns.pattern(triple(row), key[0]), activity.name))
    return wordnet.lexicon(edges, [activity]), problems
