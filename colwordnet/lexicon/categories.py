"""The constructions and the categories, which are data, and the confidence levels."""

import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import DATA

LEVELS = {"high": 0.8, "medium": 0.5, "all": 0.0}
SALIENT = 0.5  # from this salience up, a learner's dictionary would probably print the pair
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class Construction(NamedTuple):
    """How a base and its collocate combine. `base` and `collocate` are their parts of speech."""

    name: str
    base: str
    collocate: str
    label: str
    example: str


class Category(NamedTuple):
    """A meaning that a collocate can add to its base."""

    name: str
    meaning: str
    functions: tuple[str, ...]
    constructions: tuple[str, ...]
    example: str
    opposite: str | None = None
    spellings: tuple[str, ...] = ()  # other than its name


def _rows(file: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, row in tomllib.loads((DATA / file).read_text(encoding="utf-8")).items():
        yield name, {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}


CONSTRUCTIONS = {name: Construction(name, **row) for name, row in _rows("constructions.toml")}
CATEGORIES = {name: Category(name, **row) for name, row in _rows("categories.toml")}
CORE = tuple(CATEGORIES)[:8]  # those of Espinosa-Anke et al. (2016)
MEANINGLESS = next(name for name, category in CATEGORIES.items() if not category.functions)  # "typical"

_BY_SPELLING = {
    text.lower(): category
    for category in CATEGORIES.values()
    for text in (category.name, *category.functions, *category.spellings)
}


def is_category(text: str) -> bool:
    return text.strip().lower() in _BY_SPELLING


def find_category(text: str) -> Category:
    """The category with this name or lexical function, in any letter case."""
    try:
        return _BY_SPELLING[text.strip().lower()]
    except KeyError:
        known = ", ".join(CATEGORIES)
        raise ColWordNetError(f"unknown category {text!r}; use a lexical function or one of: {known}") from None


def find_construction(text: str) -> Construction:
    """The construction with this name, which may be typed as "Verb + noun"."""
    try:
        return CONSTRUCTIONS["-".join(text.lower().replace("+", " ").replace("_", " ").split())]
    except KeyError:
        raise ColWordNetError(f"unknown construction {text!r}; use one of: {', '.join(CONSTRUCTIONS)}") from None


def confidence_floor(level: str | float) -> float:
    """The lowest confidence that a level's name, or a number from 0 to 1, admits."""
    try:
        floor = float(LEVELS.get(str(level).lower(), level))
    except ValueError:
        floor = -1
    if not 0 <= floor <= 1:
        raise ColWordNetError(f"confidence must be high, medium, all or a number from 0 to 1, not {level!r}")
    return floor
