"""Stream a user's text, JSON Lines and CoNLL-U files as passages of bounded size."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

import msgspec

from colwordnet.errors import ColWordNetError
from colwordnet.progress import log
from colwordnet.text.conllu import ParsedWord, read_sentences

FORMATS = {".txt": "text", ".text": "text", ".md": "text", "": "text", ".jsonl": "jsonl", ".ndjson": "jsonl"}
FORMATS |= {".conllu": "conllu", ".conll": "conllu"}
PASSAGE_CHARACTERS = 10_000  # a longer paragraph is cut, at a sentence's end if it has one
MAX_LINE_CHARACTERS = 50_000_000  # of JSON Lines and CoNLL-U
STANDARD_INPUT = Path("-")
_SENTENCE_END = re.compile(r"[^A-Z\s][.!?][\"'”’)]*\s")
_SHORTER_THAN_WRAPPED = 30


class Passage(NamedTuple):
    """A stretch of a document, which begins `start` characters into it. CoNLL-U brings its own parse."""

    document: str
    start: int
    text: str
    parse: tuple[ParsedWord, ...] = ()


def corpus_files(paths: Iterable[Path], any_suffix: bool = False) -> list[Path]:
    """The named files, and those below the named folders, each once and in a fixed order."""
    files: dict[Path, Path] = {}
    for path in paths:
        if path != STANDARD_INPUT and not path.exists():
            raise ColWordNetError(f"There is no file or folder {path}.")
        for file in _files_below(path, any_suffix) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_passages(path: Path, format: str | None = None, field: str = "text") -> Iterator[Passage]:
    """The passages of a file, whose format its suffix gives unless `format` does. `field` is that of JSON Lines."""
    format = format or FORMATS.get(_suffix(path), "text")
    if format not in FORMATS.values():
        raise ColWordNetError(f"The input format must be text, jsonl or conllu, not {format!r}.")
    with opened(path) as stream:
        if format == "text":
            yield from _paragraphs(str(path), stream)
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
    start, held, previous = 0, "", ""
    for line in iter(partial(stream.readline, PASSAGE_CHARACTERS), ""):
        if "\0" in line:
            raise ColWordNetError(f"{document or 'The text'} holds NUL characters. Save it as plain UTF-8 text.")
        if line.strip() and held and _begins_passage(previous, line):
            yield Passage(document, start, held)
            start, held = start + len(held), ""
        held, previous = held + line, line
        while len(held) > PASSAGE_CHARACTERS:
            cut = _last_break(held[:PASSAGE_CHARACTERS])
            yield Passage(document, start, held[:cut])
            start, held = start + cut, held[cut:]
    if held:
        yield Passage(document, start, held)


def _begins_passage(previous: str, line: str) -> bool:
    """A line break parts paragraphs, headings and sentences, but not the lines of wrapped text."""
    if not previous.strip():
        return previous.endswith("\n")
    if line.lstrip()[0].islower() or not previous.endswith("\n"):
        return False
    last = previous.rstrip()
    heading = len(last) < _SHORTER_THAN_WRAPPED or (last.isupper() and not line.isupper())
    return heading or bool(_SENTENCE_END.search(last.rpartition(" ")[2] + " "))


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
    try:
        if path == STANDARD_INPUT:
            stream = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig")
            try:
                yield stream
            finally:
                stream.detach()
        else:
            with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
                yield file
    except UnicodeDecodeError as error:
        raise ColWordNetError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ColWordNetError(f"{path} is truncated or is not gzip: {error}") from error


def _suffix(path: Path) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return "" if suffix[1:].isdigit() else suffix


def _files_below(folder: Path, any_suffix: bool) -> list[Path]:
    visible = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    files = [path for path in visible if any_suffix or _suffix(path) in FORMATS]
    if not files:
        raise ColWordNetError(f"{folder} has no .txt, .md, .jsonl or .conllu files. For others, give --input-format.")
    if others := sorted({_suffix(path) for path in visible} - {_suffix(path) for path in files}):
        log.info("Leaving out %d file(s) in %s: %s", len(visible) - len(files), folder, ", ".join(others))
    return files
