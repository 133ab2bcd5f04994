"""Write the mapping out as dumps: whole, and cut at the high and medium levels."""

import shutil
from collections.abc import Iterator
from itertools import islice, starmap
from math import inf
from pathlib import Path

from zlib_ng import gzip_ng, zlib_ng

from colwordnet.files import wordnet_notice
from colwordnet.lexicon.categories import LEVELS
from colwordnet.progress import progress
from colwordnet.rdf.mapping import resources
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Syntax

# The first line also marks a file as ours to replace.
MARK = "# ColWordNet: WordNet extended with collocations.\n"
NOTICE = (
    "# ColWordNet's own edges are CC BY 4.0. Each other source keeps its terms, given by dct:rights.\n"
    "# This graph is derived from WordNet 3.0, whose notice follows.\n#\n"
) + "".join(f"# {line}".rstrip() + "\n" for line in wordnet_notice().splitlines())
RESOURCES_PER_WRITE = 100  # a piece this small stays in the processor's cache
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
    yield _head(syntax)
    yield from _statements(plan, syntax, 0, inf)


class Dumps:
    """One gzipped dump for each level. The best edges come first, so each dump is the start of the next."""

    def __init__(self, plan: GraphPlan, syntax: Syntax, folder: Path) -> None:
        self._plan, self._syntax, self._folder = plan, syntax, folder
        self.lines: dict[str, int] = {}  # of the statements at each level, once they are written

    def write(self) -> None:
        for _ in self.writing():
            pass

    def writing(self) -> Iterator[bytes]:
        """Write the dumps, and hand on each piece of the whole graph, so that no text is spelled or packed twice."""
        plan, syntax = self._plan, self._syntax
        packer = zlib_ng.compressobj(_EFFORT[syntax.suffix], wbits=31)  # with gzip's header and trailer
        whole, count, below = self._folder / dump_name("all", syntax.suffix, plan.language), 0, inf
        with whole.open("wb") as stream:
            stream.write(packer.compress(_head(syntax)))
            for level, floor in dump_levels(plan.language).items():
                label = f"Writing {dump_name(level, syntax.suffix, plan.language)}"
                for piece in progress(_statements(plan, syntax, floor, below), label):
                    stream.write(packer.compress(piece))
                    count += piece.count(b"\n")
                    yield piece
                self.lines[level], below = count, floor
                if level != "all":
                    stream.flush()
                    with shutil.copyfile(whole, self._folder / dump_name(level, syntax.suffix)).open("ab") as cut:
                        cut.write(packer.copy().flush())  # type: ignore[attr-defined]
            stream.write(packer.flush())


def _head(syntax: Syntax) -> bytes:
    return (MARK + NOTICE + syntax.preamble()).encode()


def _statements(plan: GraphPlan, syntax: Syntax, floor: float, below: float) -> Iterator[bytes]:
    texts = starmap(syntax.resource, resources(plan, syntax, floor, below))
    while piece := "".join(islice(texts, RESOURCES_PER_WRITE)):
        yield piece.encode()


def is_ours(path: Path) -> bool:
    """Whether the file, gzipped or not, is RDF that this product wrote."""
    try:
        with (gzip_ng.open if path.suffix == ".gz" else open)(path, "rb") as stream:
            return stream.read(len(MARK)) == MARK.encode()
    except (OSError, EOFError, zlib_ng.error):  # type: ignore[misc]
        return False
