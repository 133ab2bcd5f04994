"""The one reader of users' tables of pairs: word lists, seeds, corrections and gold files."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import ValidationError, convert

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES, find_category, find_construction, is_category
from colwordnet.lexicon.records import Wording
from colwordnet.lexicon.sheets import PAST_THE_HEADER, read_table, sheets_without_header
from colwordnet.lexicon.spelling import normal_word
from colwordnet.progress import log

NO_SENSE = "none"  # in a sense column: WordNet has no sense that fits
NO_COLLOCATE = "*"  # in a rejected row: any collocate and, in both columns, any category
REQUIRED = ("base", "collocate", "category")
WORDING_COLUMNS = ("preposition", "determiner", "number", "complement", "position", "voice", "object")
COLUMNS = {
    *REQUIRED,
    *WORDING_COLUMNS,
    *("base_sense", "collocate_sense", "construction", "pattern", "verdict", "essential", "chosen", "language"),
    *("confidence", "confidence_percent", "salience", "salience_percent"),
}
SYNONYMS = {
    "base": ("headword", "head_word", "base_word", "keyword", "key_word", "noun", "word", "lemma"),
    "collocate": ("collocates", "collocator", "collocate_word", "partner"),
    "category": ("lexical_function", "lf", "function", "meaning"),
    "confidence": ("confidence_score", "confidence_0_1"),
    "confidence_percent": ("confidence_in_percent", "percent_confidence", "confidence_0_100"),
}

_VERDICTS = {"": True, "accept": True, "yes": True, "reject": False, "no": False}
_MARKUP = re.compile(r"</?\w+>|\*\w.*\*")  # as in <b>rain</b> and **rain**
_ERROR_CELL = re.compile(r"#(N/A|[A-Z/0]+[!?])|Err:\d+")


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
    """Every row of the table comes back, as a pair or as a problem. Comments and ignored columns are logged."""
    required, pairs, problems = (*REQUIRED, *also_required), [], []
    ignored: dict[str, None] = {}
    comments = 0
    for line, cells in read_table(path, required, SYNONYMS):
        if _is_comment(cells):
            comments += 1
            continue
        ignored |= {name: None for name in cells.keys() - COLUMNS if name and cells[name]}
        try:
            every = cells["category"] == cells["collocate"] == NO_COLLOCATE
            pairs += [_pair(line, cells | {"category": name}) for name in CATEGORIES] if every else [_pair(line, cells)]
        except ColWordNetError as error:
            problems.append(Problem(line, str(error)))
    for line, row in sheets_without_header(path, required, SYNONYMS):
        if sum(map(bool, row)) >= len(REQUIRED) and any(map(is_category, row)):
            problems.append(Problem(line, f"its sheet has no header with the columns {', '.join(required)}"))
    if not (pairs or problems or may_be_empty):
        raise ColWordNetError(f"{path} has a header but no rows.")
    if ignored:
        log.info("%s: these columns are ignored: %s", path, ", ".join(sorted(ignored)))
    if comments:
        log.info("%s: rows left out as comments, since they start with #: %d", path, comments)
    return pairs, problems


def refuse(path: Path, problems: Sequence[Problem]) -> None:
    """Stop if a table that must be whole has rows that cannot be used."""
    if problems:
        listed = "\n".join(f"  {problem}" for problem in sorted(problems))
        raise ColWordNetError(f"{path} has rows that cannot be used:\n{listed}")


def _is_comment(cells: dict[str, str]) -> bool:
    """A # in a first column of the user's own, such as an id, does not hide a row that is whole."""
    name, first = next(iter(cells.items()))
    if not first.startswith("#") or _ERROR_CELL.fullmatch(first):
        return False
    return name in COLUMNS or not (all(cells[each] for each in REQUIRED) and is_category(cells["category"]))


def _pair(line: int, cells: dict[str, str]) -> Pair:
    if surplus := cells[PAST_THE_HEADER]:
        raise ColWordNetError(f"more cells than the header has columns ({surplus!r}); quote cells with separators")
    for column, text in cells.items():
        if column in REQUIRED and not text:
            raise ColWordNetError(f"the {column} is empty")
        if column in REQUIRED and not normal_word(text).isprintable():
            raise ColWordNetError(f"the {column} has a control character: {text!r}")
        if column in REQUIRED and _MARKUP.search(text):
            raise ColWordNetError(f"the {column} has markup: {text!r}")
        if text.startswith(("#", "Err:")) and column in COLUMNS and _ERROR_CELL.fullmatch(text):
            raise ColWordNetError(f"the {column} is a spreadsheet's error, {text}")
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
        _probability(cells, "confidence"),
        _VERDICTS[verdict.lower()],
        find_construction(cells["construction"]).name if cells.get("construction") else "",
        _wording(cells),
        _probability(cells, "salience"),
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


def _probability(cells: dict[str, str], column: str) -> float | None:
    percent = cells.get(f"{column}_percent", "")
    text = percent.removesuffix("%") + "%" if percent else cells.get(column, "")
    if not text:
        return None
    try:
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise ColWordNetError(f"the {column} must be a number from 0 to 1, not {text!r}")
    return round(value, 8)
