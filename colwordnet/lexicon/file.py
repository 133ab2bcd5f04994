"""The lexicon file: gzip around a header line and one JSON document."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from zlib_ng import gzip_ng, zlib_ng

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.columns import EdgeColumns, to_columns, to_edges
from colwordnet.lexicon.records import Facts, Lexicon
from colwordnet.lexicon.table import Problem
from colwordnet.lexicon.upgrade import read_format_one
from colwordnet.outputs import check_replaceable, output

FORMAT_VERSION = 2
MAX_BYTES = 2 << 30  # unpacked: some twenty million edges
_PIECE = 1 << 24
_SURELY_SMALL = 1 << 27  # a document that grows past this is measured before it is kept
_HEADER = re.compile(rb'\{"format":"colwordnet-lexicon","version":(\d+)\}\n')
_UNPACKING_ERRORS = (EOFError, gzip_ng.BadGzipFile, zlib_ng.error)


class Stored(Facts, frozen=True, kw_only=True):
    """A lexicon as its file holds it, with its edges in columns. They take far less time and memory than records."""

    edges: EdgeColumns


class Written(NamedTuple):
    """A lexicon that was written, and the rows of the input that it leaves out."""

    path: Path
    edges: int
    base_senses: int
    problems: tuple[Problem, ...] = ()


def stored(lexicon: Lexicon) -> Stored:
    return Stored(**_facts(lexicon), edges=to_columns(lexicon))


def expanded(lexicon: Stored) -> Lexicon:
    return Lexicon(**_facts(lexicon), edges=to_edges(lexicon.edges, lexicon.senses))


def read_lexicon(path: Path) -> Lexicon:
    return expanded(read_stored(path))


def read_stored(path: Path) -> Stored:
    """The lexicon, checked, with its edges still in columns."""
    version = _version(path)
    if version is None:
        raise ColWordNetError(f"{path} is not a ColWordNet lexicon. To make one from a table, use `colwordnet import`.")
    if version > FORMAT_VERSION:
        raise ColWordNetError(f"{path} has lexicon format {version}, from a newer ColWordNet. Upgrade to read it.")
    try:
        document = _document(path)
        found = stored(read_format_one(document)) if version == 1 else msgspec.json.decode(document, type=Stored)
    except (*_UNPACKING_ERRORS, msgspec.DecodeError, UnicodeDecodeError) as error:  # type: ignore[misc]
        raise ColWordNetError(f"The lexicon {path} is truncated or damaged: {error}") from error
    except KeyError as error:
        raise ColWordNetError(f"The lexicon {path} is damaged: it uses {error} without defining it.") from error
    if not _columns_fit(found):
        raise ColWordNetError(f"The lexicon {path} is damaged: the columns of its edges do not fit together.")
    if missing := _dangling(found):
        raise ColWordNetError(f"The lexicon {path} is damaged: it uses {min(missing)!r} without defining it.")
    return found


def write_lexicon(lexicon: Lexicon, path: Path) -> Written:
    write_stored(stored(lexicon), path)
    return Written(path, len(lexicon.edges), len({edge.base for edge in lexicon.edges}))


def write_stored(lexicon: Stored, path: Path, effort: int = 6) -> None:
    header = msgspec.json.encode({"format": "colwordnet-lexicon", "version": FORMAT_VERSION})
    with output(path, _is_lexicon) as draft:
        draft.write_bytes(gzip_ng.compress(header + b"\n" + msgspec.json.encode(lexicon), effort, mtime=0))


def check_writable(path: Path) -> None:
    """Refuse to replace anything but a lexicon. Long jobs call this before they start."""
    check_replaceable(path, is_ours=_is_lexicon)


def _is_lexicon(path: Path) -> bool:
    return _version(path) is not None


def _facts(lexicon: Facts) -> dict[str, Any]:
    return {name: getattr(lexicon, name) for name in Facts.__struct_fields__}


def _version(path: Path) -> int | None:
    try:
        with gzip_ng.open(path) as stream:
            header = _HEADER.fullmatch(stream.readline(100))
    except _UNPACKING_ERRORS:  # type: ignore[misc]
        return None
    return int(header[1]) if header else None


def _document(path: Path) -> bytes:
    with gzip_ng.open(path) as stream:
        start = len(stream.readline())
        document = stream.read(_SURELY_SMALL)
        size = len(document)
        while piece := stream.read(_PIECE):
            size += len(piece)
            if size > MAX_BYTES:
                raise ColWordNetError(f"{path} unpacks to more than the limit of {MAX_BYTES >> 30} GiB.")
        if size > len(document):
            stream.seek(start)
            document = stream.read(size)
    return document


def _columns_fit(lexicon: Stored) -> bool:
    edges = lexicon.edges
    columns = edges.base, edges.collocate, edges.kind, edges.confidence, edges.salience, edges.count, edges.pattern
    places = (edges.base, lexicon.senses), (edges.collocate, lexicon.senses), (edges.kind, edges.kinds)
    return len({len(column) for column in columns}) == 1 and all(
        max(column, default=-1) < len(of) for column, of in places
    )


def _dangling(lexicon: Stored) -> set[str]:
    kinds, words = lexicon.edges.kinds, {(word.lemma, word.pos) for word in lexicon.words}
    keys = [seen.edge for seen in lexicon.evidence] + [mistake.edge for mistake in lexicon.mistakes]
    senses = {id for key in keys for id in key[::2]}
    concepts = {sense.concept for sense in lexicon.senses} | {id for each in lexicon.concepts for id in each.hypernyms}
    activities = {kind.activity for kind in kinds} | {seen.activity for seen in lexicon.evidence}
    return (
        (senses - {sense.id for sense in lexicon.senses})
        | (concepts - {concept.id for concept in lexicon.concepts})
        | {sense.lemma for sense in lexicon.senses if (sense.lemma, sense.pos) not in words}
        | (activities - {activity.name for activity in lexicon.activities})
        | ({name for kind in kinds for name in kind.attested_in} - {corpus.name for corpus in lexicon.corpora})
        | ({kind.category for kind in kinds} - set(CATEGORIES))
        | ({kind.construction for kind in kinds} - set(CONSTRUCTIONS))
    )
