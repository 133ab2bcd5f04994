"""The one reader of users' tables: word lists, seeds, corrections and gold files, as CSV, TSV or xlsx."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import ValidationError, convert

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, find_category, find_construction
from colwordnet.lexicon.records import Wording
from colwordnet.lexicon.spelling import normal_word

MAX_BYTES = 200_000_000
HEADER_WITHIN = 50  # rows; titles and notes may stand above the header
SEPARATORS = "\t,;|"
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
NO_SENSE = "none"  # in a sense column: WordNet has no sense that fits
NO_COLLOCATE = "*"  # in a rejected row: any collocate and, in both columns, any category
WORDING_COLUMNS = ("preposition", "determiner", "number", "complement", "position", "voice", "object")

_SAME_COLUMN = {"lexical_function": "category", "lf": "category"}
_VERDICTS = {"": True, "accept": True, "yes": True, "reject": False, "no": False}
NumberedRows = Iterator[tuple[int, list[str]]]


class Pair(NamedTuple):
    """A row of a table. Words are in lower case; a sense is a key, a number, a name or an id, or empty."""

    line: int
    base: str
    collocate: str
    category: str
    base_sense: str = ""
    collocate_sense: str = ""
    pattern: str = ""
    confidence: float | None = None
    accepted: bool = True
    construction: str = ""  # empty where the words and the category must settle it
    wording: Wording | None = None  # from the columns that have its fields
    salience: float | None = None
    essential: bool = False  # a seed that every learner must know
    reviewed: bool = True  # false where the table has verdicts and this row's is blank
    language: str = ""


class Problem(NamedTuple):
    """A row that could not be used."""

    line: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


def read_pairs(
    path: Path, also_required: Sequence[str] = (), *, may_be_empty: bool = False
) -> tuple[list[Pair], list[Problem]]:
    """Every row of the table comes back, as a pair or as a problem."""
    pairs, problems = [], []
    for line, cells in read_table(path, ("base", "collocate", "category", *also_required)):
        try:
            every = cells.get("category") == cells.get("collocate") == NO_COLLOCATE
            pairs += [_pair(line, cells | {"category": name}) for name in CATEGORIES] if every else [_pair(line, cells)]
        except ColWordNetError as error:
            problems.append(Problem(line, str(error)))
    if not (pairs or problems or may_be_empty):
        raise ColWordNetError(f"{path} has a header but no rows.")
    return pairs, problems


def refuse(path: Path, problems: Sequence[Problem]) -> None:
    """Stop if a table that must be whole has rows that cannot be used."""
    if problems:
        listed = "\n".join(f"  {problem}" for problem in sorted(problems))
        raise ColWordNetError(f"{path} has rows that cannot be used:\n{listed}")


def read_table(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the cells of each row that is not empty. Cells past the header go under ''."""
    if path.stat().st_size > MAX_BYTES:
        raise ColWordNetError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB for a table.")
    for rows in _sheets(path) if path.suffix.lower() in WORKBOOKS else _readings(path):
        for _, row in islice(rows, HEADER_WITHIN):
            header = _column_names(row)
            if set(required) <= set(header):
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise ColWordNetError(f"{path} has two columns named {twice[0]!r}.")
                return _records(rows, header)
    raise ColWordNetError(f"{path} needs a header row with the columns {', '.join(required)}.")


def _records(rows: NumberedRows, header: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    for line, row in rows:
        cells = [" ".join(cell.split()) for cell in row]
        if (
            any(cells)
            and not cells[0].startswith("#")
            and not (cells[0].lower() == header[0] and _column_names(row) == header)
        ):
            yield (
                line,
                dict.fromkeys(header, "")
                | dict(zip(header, cells, strict=False))
                | {"": " ".join(cells[len(header) :]).strip()},
            )


def _column_names(row: list[str]) -> list[str]:
    names = [re.sub(r"[\s_-]+", "_", cell.strip().lower()) for cell in row]
    return names if "category" in names else [_SAME_COLUMN.get(name, name) for name in names]


def _readings(path: Path) -> Iterator[NumberedRows]:
    """The file as each separator would split it; the right one is the one that shows the header."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ColWordNetError(f"{path} is not UTF-8 text ({error.reason}). Save it as CSV UTF-8 or xlsx.") from error

    def rows(separator: str) -> NumberedRows:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for row in reader:
                if reader.line_num > line and any(cell.count(separator) > 1 and "\n" in cell for cell in row):
                    raise csv.Error("a quotation mark is not closed, and swallows the rows below it")
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise ColWordNetError(f"{path}, line {line}: {error}") from error

    header_lines = text[:100_000].lower().splitlines()[:HEADER_WITHIN]
    return map(rows, sorted(SEPARATORS, key=lambda mark: -sum(line.count(mark) for line in header_lines)))


def _sheets(path: Path) -> Iterator[NumberedRows]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_path(path)
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield enumerate(([f"{c:g}" if isinstance(c, float) else str(c) for c in row] for row in rows), 1)
    except CalamineError as error:
        raise ColWordNetError(f"{path} is not a readable workbook: {error}") from error


def _pair(line: int, cells: dict[str, str]) -> Pair:
    if cells[""]:
        raise ColWordNetError(f"more cells than the header has columns ({cells['']!r}); quote cells with separators")
    for column in ("base", "collocate", "category"):
        if not cells.get(column):
            raise ColWordNetError(f"the {column} is empty")
    verdict = cells.get("verdict", "")
    if verdict.lower() not in _VERDICTS:
        raise ColWordNetError(f"the verdict must be accept or reject, not {verdict!r}")
    if cells["collocate"] == NO_COLLOCATE and _VERDICTS[verdict.lower()]:
        raise ColWordNetError(f"only a rejected row may have {NO_COLLOCATE} as its collocate")
    return Pair(
        line,
        normal_word(cells["base"]),
        normal_word(cells["collocate"]),
        find_category(cells["category"]).name,
        cells.get("base_sense", "").lower(),
        cells.get("collocate_sense", "").lower(),
        cells.get("pattern", ""),
        _probability(cells.get("confidence", ""), "confidence"),
        _VERDICTS[verdict.lower()],
        find_construction(cells["construction"]).name if cells.get("construction") else "",
        _wording(cells),
        _probability(cells.get("salience", ""), "salience"),
        cells.get("essential", "").lower() == "yes",
        cells.get("verdict") != "",
        cells.get("language", "").lower(),
    )


def _wording(cells: dict[str, str]) -> Wording | None:
    if not cells.keys() >= set(WORDING_COLUMNS):
        return None
    preposition, determiner, number, complement, position, voice, other = (cells[n].lower() for n in WORDING_COLUMNS)
    try:
        return convert(
            [preposition, determiner, number == "plural", complement, position, voice == "passive", other], Wording
        )
    except ValidationError as error:
        raise ColWordNetError(f"the determiner, the position or the object is not valid: {error}") from error


def _probability(text: str, column: str) -> float | None:
    if not text:
        return None
    try:
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise ColWordNetError(f"the {column} must be a number from 0 to 1, not {text!r}")
    return value
