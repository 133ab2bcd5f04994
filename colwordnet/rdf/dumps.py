"""Write the mapping out as dumps: whole, and cut at the high and medium levels."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from zlib_ng import gzip_ng, zlib_ng

from colwordnet.lexicon.categories import LEVELS
from colwordnet.rdf.mapping import GraphPlan
from colwordnet.rdf.syntax import Syntax

# The first line also marks a file as ours to replace.
MARK = "# ColWordNet: WordNet extended with collocations.\n"
NOTICE = "# CC BY 4.0. Derived from WordNet 3.0, Copyright 2006 by Princeton University, under the WordNet licence.\n"
RESOURCES_PER_WRITE = 2000


def dump_name(level: str, suffix: str) -> str:
    return f"colwordnet{'' if level == 'all' else '-' + level}.{suffix}.gz"


DUMP_NAMES = [dump_name(level, suffix) for level in LEVELS for suffix in ("nt", "ttl")]


def chunks(plan: GraphPlan, syntax: Syntax) -> Iterator[list[tuple[float, str]]]:
    """The document in pieces, each with the highest level that includes it."""
    yield [(1, MARK + NOTICE + syntax.preamble())]
    resources, spell = plan.resources(syntax), syntax.resource
    while chunk := [(level, spell(subject, rest)) for level, subject, rest in islice(resources, RESOURCES_PER_WRITE)]:
        yield chunk


def document(plan: GraphPlan, syntax: Syntax) -> Iterator[bytes]:
    return ("".join([text for _, text in chunk]).encode() for chunk in chunks(plan, syntax))


def write_dumps(plan: GraphPlan, syntax: Syntax, folder: Path, copy: Callable[[bytes], object] | None = None) -> None:
    """Write one gzipped dump for each level. `copy` also receives the whole document, unpacked."""
    with ExitStack() as stack:
        streams: Mapping[str, gzip_ng.GzipNGFile] = {
            level: stack.enter_context(gzip_ng.GzipNGFile(folder / dump_name(level, syntax.suffix), "wb", 4, mtime=0))
            for level in LEVELS
        }
        for chunk in chunks(plan, syntax):
            for level, floor in LEVELS.items():
                data = "".join([text for confidence, text in chunk if confidence >= floor]).encode()
                streams[level].write(data)
                if copy and level == "all":
                    copy(data)


def is_ours(path: Path) -> bool:
    """Whether the file, gzipped or not, is RDF that this product wrote."""
    try:
        with (gzip_ng.open if path.suffix == ".gz" else open)(path, "rb") as stream:
            return stream.read(len(MARK)) == MARK.encode()
    except (OSError, EOFError, zlib_ng.error):
        return False
