"""The rows of a user's table, whether it is text with any separator or a workbook with any number of sheets."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from colwordnet.errors import ColWordNetError
from colwordnet.files import decoded

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_BYTES = 200_000_000
HEADER_WITHIN = 50  # rows; titles and notes may stand above the header
SEPARATORS = "\t,;|"
PAST_THE_HEADER = ""  # the name under which a row's surplus cells are given
NumberedRows = Iterator[tuple[int, list[str]]]
Sheet = tuple[str, list[Sequence[Any]]]  # its name and its rows
Record = tuple[int, dict[str, str]]


class SheetRow(int):
    """A row's number in a workbook's later sheet. It sorts after the earlier sheets, and prints with its own."""

    label: str

    def __str__(self) -> str:
        return self.label

    def __format__(self, _: str) -> str:
        return self.label


def read_table(
    path: Path, required: Sequence[str], synonyms: Mapping[str, Sequence[str]] | None = None
) -> Iterator[Record]:
    """The line number and the cells of each row that is not empty, from every sheet that has the header.

    `synonyms` are other names for a column, which count where no column has its own name.
    """
    if path.stat().st_size > MAX_BYTES:
        raise ColWordNetError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB for a table.")
    is_workbook, found = path.suffix.lower() in WORKBOOKS, False
    for rows in _sheets(path) if is_workbook else _readings(path):
        for _, row in islice(rows, HEADER_WITHIN):
            header = _column_names(row, synonyms or {})
            if set(required) <= set(header):
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise ColWordNetError(f"{path} has two columns named {twice[0]!r}.")
                yield from _records(rows, header, row)
                found = True
                break
        if found and not is_workbook:
            return
    if not found:
        raise ColWordNetError(f"{path} needs a header row with the columns {', '.join(required)}.")


def sheets_without_header(path: Path, required: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> NumberedRows:
    """The rows of the sheets that `read_table` passes over."""
    for rows in map(list, _sheets(path)) if zipfile.is_zipfile(path) or path.suffix.lower() == ".xls" else ():
        if not any(set(required) <= set(_column_names(row, synonyms)) for _, row in rows[:HEADER_WITHIN]):
            yield from rows


def _records(rows: NumberedRows, header: list[str], header_row: list[str]) -> Iterator[Record]:
    repeated, unnamed = [cell.strip().lower() for cell in header_row], [n for n, name in enumerate(header) if not name]
    empty = dict.fromkeys(header, "")
    for line, row in rows:
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells) and not (cells[0].lower() == repeated[0] and [cell.lower() for cell in cells] == repeated):
            surplus = [cells[n] for n in unnamed if 0 < n < len(cells)] + cells[len(header) :]
            yield line, empty | dict(zip(header, cells, strict=False)) | {PAST_THE_HEADER: " ".join(surplus).strip()}


def _column_names(row: list[str], synonyms: Mapping[str, Sequence[str]]) -> list[str]:
    """In lower case with underscores. "Confidence (%)" gives confidence_percent."""
    names = [re.sub(r"[\W_]+", "_", cell.lower().replace("%", " percent")).strip("_") for cell in row]
    for name, others in synonyms.items():
        if name not in names and (other := next((each for each in others if each in names), None)):
            names[names.index(other)] = name
    return names


def _readings(path: Path) -> Iterator[NumberedRows]:
    """The file as each separator would split it; the right one is the one that shows the header."""
    text = decoded(path.read_bytes(), str(path))

    def rows(separator: str) -> NumberedRows:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        line, width = 1, 0
        try:
            for row in reader:
                if reader.line_num > line and len(row) != width and _has_rows_in_a_cell(row, separator):
                    raise csv.Error("a quotation mark is not closed, and swallows the rows below it")
                yield line, row
                line, width = reader.line_num + 1, max(width, len(row))
        except csv.Error as error:
            raise ColWordNetError(f"{path}, line {line}: {error}") from error

    header_lines = text[:100_000].lower().splitlines()[:HEADER_WITHIN]
    return map(rows, sorted(SEPARATORS, key=lambda mark: -sum(line.count(mark) for line in header_lines)))


def _has_rows_in_a_cell(row: list[str], separator: str) -> bool:
    return any(line.count(separator) > 1 for cell in row for line in cell.splitlines()[1:])


def _sheets(path: Path) -> Iterator[NumberedRows]:
    for place, (name, rows) in enumerate(_workbook(path)):
        yield ((_row_number(place, name, number), list(map(_text, row))) for number, row in enumerate(rows, 1))


def _workbook(path: Path) -> list[Sheet]:
    """Each format has its own reader, since the one that reads them all gives an error cell as an empty one."""
    read = {".xls": _read_xls, ".ods": _read_ods}.get(path.suffix.lower(), _read_xlsx)
    try:
        return read(path)
    except (ColWordNetError, OSError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in the readers
        raise ColWordNetError(f"{path} is not a readable workbook: {error}") from error


def _read_xlsx(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    with path.open("rb") as stream:
        tabs = load_workbook(stream, read_only=True, data_only=True).worksheets
        for tab in tabs:
            tab.reset_dimensions()  # some programs state a wrong size
        return [(tab.title, list(tab.values)) for tab in tabs]


def _read_xls(path: Path) -> list[Sheet]:
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> Any:
        return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    tabs = xlrd.open_workbook(str(path), logfile=io.StringIO()).sheets()
    return [(tab.name, [list(map(value, row)) for row in tab.get_rows()]) for tab in tabs]


def _read_ods(path: Path) -> list[Sheet]:
    from python_calamine import CalamineWorkbook

    with zipfile.ZipFile(path) as archive:
        if archive.getinfo("content.xml").file_size > MAX_BYTES:
            raise ColWordNetError(f"{path} unpacks to more than the limit of {MAX_BYTES // 10**6} MB for a table.")
        if b'value-type="error"' in archive.read("content.xml"):
            raise ColWordNetError(f"{path} has an error cell, such as #N/A. Mend it, or save as xlsx to see its row.")
    book = CalamineWorkbook.from_path(path)
    tabs = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return [(tab.name, list(tab.to_python(skip_empty_area=False))) for tab in tabs]


def _row_number(sheet: int, name: str, number: int) -> int:
    if not sheet:
        return number
    row = SheetRow(sheet << 32 | number)
    row.label = f"{number} of the sheet {name!r}"
    return row


def _text(cell: Any) -> str:
    return "" if cell is None else f"{cell:.10g}" if isinstance(cell, float) else str(cell)
