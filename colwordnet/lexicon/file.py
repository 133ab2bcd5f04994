"""The lexicon file: gzip around a header line and one JSON document."""

import gzip
import re
import zlib
from pathlib import Path

import msgspec

from colwordnet.errors import ColWordNetError
from colwordnet.files import atomic
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.records import Lexicon

FORMAT_VERSION = 1
MAX_BYTES = 2 << 30  # unpacked: some twenty million edges
_HEADER = re.compile(rb'\{"format":"colwordnet-lexicon","version":(\d+)\}\n')


def read_lexicon(path: Path) -> Lexicon:
    version = _version(path)
    if version is None:
        raise ColWordNetError(f"{path} is not a ColWordNet lexicon. To make one from a table, use `colwordnet import`.")
    if version > FORMAT_VERSION:
        raise ColWordNetError(f"{path} has lexicon format {version}, from a newer ColWordNet. Upgrade to read it.")
    try:
        with gzip.open(path) as stream:
            stream.readline()
            document = stream.read(MAX_BYTES)
            if stream.read(1):
                raise ColWordNetError(f"{path} unpacks to more than the limit of {MAX_BYTES >> 30} GiB.")
        lexicon = msgspec.json.decode(document, type=Lexicon)
    except (EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ColWordNetError(f"The lexicon {path} is truncated or damaged: {error}") from error
    if missing := _dangling(lexicon):
        raise ColWordNetError(f"The lexicon {path} is damaged: it uses {min(missing)!r} without defining it.")
    return lexicon


def write_lexicon(lexicon: Lexicon, path: Path) -> None:
    check_writable(path)
    header = msgspec.json.encode({"format": "colwordnet-lexicon", "version": FORMAT_VERSION})
    with atomic(path) as draft:
        draft.write_bytes(gzip.compress(header + b"\n" + msgspec.json.encode(lexicon), 6, mtime=0))


def check_writable(path: Path) -> None:
    """Refuse to replace anything but a lexicon. Long jobs call this before they start."""
    if path.exists() and (path.is_dir() or _version(path) is None):
        raise ColWordNetError(f"{path} exists and is not a lexicon, so it is left alone. Choose another name.")


def _version(path: Path) -> int | None:
    try:
        with gzip.open(path) as stream:
            header = _HEADER.fullmatch(stream.readline(100))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return None
    return int(header[1]) if header else None


def _dangling(lexicon: Lexicon) -> set[str]:
    edges, evidence = lexicon.edges, lexicon.evidence
    senses = {edge.base for edge in edges} | {edge.collocate for edge in edges}
    synsets = {sense.synset for sense in lexicon.senses} | {id for each in lexicon.synsets for id in each.hypernyms}
    activities = {edge.activity for edge in edges} | {seen.activity for seen in evidence}
    return (
        (senses - {sense.key for sense in lexicon.senses})
        | (synsets - {synset.id for synset in lexicon.synsets})
        | (activities - {activity.name for activity in lexicon.activities})
        | ({edge.category for edge in edges} - set(CATEGORIES))
    )
