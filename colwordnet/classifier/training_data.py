"""What the shipped classifiers learn from: model-labelled pairs and sentences, and WordNet's example sentences."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from colwordnet.files import DATA
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.table import Pair
from colwordnet.progress import progress
from colwordnet.senses.patterns import wording
from colwordnet.senses.seeds import shipped_seeds
from colwordnet.sources.inflection import inflections
from colwordnet.sources.word_vectors import words_of
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.text.candidates import extent, find_candidates
from colwordnet.text.examples import Example, bare_pair
from colwordnet.text.functions import CATEGORY_OF, syntax_of
from colwordnet.text.parsing import check_language, load_parser

FOLDER = DATA / "classifier"
NEAR = 4  # words; an example sentence is parsed only if a seed's two words stand this close in it


def shipped_examples(language: str) -> list[Example]:
    check_language(language)
    examples = [*written_pairs(language), *written_sentences(language)]
    if language == "en":
        seeds = [seed_example(seed) for seed in shipped_seeds() if seed.accepted]
        examples += [*seeds, *_attested(seeds)]
    return examples


def written_pairs(language: str) -> Iterator[Example]:
    for function, line in _sections(f"pairs-{language}.txt"):
        collocate, _, bases = line.partition(":")
        yield from (bare_pair(base, collocate, function) for base in bases.split())


def written_sentences(language: str) -> Iterator[Example]:
    for function, line in _sections(f"sentences-{language}.txt"):
        text = _unmarked(line)
        base, collocate = (
            (len(_unmarked(line[: line.index(a)])), len(_unmarked(line[: line.index(z)]))) for a, z in ("{}", "<>")
        )
        yield Example(text, base, collocate, text[slice(*base)].lower(), text[slice(*collocate)].lower(), function)


def seed_function(base: str, category: str, collocate: str) -> str:
    """The lexical function of a pair of this category, by the model-labelled rules."""
    for function, bases, collocates in _refinements()[category]:
        if (not bases or base in bases) and (not collocates or collocate in collocates):
            return function
    return CATEGORIES[category].functions[0]


def seed_example(seed: Pair) -> Example:
    """The seed with its preposition, and with its pattern as the text where that shows both words."""
    worded = wording(seed) if CATEGORIES[seed.category].syntax == "object" else None
    lead = worded.lead if worded and worded.lead.startswith(seed.collocate) else seed.collocate
    example = bare_pair(seed.base, lead, seed_function(seed.base, seed.category, seed.collocate))
    text = seed.pattern
    if CATEGORIES[seed.category].syntax == "subject":
        base, collocate = text.find(seed.base), text.rfind(f" {seed.collocate[:2]}") + 1
    else:
        base, collocate = text.rfind(seed.base), text.find(seed.collocate)
    if min(base, collocate) < 0 or base == collocate:
        return example
    ends = base + len(seed.base), f"{text} ".index(" ", collocate)
    return example._replace(text=text, base_span=(base, ends[0]), collocate_span=(collocate, ends[1]))


def _attested(seeds: list[Example]) -> Iterator[Example]:
    """WordNet's example sentences in which a seed occurs, with the syntax of its one function."""
    functions = defaultdict(set)
    for seed in seeds:
        functions[seed.base, syntax_of(seed.function), seed.collocate].add(seed.function)
    pairs = {(base, collocate.partition(" ")[0]) for base, _, collocate in functions}
    verbs = {collocate.partition(" ")[0] for _, syntax, collocate in functions if syntax != "modifier"}
    lemmas = {form: verb for verb in sorted(verbs) for form in inflections(verb, "v")}

    def has_seed(text: str) -> bool:
        words = words_of(text)
        return any(
            (base, collocate) in pairs
            for position, noun in enumerate(words)
            for word in words[max(position - NEAR, 0) : position + NEAR]
            for base, collocate in ((noun, word), (noun.removesuffix("s"), lemmas.get(word, word)))
        )

    texts = sorted(filter(has_seed, {text for each in load_wordnet().synsets.values() for text in each.examples}))
    for doc in progress(load_parser("en").pipe(texts), "Finding seeds in WordNet's examples", len(texts)):
        for base, collocate, words in find_candidates(doc):
            if len(found := functions.get((words.base, words.syntax, words.lead), set())) == 1:
                yield Example(doc.text, extent(base), extent(collocate), words.base, words.lead, min(found))


@cache
def _refinements() -> dict[str, list[tuple[str, set[str], set[str]]]]:
    rules = defaultdict(list)
    for rule in tomllib.loads((FOLDER / "refinements-en.toml").read_text("utf-8"))["rule"]:
        bases, collocates = (
            {w.replace("_", " ") for w in rule.get(key, "").split()} for key in ("bases", "collocates")
        )
        rules[CATEGORY_OF[rule["function"]]].append((rule["function"], bases, collocates))
    return rules


def _sections(name: str) -> Iterator[tuple[str, str]]:
    """Each line of a data file, after the function that heads it."""
    function = ""
    for line in (FOLDER / name).read_text("utf-8").splitlines():
        if line.startswith("["):
            function = line.strip("[]")
        elif line and not line.startswith("#"):
            yield function, line


def _unmarked(line: str) -> str:
    return re.sub("[{}<>]", "", line)
