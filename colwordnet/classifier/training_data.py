"""What the shipped classifiers learn from: model-labelled pairs and sentences, and WordNet's example sentences."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from colwordnet.classifier.examples import Example, bare_pair
from colwordnet.classifier.functions import CATEGORY_OF, syntax_in, syntax_of
from colwordnet.files import DATA, release_file
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CATEGORIES, MEANINGLESS
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import Edge, lemma_of
from colwordnet.model.pairs import lead_of
from colwordnet.progress import progress
from colwordnet.sources.word_vectors import words_of
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.text.candidates import extent, find_candidates
from colwordnet.text.parsing import load_parser

FOLDER = DATA / "classifier"
SYNONYMS = 2
NEAR = 4  # words; an example sentence is parsed only if a seed's two words stand this close in it


def shipped_examples(language: str) -> list[Example]:
    seeds = list(seed_examples(load_language(language).code))
    return [
        *written_pairs(language),
        *written_sentences(language),
        *seeds,
        *(_attested(seeds) if language == "en" else ()),
    ]


def seed_examples(language: str) -> Iterator[Example]:
    """The release's model-labelled edges that add a meaning. The rules know a foreign word by its English synonyms."""
    lexicon, synsets = read_lexicon(release_file(language)), load_wordnet().synsets
    predicted = {activity.name for activity in lexicon.activities if activity.origin == "predicted"}
    synset_of = {sense.id: synsets.get(sense.concept) for sense in lexicon.senses if language != "en"}

    def english(sense: str) -> Collection[str]:
        return synset.lemmas[:SYNONYMS] if (synset := synset_of.get(sense)) else [lemma_of(sense)]

    for edge in lexicon.edges:
        if edge.category != MEANINGLESS and edge.activity not in predicted:
            yield _example(edge, seed_function(english(edge.base), edge.category, english(edge.collocate)))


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


def seed_function(base: Collection[str], category: str, collocate: Collection[str]) -> str:
    """The lexical function of a pair of this category, by the model-labelled rules. Words come with synonyms."""
    for function, bases, collocates in _refinements()[category]:
        if (not bases or bases.intersection(base)) and (not collocates or collocates.intersection(collocate)):
            return function
    return CATEGORIES[category].functions[0]


def _example(edge: Edge, function: str) -> Example:
    """The pair with its preposition, and with its pattern as the text where that shows both words."""
    base, collocate, text = lemma_of(edge.base), lemma_of(edge.collocate), edge.pattern
    example = bare_pair(base, lead_of(collocate, edge.wording.preposition), function)
    spans = [match.span() for word in (base, collocate) if (match := re.search(rf"\b{re.escape(word)}\w*", text))]
    if len(spans) < 2 or max(spans)[0] < min(spans)[1]:
        return example
    return example._replace(text=text, base_span=spans[0], collocate_span=spans[1])


def _attested(seeds: list[Example]) -> Iterator[Example]:
    """WordNet's example sentences in which a seed occurs, with the syntax of its one function."""
    functions = defaultdict(set)
    for seed in seeds:
        functions[seed.base, syntax_of(seed.function), seed.collocate].add(seed.function)
    pairs = {(base, collocate.partition(" ")[0]) for base, _, collocate in functions}
    verbs = {collocate.partition(" ")[0] for _, syntax, collocate in functions if syntax != "modifier"}
    lemmas = {form[0]: verb for verb in sorted(verbs) for form in load_language("en").forms(verb, "v")}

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
        for base, collocate, pair in find_candidates(doc):
            lead = lead_of(pair.collocate, pair.preposition)
            if len(found := functions.get((pair.base, syntax_in(pair.construction), lead), set())) == 1:
                yield Example(doc.text, extent(base), extent(collocate), pair.base, lead, min(found))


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
    for line in (FOLDER / name).read_text("utf-8").splitlines() if (FOLDER / name).exists() else ():
        if line.startswith("["):
            function = line.strip("[]")
        elif line and not line.startswith("#"):
            yield function, line


def _unmarked(line: str) -> str:
    return re.sub("[{}<>]", "", line)
