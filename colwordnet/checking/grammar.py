"""What the checker is told about a language, from its `checking.toml` and `prepositions.tsv`, if it has them."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from colwordnet.checking.uses import OTHER
from colwordnet.languages import load_language
from colwordnet.languages.romance import Romance


class PrepositionRule(NamedTuple):
    """A row of `prepositions.tsv`, whose first lines explain the columns."""

    wrong: frozenset[str]
    right: tuple[str, ...]
    only: frozenset[str]
    unless: frozenset[str]


class Grammar:
    def __init__(self, code: str) -> None:
        self.language = language = load_language(code)
        self.is_romance = isinstance(language, Romance)  # adjectives follow their nouns, and subjects may follow verbs
        path = language.folder / "checking.toml"
        settings = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        lists = defaultdict(
            frozenset[str], {name: frozenset(text.split()) for name, text in settings.get("words", {}).items()}
        )
        self.quantifiers, self.subjects, self.pronouns = lists["quantifiers"], lists["subjects"], lists["pronouns"]
        self.copulas, self.auxiliaries, self.modals = lists["copulas"], lists["auxiliaries"], lists["modals"]
        self.particles, self.degrees, self.others = lists["particles"], lists["degrees"], lists["others"]
        self.amounts = lists["amounts"]
        self.never_counted, self.seldom_counted = lists["never_counted"], lists["seldom_counted"]
        self.rare_plurals = lists["rare_plurals"]
        self.false_plurals = {_plural(noun): noun for noun in self.never_counted}  # no dictionary of forms has them
        self.classes = {f"@{name}": frozenset(text.split()) for name, text in settings.get("classes", {}).items()}
        self.names = self.expanded(settings.get("words", {}).get("names", ""))
        self.people, self.object_marks = self.expanded("@people"), language.settings.get("object_marks", "").split()
        self.determiners: dict[str, str] = dict.fromkeys(self.quantifiers, OTHER) | {
            word: {"someone's": "one's", "some": OTHER, "no": OTHER}.get(kind, kind)
            for word, (_, kind) in language.articles.items()
        }
        self.adjuncts = {word: self.expanded(text) for word, text in settings.get("adjuncts", {}).items()}
        self.confusions: dict[tuple[str, str], list[str]] = {
            (wrong, pos): [word.strip() for word in text.split(",")]
            for pos, table in settings.get("confusions", {}).items()
            for wrong, text in table.items()
        }
        self.preposition_rules = self._preposition_rules()
        self.miscollocations = {  # the right collocates, by base, construction and wrong collocate
            (base, construction, wrong): right.split(", ")
            for construction, wrong, right, bases in self._rows("miscollocations.tsv")
            for base in self.expanded(bases)
        }

    def expanded(self, text: str) -> frozenset[str]:
        """The words of a list, in which @name stands for a class and an underscore for a space."""
        return frozenset(each for word in text.split() for each in self.classes.get(word, [word.replace("_", " ")]))

    def _preposition_rules(self) -> dict[tuple[str, str, str], list[PrepositionRule]]:
        """By lemma, part of speech and place."""
        rules = defaultdict(list)
        for row in self._rows("prepositions.tsv"):
            words, pos, place, wrong, right, only, unless = [*row, "", ""][:7]
            wrongs, rights = ([word.strip("-").replace("_", " ") for word in cell.split()] for cell in (wrong, right))
            rule = PrepositionRule(frozenset(wrongs), tuple(rights), self.expanded(only), self.expanded(unless))
            for word in self.expanded(words):
                rules[word, pos, place].append(rule)
        return dict(rules)

    def _rows(self, name: str) -> list[list[str]]:
        path = self.language.folder / name
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        return [line.split("\t") for line in lines if not line.startswith("#")]


def _plural(noun: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "sh", "ch")) else "s")


load_grammar = cache(Grammar)
