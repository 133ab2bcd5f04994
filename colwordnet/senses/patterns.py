"""Word a collocation as the seeds would: its preposition, its article and the number of its base."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import Pair
from colwordnet.senses.seeds import Triple
from colwordnet.sources.inflection import inflect
from colwordnet.sources.word_vectors import load_vectors
from colwordnet.sources.wordnet import load_wordnet

DETERMINERS = ("a", "", "the", "one's", "someone's")
NEIGHBOURS = 8
Shape = tuple[str, bool]  # the determiner, and whether the base is plural
_SOUNDS_LIKE_VOWEL = re.compile(r"(?!uni|us[eua]|ut[io]|ur[ia]|ubi|unan|eu|one\b|one-)[aeiou]|hour|hon[eo]|heir|x-")


class Wording(NamedTuple):
    lead: str  # "fall in"
    shape: Shape
    tail: str  # the "to" of "pay attention to"


def with_article(phrase: str) -> str:
    return f"{'an' if _SOUNDS_LIKE_VOWEL.match(phrase) else 'a'} {phrase}"


def is_plural(noun: str) -> bool:
    """Whether a WordNet lemma is a plural in itself, such as "earnings"."""
    noun = noun.rpartition(" ")[2]
    has_singular = noun.endswith("ings") or any(load_wordnet().senses(noun[:-1], pos) for pos in "nva")
    return has_singular and bool(re.search(r"(?<![suiao])(?<!ic)(?<!new)s$", noun))


def plural(noun: str) -> str:
    """Where the dictionary allows a mass use too, the form that shows the plural."""
    return noun if is_plural(noun) else next((form for form in inflect(noun, "NNS") if form != noun), noun)


def plain_pattern(base: str, category: str, collocate: str) -> str:
    """The pattern where nothing is known but the syntax."""
    syntax = CATEGORIES[category].syntax
    if syntax == "subject":
        return f"the {base} {collocate if is_plural(base) else inflect(collocate, 'VBZ')[0]}"
    return f"{collocate} {base}" if syntax == "modifier" else f"{collocate} the {base}"


def wording(seed: Pair) -> Wording | None:
    for noun in dict.fromkeys((seed.base, plural(seed.base))):
        before, found, tail = f"{seed.pattern} ".rpartition(f" {noun} ")
        if found:
            lead, _, last = before.rpartition(" ")
            determiner = {"an": "a"}.get(last, last)
            if not (lead and determiner in DETERMINERS):
                lead, determiner = before, ""
            return Wording(lead, (determiner, noun != seed.base), tail.strip())
    return None


class Patterns:
    def __init__(self, seeds: Iterable[Pair]) -> None:
        self._known: dict[tuple[str, str, str], str] = {}
        self._leads: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._verb_shapes: dict[tuple[str, str], Counter[Shape]] = defaultdict(Counter)
        self._verb_tails: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._noun_shapes: dict[str, Counter[Shape]] = defaultdict(Counter)
        self._noun_tails: dict[str, set[str]] = defaultdict(set)
        self._shapes: Counter[Shape] = Counter()
        for seed in seeds:
            if not (seed.accepted and seed.pattern):
                continue
            self._known.setdefault((seed.base_sense, seed.category, seed.collocate), seed.pattern)
            self._known.setdefault((seed.base, CATEGORIES[seed.category].syntax, seed.collocate), seed.pattern)
            if CATEGORIES[seed.category].syntax == "object" and (found := wording(seed)):
                verb = seed.category, seed.collocate
                self._leads[verb][found.lead] += 1
                self._verb_shapes[verb][found.shape] += 1
                self._verb_tails[verb][found.tail] += 1
                self._noun_shapes[seed.base_sense][found.shape] += 1
                self._noun_tails[seed.base_sense].add(found.tail)
                self._shapes[found.shape] += 1
        self._nouns = list(self._noun_shapes)
        self._noun_vectors = load_vectors().senses(self._nouns)
        self._habits: dict[str, Counter[Shape]] = {}

    def lead(self, category: str, collocate: str) -> str:
        """The verb with the preposition that it mostly takes in this category."""
        leads = self._leads.get((category, collocate))
        return leads.most_common(1)[0][0] if leads else collocate

    def pattern(self, words: Triple, base_sense: str) -> str:
        base, category, collocate = words
        same_words = base, CATEGORIES[category].syntax, collocate  # a seed in another sense or category
        if known := self._known.get((base_sense, category, collocate)) or self._known.get(same_words):
            return known
        if CATEGORIES[category].syntax != "object" or not self._nouns:
            return plain_pattern(*words)
        verb, habits = self._verb_shapes[category, collocate], self._habit(base_sense)
        total = self._shapes.total()
        determiner, many = max(habits, key=lambda s: habits[s] * (verb[s] * total / self._shapes[s] + 2))
        noun = plural(base) if many else base
        phrase = (
            with_article(noun)
            if determiner == "a" and not is_plural(base)
            else f"{determiner} {noun}".removeprefix("a ")
        )
        tails = self._verb_tails[category, collocate]
        tail = tails.most_common(1)[0][0] if tails else ""
        return " ".join(
            f"{self.lead(category, collocate)} {phrase} {tail * (tail in self._noun_tails[base_sense])}".split()
        )

    def _habit(self, base_sense: str) -> Counter[Shape]:
        """The determiners that a sense takes: its own seeds', with its neighbours' as a weak prior."""
        if base_sense not in self._habits:
            similarity = self._noun_vectors @ load_vectors().senses([base_sense])[0]
            habit: Counter[Shape] = Counter({("the", False): 1})
            for row in np.argsort(-similarity.round(4), kind="stable")[:NEIGHBOURS]:
                shapes = self._noun_shapes[self._nouns[row]]
                habit.update({shape: 10 * count // shapes.total() for shape, count in shapes.items()})
            habit.update({shape: 100 * count for shape, count in self._noun_shapes.get(base_sense, {}).items()})
            self._habits[base_sense] = Counter({shape: n for shape, n in habit.items() if shape in self._shapes})
        return self._habits[base_sense]
