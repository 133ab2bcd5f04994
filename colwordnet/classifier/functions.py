"""The lexical functions, and the general typology of Moreno, Ferraro and Wanner (2013)."""

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.categories import CATEGORIES

TYPOLOGIES = ("functions", "general", "subcategories")
# How the base stands to the collocate, by construction; in the others the collocate is a modifier.
_SYNTAX = {"verb-noun": "object", "verb-adjective": "object", "noun-verb": "subject"}
CATEGORY_OF = {function: category.name for category in CATEGORIES.values() for function in category.functions}

# The paper's appendix gives each function's category. Its table 3 names the subcategories but not their members.
_GENERAL = {
    ("Intensity", "high intensity"): "Magn+Oper1 Magn+Caus1Manif",
    ("Intensity", "intensity increase"): "CausPredPlus IncepPredPlus",
    ("Intensity", "intensity decrease"): "CausPredMinus IncepPredMinus",
    ("Phase", "preparation"): "PreparReal1",
    ("Phase", "initiation"): "IncepOper1 IncepFunc1 Magn+IncepFunc1",
    ("Phase", "continuation"): "ContOper1 CausContFunc0 CausContFunc1 ContFunc0 ContFunc1",
    ("Phase", "termination"): "FinOper1 LiquOper1 Liqu1Func0 FinFunc0 FinFunc1",
    ("Manifest", "manifestation"): "CausManif AntiVer+Caus1Manif Caus1Manif Conv21Manif IncepManif PredA1Manif "
    "Perm1Manif Real1 Caus1Func2 Magn+Caus1Func2 Fact1 Magn+Fact1",
    ("Manifest", "lack of manifestation"): "nonPermFact0 nonPerm1Manif nonFact1 AntiReal1",
    ("Cause", "causation"): "V CausFunc0 Magn+CausFunc0 Caus2Func1 Caus2Func2 CausOper1 Magn+CausOper1 Func3 Oper2 "
    "Plus+Oper2 Real2",
    ("Experimenter", "experimentation"): "Oper1 nonOper1 Func1",
}
GENERAL = {function: classes for classes, functions in _GENERAL.items() for function in functions.split()}
_CLASSES: dict[str, tuple[str, str | None]] = {**GENERAL}  # labels may be the typology's own classes, too
_CLASSES |= {name: (general, sub if name == sub else None) for general, sub in _GENERAL for name in (general, sub)}

_SPELLINGS = {name.lower().replace(" ", ""): name for name in (*CATEGORY_OF, *_CLASSES)}
_SPELLINGS |= {category.name: category.functions[0] for category in CATEGORIES.values() if category.functions}


def function_named(label: str) -> str:
    """A known function in its usual spelling, a category's first function, or else the user's own label."""
    return _SPELLINGS.get("".join(label.lower().split()), label.strip())


def syntax_in(construction: str) -> str:
    return _SYNTAX.get(construction, "modifier")


def syntax_of(function: str) -> str | None:
    """How the base stands to the collocate, as far as the function's name tells."""
    if function in CATEGORY_OF:
        return syntax_in(CATEGORIES[CATEGORY_OF[function]].constructions[0])
    if any(part in function for part in ("Caus", "Liqu", "Perm", "Oper", "Real", "Labor")):
        return "object"
    return "subject" if any(part in function for part in ("Func", "Fact", "Manif", "Son")) else None


def class_of(function: str, typology: str) -> str | None:
    """The function's class in a typology; None where the paper's appendix does not list it."""
    if typology not in TYPOLOGIES:
        raise ColWordNetError(f"There is no typology {typology!r}. The typologies: {', '.join(TYPOLOGIES)}.")
    if typology == "functions":
        return function
    return _CLASSES.get(function, (None, None))[typology == "subcategories"]
