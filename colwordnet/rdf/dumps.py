"""Write the mapping out as dumps: whole, and cut at the high and medium levels."""

import shutil
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from math import inf
from pathlib import Path
from typing import Any

from zlib_ng import gzip_ng, zlib_ng

from colwordnet.files import wordnet_notice
from colwordnet.lexicon.categories import LEVELS
from colwordnet.rdf.mapping import parts
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Syntax, Table

# The first line also marks a file as ours to replace.
MARK = "# ColWordNet: WordNet extended with collocations.\n"
NOTICE = (
    "# ColWordNet's own edges are CC BY 4.0. Each other source keeps its terms, given by dct:rights.\n"
    "# This graph is derived from WordNet 3.0, whose notice follows.\n#\n"
) + "".join(f"# {line}".rstrip() + "\n" for line in wordnet_notice().splitlines())
RESOURCES_PER_WRITE = 1000
_EFFORT = {"nt": 2, "ttl": 4}  # N-Triples are five times as long, and pack well at any effort


def dump_name(level: str, suffix: str, language: str = "en") -> str:
    cuts = [part for part in (language, level) if part not in ("en", "all")]
    return f"{'-'.join(['colwordnet', *cuts])}.{suffix}.gz"


def dump_levels(language: str) -> dict[str, float]:
    """The levels at which a language is dumped. Only English is large enough to be worth cutting."""
    return LEVELS if language == "en" else {"all": LEVELS["all"]}


def dump_names(language: str) -> list[str]:
    return [dump_name(level, suffix, language) for level in dump_levels(language) for suffix in ("nt", "ttl")]


def document(plan: GraphPlan, syntax: Syntax) -> Iterator[bytes]:
    """The whole graph in pieces."""
    yield (MARK + NOTICE + syntax.preamble()).encode()
    yield from _statements(plan, syntax, 0, inf)


def write_dumps(
    plan: GraphPlan, syntax: Syntax, folder: Path, copy: Callable[[bytes], object] | None = None
) -> dict[str, int]:
    """Write one gzipped dump for each level, and count its lines. `copy` also receives the whole graph, unpacked.

    The best edges come first, so each dump is the start of the next, and no text is spelled or packed twice.
    """
    packer = zlib_ng.compressobj(_EFFORT[syntax.suffix], wbits=31)  # with gzip's header and trailer
    head, whole = (MARK + NOTICE + syntax.preamble()).encode(), folder / dump_name("all", syntax.suffix, plan.language)
    lines, count, below = {}, 0, inf
    with whole.open("wb") as stream:
        stream.write(packer.compress(head))
        if copy:
            copy(head)
        for level, floor in dump_levels(plan.language).items():
            for data in _statements(plan, syntax, floor, below):
                stream.write(packer.compress(data))
                count += data.count(b"\n")
                if copy:
                    copy(data)
            lines[level], below = count, floor
            if level != "all":
                stream.flush()
                with shutil.copyfile(whole, folder / dump_name(level, syntax.suffix)).open("ab") as cut:
                    cut.write(packer.copy().flush())  # type: ignore[attr-defined]
        stream.write(packer.flush())
    return lines


def _statements(plan: GraphPlan, syntax: Syntax, floor: float, below: float) -> Iterator[bytes]:
    for kind, alike in groupby(parts(plan, syntax, floor, below), type):
        run: Any = alike
        if kind is Table:
            yield from (syntax.table(table).encode() for table in run)
        else:
            while texts := [syntax.resource(subject, rest) for _, subject, rest in islice(run, RESOURCES_PER_WRITE)]:
                yield "".join(texts).encode()


def is_ours(path: Path) -> bool:
    """Whether the file, gzipped or not, is RDF that this product wrote."""
    try:
        with (gzip_ng.open if path.suffix == ".gz" else open)(path, "rb") as stream:
            return stream.read(len(MARK)) == MARK.encode()
    except (OSError, EOFError, zlib_ng.error):  # type: ignore[misc]
        return False
