"""Marked pairs: reading them from a user's files, and finding their words in a parse."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from spacy.tokens import Doc, Token

from colwordnet.classifier.functions import function_named
from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import MEANINGLESS
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.sheets import WORKBOOKS, read_table
from colwordnet.lexicon.spelling import normal_word
from colwordnet.progress import log, progress
from colwordnet.text.annotation import Span
from colwordnet.text.corpus import numbered_lines, opened
from colwordnet.text.parsing import load_parser

MAX_CHARACTERS = 10_000  # of one row's text
TABLES = {".tsv", ".csv", *WORKBOOKS}
LABEL_FIELDS = ("lexical_function", "category", "lf")
Row = Mapping[str, Any]


class Example(NamedTuple):
    """A pair in a text. Without `in_context` it is a pair of dictionary forms, and the text only a phrase of them."""

    text: str
    base_span: Span
    collocate_span: Span
    base: str
    collocate: str
    function: str = ""
    in_context: bool = True


def bare_pair(base: str, collocate: str, function: str = "") -> Example:
    text = f"{collocate} {base}"
    return Example(text, (len(collocate) + 1, len(text)), (0, len(collocate)), base, collocate, function, False)


def read_rows(path: Path) -> Iterator[tuple[str, Row]]:
    """Each row of a JSON Lines file, a table or a lexicon, after the name of its place."""
    if path.suffix.lower() == ".cwn":
        for edge in (edge for edge in read_lexicon(path).edges if edge.category != MEANINGLESS):
            words = {"base": lemma_of(edge.base), "collocate": lemma_of(edge.collocate)}
            yield str(path), words | {"category": edge.category}
    elif path.suffix.lower() in TABLES:
        for number, cells in read_table(path, ("base", "collocate")):
            if cells.pop(""):
                raise ColWordNetError(f"{path}, line {number}: there are more cells than the header has columns.")
            yield f"{path}, line {number}", cells
    else:
        with opened(path) as stream:
            for number, line in numbered_lines(path, stream):
                if line.strip():
                    try:
                        yield f"{path}, line {number}", msgspec.json.decode(line, type=dict[str, Any])
                    except (msgspec.DecodeError, RecursionError) as error:
                        raise ColWordNetError(f"{path}, line {number}: not a JSON object ({error}).") from error


def read_labelled(paths: Iterable[Path]) -> list[Example]:
    examples = []
    for path in paths:
        rows = [example_of(row, place, True) for place, row in read_rows(path) if not _is_rejected(row)]
        if not rows:
            raise ColWordNetError(f"{path} has no labelled rows.")
        examples += rows
    return examples


def example_of(row: Row, place: str, labelled: bool = False) -> Example:
    """A row has `text` and the two spans, or `text` and the two words as written, or the two words alone."""
    fields = {name.strip().lower(): value for name, value in row.items()}
    try:
        function = function_named(next(filter(None, (_text(fields, name) for name in LABEL_FIELDS)), ""))
        if labelled and not function:
            raise ValueError("the row needs a lexical_function")
        text = _text(fields, "text")
        if not text.strip():
            base, collocate = (normal_word(_text(fields, role)) for role in ("base", "collocate"))
            if not (base and collocate):
                raise ValueError("the row needs text, base_span and collocate_span, or else base and collocate")
            return bare_pair(base, collocate, function)
        spans = _span(fields, "base", text), _span(fields, "collocate", text)
        if max(spans)[0] < min(spans)[1]:
            raise ValueError("the base and the collocate overlap")
    except ValueError as error:
        raise ColWordNetError(f"{place}: {error}.") from error
    if any(start and text[start - 1 : start + 1].isalpha() for start, _ in spans):
        log.warning("%s: a span begins inside a word. Offsets count characters, from 0.", place)
    base = normal_word(_text(fields, "base") or text[slice(*spans[0])])
    return Example(text, *spans, base, normal_word(_text(fields, "collocate") or text[slice(*spans[1])]), function)


def parse_pairs(examples: Sequence[Example], language: str) -> Iterator[tuple[Token, Token]]:
    """The base's and the collocate's token for each example."""
    if examples:
        docs = load_parser(language).pipe(example.text for example in examples)
        for example, doc in zip(examples, progress(docs, "Parsing", len(examples)), strict=True):
            yield _token(doc, example.base_span), _token(doc, example.collocate_span)


def _token(doc: Doc, span: Span) -> Token:
    return doc.char_span(*span, alignment_mode="expand").root


def _is_rejected(row: Row) -> bool:
    return str(row.get("verdict")).lower() in ("reject", "no")


def _text(fields: Row, name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str | None):
        raise ValueError(f"{name} must be text")
    if len(value or "") > MAX_CHARACTERS:
        raise ValueError(f"{name} is longer than the limit of {MAX_CHARACTERS:,} characters")
    return value or ""


def _span(fields: Row, role: str, text: str) -> Span:
    given = fields.get(f"{role}_span")
    if given in (None, ""):
        word = _text(fields, role).strip()
        found = [match.span() for match in re.finditer(rf"\b{re.escape(word)}\b", text, re.IGNORECASE)] if word else []
        if len(found) != 1:
            raise ValueError(f"give {role}_span, or a {role} that the text has exactly once")
        return found[0]
    try:
        start, end = msgspec.convert(
            re.findall(r"[-.\d]+", given) if isinstance(given, str) else given, Span, strict=False
        )
    except msgspec.ValidationError:
        raise ValueError(f"{role}_span must be two character offsets, such as [4, 9]") from None
    marked = text[start:end]
    if not (0 <= start < end <= len(text) and marked.strip()):
        raise ValueError(f"{role}_span [{start}, {end}] marks no word of the text, which has {len(text)} characters")
    return end - len(marked.lstrip()), start + len(marked.rstrip())
