"""Read lexicons, correct them, and make one from a user's table."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.files import RELEASE, standing_corrections

if TYPE_CHECKING:
    from colwordnet.lexicon.records import Lexicon
    from colwordnet.lexicon.table import Problem

PathLike = str | os.PathLike[str]


class Written(NamedTuple):
    """A lexicon that was written, and the rows of the input that it leaves out."""

    path: Path
    edges: int
    base_senses: int
    problems: "tuple[Problem, ...]" = ()


def import_list(table: PathLike, out: PathLike, *, strict: bool = False) -> Written:
    """Turn a table of base, collocate and category into a lexicon. With `strict`, one unusable row stops it."""
    from colwordnet.lexicon.file import check_writable
    from colwordnet.lexicon.table import read_pairs, refuse

    check_writable(Path(out))
    pairs, unreadable = read_pairs(Path(table))
    with needs_extra("senses"):
        from colwordnet.senses.linking import import_pairs

        lexicon, unusable = import_pairs(pairs, Path(table))
    problems = sorted(unreadable + unusable)
    if strict or not lexicon.edges:
        refuse(Path(table), problems)
    return save(lexicon, out)._replace(problems=tuple(problems))


def save(lexicon: "Lexicon", out: PathLike) -> Written:
    from colwordnet.lexicon.file import write_lexicon

    write_lexicon(lexicon, Path(out))
    return Written(Path(out), len(lexicon.edges), len({edge.base for edge in lexicon.edges}))


def load_lexicons(lexicons: Sequence[PathLike] | PathLike = (), corrections: PathLike | None = None) -> "Lexicon":
    """The lexicons as one, with the user's corrections applied. "release" names the shipped one."""
    from colwordnet.lexicon.file import read_lexicon
    from colwordnet.lexicon.records import merge

    names = [lexicons] if isinstance(lexicons, str | os.PathLike) else lexicons or ["release"]
    return corrected(merge([read_lexicon(RELEASE if name == "release" else Path(name)) for name in names]), corrections)


def corrected(lexicon: "Lexicon", corrections: PathLike | None) -> "Lexicon":
    """Apply the user's standing corrections, then the given ones."""
    from colwordnet.lexicon.corrections import CORRECTIONS, correct, read_corrections
    from colwordnet.lexicon.records import merge
    from colwordnet.lexicon.table import refuse
    from colwordnet.progress import log

    for path in map(Path, filter(None, (standing_corrections(), corrections))):
        if not path.exists():
            raise ColWordNetError(f"The corrections file {path} is missing. Restore it, or name another.")
        log.info("Applying the corrections in %s", path)
        rows = read_corrections(path)
        result, unmatched = correct(lexicon, rows)
        if new := [row for row in unmatched if row.accepted]:  # these need WordNet, and perhaps senses chosen
            with needs_extra("senses"):
                from colwordnet.senses.linking import link

                added, problems = link(new, CORRECTIONS)
            refuse(path, problems)
            result, unmatched = correct(merge([lexicon, added]), rows)
        for row in unmatched:
            log.info("%s, line %d: there is no such edge", path, row.line)
        lexicon = result
    return lexicon
