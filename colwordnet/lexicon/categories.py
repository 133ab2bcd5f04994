"""The sixteen meanings that a collocate can add to its base, and the confidence levels."""

from typing import Literal, NamedTuple

from colwordnet.errors import ColWordNetError

# How the base stands to the collocate: modified by it, its (prepositional) object, or its subject.
Syntax = Literal["modifier", "object", "subject"]


class Category(NamedTuple):
    name: str
    meaning: str
    functions: tuple[str, ...]
    syntax: Syntax
    example: str
    opposite: str | None = None

    @property
    def pos(self) -> str:
        """The collocate's part of speech."""
        return "a" if self.syntax == "modifier" else "v"


_TABLE = (
    Category("intense", "strong or great", ("Magn",), "modifier", "heavy rain", "weak"),
    Category("weak", "slight or small", ("AntiMagn",), "modifier", "remote chance", "intense"),
    Category("perform", "do or have it", ("Oper1",), "object", "give chase"),
    Category("begin", "start to do or have it", ("IncepOper1",), "object", "fall in love", "stop"),
    Category("increase", "make it greater", ("CausPredPlus",), "object", "improve concentration", "decrease"),
    Category("decrease", "make it less", ("CausPredMinus",), "object", "alleviate pain", "increase"),
    Category(
        "create", "cause it", ("CausFunc0", "CausFunc1", "CausFunc2", "Caus1Func0"), "object", "pose a challenge", "end"
    ),
    Category("end", "put an end to it", ("LiquFunc0", "Liqu1Func0"), "object", "break the calm", "create"),
    Category("undergo", "be on the receiving end", ("Oper2",), "object", "receive a blow"),
    Category("fulfil", "do what it calls for", ("Real1", "Real2"), "object", "keep a promise", "fail"),
    Category("fail", "go against it", ("AntiReal1", "AntiReal2"), "object", "break a promise", "fulfil"),
    Category("stop", "cease to do or have it", ("FinOper1",), "object", "lose interest", "begin"),
    Category("grow", "it becomes greater", ("IncepPredPlus",), "subject", "the debate heats up", "wane"),
    Category("wane", "it becomes less", ("IncepPredMinus",), "subject", "the storm abates", "grow"),
    Category("good", "good, as it should be", ("Bon", "Ver"), "modifier", "sound advice", "bad"),
    Category("bad", "bad, not as it should be", ("AntiBon", "AntiVer"), "modifier", "lame excuse", "good"),
)
CATEGORIES = {category.name: category for category in _TABLE}
CORE = tuple(CATEGORIES)[:8]  # those of Espinosa-Anke et al. (2016)
LEVELS = {"high": 0.8, "medium": 0.5, "all": 0.0}

_BY_SPELLING = {text.lower(): category for category in _TABLE for text in (category.name, *category.functions)}
_BY_SPELLING["fulfill"] = CATEGORIES["fulfil"]


def find_category(text: str) -> Category:
    """The category with this name or lexical function, in any letter case."""
    try:
        return _BY_SPELLING[text.strip().lower()]
    except KeyError:
        known = ", ".join(CATEGORIES)
        raise ColWordNetError(f"unknown category {text!r}; use a lexical function or one of: {known}") from None


def confidence_floor(level: str | float) -> float:
    """The lowest confidence that a level's name, or a number from 0 to 1, admits."""
    try:
        floor = float(LEVELS.get(str(level).lower(), level))
    except ValueError:
        floor = -1
    if not 0 <= floor <= 1:
        raise ColWordNetError(f"confidence must be high, medium, all or a number from 0 to 1, not {level!r}")
    return floor
