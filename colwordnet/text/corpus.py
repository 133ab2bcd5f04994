"""Stream a user's documents as passages of bounded size."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import IO, NamedTuple, TextIO, cast

import msgspec

from colwordnet.errors import ColWordNetError
from colwordnet.files import decoded
from colwordnet.progress import log
from colwordnet.text.annotation import INPUT_FORMATS
from colwordnet.text.conllu import ParsedWord, read_sentences
from colwordnet.text.documents import docx_text, pdf_text
from colwordnet.text.markup import Prose, html_prose, markdown_prose

FORMATS = {".txt": "text", ".text": "text", "": "text", ".md": "markdown", ".markdown": "markdown"}
FORMATS |= {".html": "html", ".htm": "html", ".xhtml": "html", ".docx": "docx", ".pdf": "pdf"}
FORMATS |= {".jsonl": "jsonl", ".ndjson": "jsonl", ".conllu": "conllu", ".conll": "conllu"}
_MARKUP = {"markdown": markdown_prose, "html": html_prose}
_BINARY = {"docx": docx_text, "pdf": pdf_text}
MAX_MARKUP_CHARACTERS = 20_000_000
MAX_BINARY_BYTES = 200 << 20
MAX_DECODED_BYTES = 16 << 20  # a larger text is streamed, and must be UTF-8
PASSAGE_CHARACTERS = 10_000  # a longer paragraph is cut, at a sentence's end if it has one
MAX_LINE_CHARACTERS = 50_000_000  # of JSON Lines and CoNLL-U
STANDARD_INPUT = Path("-")
_SENTENCE_END = re.compile(r"[^A-Z\s][.!?][\"'”’)]*\s")
_DIVIDED = re.compile(r"\w[-\u2010\u00ad]")
_LETTER = re.compile(r"\w")
_SHORTER_THAN_WRAPPED, _AS_LONG_AS_WRAPPED = 30, 55


class Passage(NamedTuple):
    """A stretch of a document, which begins `start` characters into it. CoNLL-U brings its own parse."""

    document: str
    start: int
    text: str
    parse: tuple[ParsedWord, ...] = ()
    prose: str = ""  # of Markdown and HTML: the text, character by character, with its markup hidden


def corpus_files(paths: Iterable[Path], any_suffix: bool = False) -> list[Path]:
    """The named files, and those below the named folders, each once and in a fixed order."""
    files: dict[Path, Path] = {}
    for path in paths:
        if path != STANDARD_INPUT and not path.exists():
            raise ColWordNetError(f"There is no file or folder {path}.")
        for file in _files_below(path, any_suffix) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_corpus(paths: Iterable[Path], format: str | None = None, field: str = "text") -> Iterator[Passage]:
    """The passages of files and folders. A missing one is refused at once, before any is read."""
    files = corpus_files(paths, any_suffix=bool(format))
    return (passage for file in files for passage in read_passages(file, format, field))


def read_passages(path: Path, format: str | None = None, field: str = "text") -> Iterator[Passage]:
    """The passages of a file, whose format its suffix gives unless `format` does. `field` is that of JSON Lines."""
    format = format or FORMATS.get(_suffix(path), "text")
    if format not in INPUT_FORMATS:
        raise ColWordNetError(f"The input format must be one of {', '.join(INPUT_FORMATS)}, not {format!r}.")
    if format in _BINARY:
        with _opened_bytes(path) as file:
            if len(data := file.read(MAX_BINARY_BYTES + 1)) > MAX_BINARY_BYTES:
                raise ColWordNetError(f"{path} is larger than the limit of {MAX_BINARY_BYTES >> 20} MB.")
        yield from split_text(_BINARY[format](data, str(path)), str(path))
        return
    with opened(path) as stream:
        if format == "text":
            yield from _paragraphs(str(path), stream)
        elif format in _MARKUP:
            if len(source := stream.read(MAX_MARKUP_CHARACTERS + 1)) > MAX_MARKUP_CHARACTERS:
                raise ColWordNetError(f"{path} has more than the limit of {MAX_MARKUP_CHARACTERS:,} characters.")
            _refuse_binary(source, str(path))
            yield from _blocks(str(path), source, _MARKUP[format](source))
        elif format == "jsonl":
            for number, line in numbered_lines(path, stream):
                if line.strip():
                    yield from split_text(_field(line, field, f"{path}, line {number}"), f"{path}:{number}")
        else:
            for number, text, parse in read_sentences(str(path), numbered_lines(path, stream)):
                name = f"{path}:{number}"
                yield from [Passage(name, 0, text, parse)] if parse else split_text(text, name)


def split_text(text: str, document: str = "") -> Iterator[Passage]:
    """Passages that, joined, are the text."""
    return _paragraphs(document, io.StringIO(text, newline=""))


def batches(passages: Iterable[Passage], characters: int) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 1
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _paragraphs(document: str, stream: TextIO) -> Iterator[Passage]:
    start, held, previous, blanks = 0, "", "", 0
    for line in iter(partial(stream.readline, PASSAGE_CHARACTERS), ""):
        _refuse_binary(line, document)
        if line.isspace():
            blanks += line.endswith(("\n", "\r"))
        else:
            if held and _begins_passage(previous, blanks, line):
                yield Passage(document, start, held)
                start, held = start + len(held), ""
            previous, blanks = line, 0
        held += line
        while len(held) > PASSAGE_CHARACTERS:
            cut = _last_break(held[:PASSAGE_CHARACTERS])
            yield Passage(document, start, held[:cut])
            start, held = start + cut, held[cut:]
    if held:
        yield Passage(document, start, held)


def _blocks(document: str, source: str, prose: Prose) -> Iterator[Passage]:
    """A block with no words joins the one after it."""
    start = 0
    for block, end in pairwise([*prose.blocks, len(source)]):
        if end == len(source) or _LETTER.search(prose.text, block, end):
            while start < end:
                window = prose.text[start : min(end, start + PASSAGE_CHARACTERS)]
                cut = end if end - start <= PASSAGE_CHARACTERS else start + _last_break(window)
                yield Passage(document, start, source[start:cut], prose=prose.text[start:cut])
                start = cut


def _begins_passage(previous: str, blanks: int, line: str) -> bool:
    """A line break parts paragraphs, headings and sentences, but not wrapped lines, even double-spaced ones."""
    last, goes_on = previous.rstrip(), line.lstrip()[0].islower()
    if blanks > 1 or not last:
        return blanks > 0
    ends_sentence = bool(_SENTENCE_END.search(last.rpartition(" ")[2] + " "))
    if blanks:
        wrapped = goes_on or (len(last) >= _AS_LONG_AS_WRAPPED and (last[-1].islower() or last[-1] == ","))
        return ends_sentence or not (wrapped or _DIVIDED.search(last[-2:]))
    if goes_on or not previous.endswith(("\n", "\r")) or _DIVIDED.search(last[-2:]):
        return False
    return ends_sentence or len(last) < _SHORTER_THAN_WRAPPED or (last.isupper() and not line.isupper())


def _refuse_binary(text: str, document: str) -> None:
    if "\0" in text:
        raise ColWordNetError(f"{document or 'The text'} holds NUL characters. Save it as plain UTF-8 text.")


def _last_break(text: str) -> int:
    ends = [match.end() for match in _SENTENCE_END.finditer(text, len(text) // 2)]
    return ends[-1] if ends else text.rfind(" ", len(text) // 2) + 1 or len(text)


def _field(line: str, field: str, place: str) -> str:
    try:
        row = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
        if (
            name := field if field in row else next((key for key in row if key.lower() == field.lower()), None)
        ) is None:
            raise ColWordNetError(f"{place}: there is no field {field!r}. Name the one with the text with --field.")
        return msgspec.json.decode(row[name], type=str | None) or ""
    except (msgspec.DecodeError, RecursionError) as error:
        raise ColWordNetError(f"{place}: not a JSON object whose {field!r} is text ({error}).") from error


def numbered_lines(path: Path, stream: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise ColWordNetError(f"{path}, line {number}: a line has at most {MAX_LINE_CHARACTERS:,} characters.")
        yield number, line


@contextmanager
def opened(path: Path) -> Iterator[TextIO]:
    """A text file, gzipped or not, in which each line ends in one character."""
    with _opened_bytes(path) as file:
        if path != STANDARD_INPUT and path.is_file():  # a pipe cannot be read twice
            if len(data := file.read(MAX_DECODED_BYTES + 1)) <= MAX_DECODED_BYTES:
                yield io.StringIO(decoded(data, str(path)), newline=None)
                return
            del data
            file.seek(0)
        stream = io.TextIOWrapper(file, "utf-8-sig")
        try:
            yield stream
        except UnicodeDecodeError as error:
            raise ColWordNetError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
        finally:
            stream.detach()


@contextmanager
def _opened_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path == STANDARD_INPUT:
            yield sys.stdin.buffer
        else:
            with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
                yield cast(IO[bytes], file)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ColWordNetError(f"{path} is truncated or is not gzip: {error}") from error


def _suffix(path: Path) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return "" if suffix[1:].isdigit() else suffix


def _files_below(folder: Path, any_suffix: bool) -> list[Path]:
    visible = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    files = [path for path in visible if any_suffix or _suffix(path) in FORMATS]
    if not files:
        raise ColWordNetError(f"{folder} has no files of a known kind, such as .txt or .pdf. Give --input-format.")
    if others := sorted({_suffix(path) for path in visible} - {_suffix(path) for path in files}):
        log.info("Leaving out %d file(s) in %s: %s", len(visible) - len(files), folder, ", ".join(others))
    return files
