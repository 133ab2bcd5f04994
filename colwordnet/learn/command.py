"""Run a learning method, and write its lexicon."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths, as_paths, sha256_of, uncollected
from colwordnet.languages import load_language
from colwordnet.learn.baselines.paper import learn_analogy, learn_paper
from colwordnet.learn.corpus import with_corpus
from colwordnet.learn.engine import learn_ranker
from colwordnet.learn.task import Method, Task, named_bases
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.lexicon.file import Written, check_writable, write_lexicon
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Source, lemma_of
from colwordnet.lexicon.table import NO_COLLOCATE, NO_SENSE, Pair, read_pairs, refuse
from colwordnet.model.corrections import correct_and_report, read_corrections
from colwordnet.model.counts import shipped_counts
from colwordnet.model.linking import Linker
from colwordnet.model.seeds import Seed, Seeds, seeds_source

METHODS: dict[str, Method] = {"ranker": learn_ranker, "paper": learn_paper, "analogy": learn_analogy}


def learn_lexicon(
    out: PathLike,
    *,
    method: str = "ranker",
    seeds: PathLike | None = None,
    bases: Sequence[str] = (),
    corrections: Paths | None = None,
    sense_vectors: PathLike | None = None,
    shared_vectors: PathLike | None = None,
    babelnet: PathLike | None = None,
    language: str = "en",
    corpus: Paths | None = None,
) -> Written:
    """Learn edges from seeds and write them as a lexicon. `bases` are words, or synsets with their hyponyms.

    The pairs of a `corpus` of your own count as evidence, beside the shipped counts.
    """
    check_writable(Path(out))
    tables = [read_corrections(path) for path in as_paths(corrections)]  # a mistake should show before the long work
    with uncollected():
        task = new_task(method, language, seeds, sense_vectors, shared_vectors, babelnet)
        if bases:
            task = replace(task, bases=named_bases([bases] if isinstance(bases, str) else bases))
        if corpus:
            task = with_corpus(task, as_paths(corpus))
        lexicon = METHODS[method](task)
    if tables:
        lexicon = correct_and_report(lexicon, tables)[0]
        lexicon = with_edges(lexicon, lexicon.edges)
    return write_lexicon(lexicon, Path(out))


def new_task(method: str, language: str, seeds: PathLike | None, *vector_files: PathLike | None) -> Task:
    """The baselines train on a user's seeds alone. The ranker needs many, so they go over the shipped ones."""
    if method not in METHODS:
        raise ColWordNetError(f"There is no method {method!r}. The methods: {', '.join(METHODS)}.")
    language = load_language(language).code
    if method != "ranker" and language != "en":
        raise ColWordNetError("The methods paper and analogy are for English only.")
    shipped = method == "ranker" or not seeds
    found, sources = (Seeds.read(language), [seeds_source(language)]) if shipped else (Seeds(language), [])
    own = _own_seeds(Path(seeds), language) if seeds else {}
    if seeds:
        found.pairs = _replacing_lists(list(own), found.pairs)
        sources.insert(0, Source(Path(seeds).name, "", sha256_of(Path(seeds))))
    rows = {(seed.base, seed.category, seed.collocate): row for seed, row in own.items() if seed.accepted}
    files = (Path(file) if file else None for file in vector_files)
    return Task(found, tuple(sources), shipped_counts(language), None, rows, False, *files)


def _own_seeds(path: Path, language: str) -> dict[Seed, Pair]:
    rows, problems = read_pairs(path)
    linker, accepted = Linker(release_dictionary(language)), {row.line: row for row in rows if row.accepted}
    linked = linker.link_all(list(accepted.values()), "seeds")
    refuse(path, problems + linked.problems)

    def cell(sense_id: str) -> str:
        sense = linker.inventory.sense(sense_id)
        return sense.key or (sense.concept if linker.inventory.concept(sense.concept).is_synset else NO_SENSE)

    seeds = {}
    for row, edge in zip(accepted.values(), linked.edges, strict=True):
        words = lemma_of(edge.base), cell(edge.base), edge.construction, edge.category, lemma_of(edge.collocate)
        seeds[Seed(*words, cell(edge.collocate), essential="yes" * row.essential).worded(edge.wording)] = row
    for row in (row for row in rows if not row.accepted):
        construction = row.construction or CATEGORIES[row.category].constructions[0]
        seeds[Seed(row.base, "", construction, row.category, row.collocate, verdict="reject")] = row
    return seeds


def _replacing_lists(own: list[Seed], shipped: list[Seed]) -> list[Seed]:
    """A user's list for a base and a category replaces the shipped one; a rejected row removes what it names."""
    replaced = {(seed.base, seed.category, NO_COLLOCATE if seed.accepted else seed.collocate) for seed in own}
    return own + [
        seed
        for seed in shipped
        if replaced.isdisjoint([(seed.base, seed.category, seed.collocate), (seed.base, seed.category, NO_COLLOCATE)])
    ]
