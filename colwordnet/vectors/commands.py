"""Train sense vectors, retrofit word vectors with collocations, and see what that changes."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.files import PathLike
from colwordnet.graph.exporting import Names, listed, load_source
from colwordnet.lexicon.categories import CATEGORIES, confidence_floor, find_category

if TYPE_CHECKING:
    from colwordnet.vectors.table import VectorTable

# Each format with the endings that choose it. Any other ending means word2vec's text.
VECTOR_FORMATS = {"word2vec": (), "word2vec-binary": ("bin",), "glove": ("glove",), "gensim": ("kv", "model", "gensim")}
TOP, ITERATIONS = 3, 10
TABLE_3 = ("intense", "weak", "perform", "create")
Lexicons = Sequence[PathLike] | PathLike


class Embedded(NamedTuple):
    sense_vectors: Path
    shared_vectors: Path
    words: int
    tagged: int
    senses: int
    shared: int


class Retrofitted(NamedTuple):
    path: Path
    words: int
    moved: int
    links: int


class Neighbours(NamedTuple):
    """Words with their cosines, nearest first."""

    original: list[tuple[str, float]]
    retrofitted: list[tuple[str, float]]


class Sensitivity(NamedTuple):
    """The mean cosines of a category's bases with right collocates and with distractors, in one space."""

    category: str
    space: str  # original, retrofitted or bases left out
    pairs: int
    correct: float
    distractors: float
    gap: float
    simlex: float


def embed(
    corpus: Sequence[PathLike] | PathLike,
    out: PathLike = "vectors",
    *,
    dimensions: int = 300,
    window: int = 8,
    epochs: int | None = None,
    min_count: int = 5,
    workers: int | None = None,
    seed: int = 1,
    input_format: str | None = None,
    field: str = "text",
) -> Embedded:
    """Train senses.bin and shared.bin in the folder `out`. "semcor" names SemCor, whose own tags are used.

    By default every core works, and the epochs are 5 for a large corpus and up to 20 for a small one.
    """
    from itertools import chain
    from tempfile import TemporaryDirectory

    from colwordnet.outputs import check_replaceable, output

    with needs_extra("vectors"):
        from joblib import cpu_count

        from colwordnet.sources.download import nltk_resource
        from colwordnet.text.corpus import batches, corpus_files, read_passages
        from colwordnet.vectors.semcor import semcor_files
        from colwordnet.vectors.training import Settings, tag_corpus, train
        from colwordnet.vectors.writing import write_vectors

    _check_positive(dimensions=dimensions, window=window, epochs=epochs, min_count=min_count, workers=workers)
    paths = [
        Path(name) for name in (corpus if isinstance(corpus, Sequence) and not isinstance(corpus, str) else [corpus])
    ]
    paths = [nltk_resource("corpora/semcor") if str(p) == "semcor" and not p.exists() else p for p in paths]
    tagged = {path: semcor_files(path) for path in paths}
    files = corpus_files([path for path in paths if not tagged[path]], any_suffix=bool(input_format))
    passages = (passage for file in files for passage in read_passages(file, input_format, field))
    texts = ([passage.text for passage in batch] for batch in batches(passages, 500_000))
    folder, workers = Path(out), workers or cpu_count()
    sense_path, shared_path = folder / "senses.bin", folder / "shared.bin"
    check_replaceable(sense_path)
    check_replaceable(shared_path)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as scratch:  # as large as the corpus, so not in /tmp
        sense_lines, shared_lines = Path(scratch, "senses.txt"), Path(scratch, "shared.txt")
        words, tags = tag_corpus(chain(*tagged.values(), texts), sense_lines, shared_lines, workers)
        if not tags:
            raise ColWordNetError("The corpus has no word that WordNet knows. It must be English text.")
        settings = Settings(dimensions, window, epochs or min(20, max(5, 10**8 // words)), min_count, workers, seed)
        senses = train(sense_lines, "sense", settings).only(lambda name: "%" in name[1:-1])
        if not senses.words:
            raise ColWordNetError(f"The corpus is too small: no sense occurs {min_count} times or more.")
        # The shared space reads every sentence twice in an epoch.
        shared = train(shared_lines, "shared", settings._replace(epochs=(settings.epochs + 1) // 2))
    with output(sense_path) as sense_draft, output(shared_path) as shared_draft:
        write_vectors(senses, sense_draft, "word2vec-binary")
        write_vectors(shared, shared_draft, "word2vec-binary")
    return Embedded(sense_path, shared_path, words, tags, len(senses.words), len(shared.words))


def retrofit(
    vectors: PathLike,
    out: PathLike,
    *,
    category: Names,
    lexicons: Lexicons = (),
    graph: PathLike | None = None,
    format: str | None = None,
    top: int = TOP,
    iterations: int = ITERATIONS,
    min_confidence: str | float = "all",
) -> Retrofitted:
    """Draw each base and its `top` collocates in each category together, and write every word to `out`."""
    from colwordnet.outputs import check_replaceable, output

    with needs_extra("vectors"):
        from colwordnet.vectors import retrofit as fitting
        from colwordnet.vectors.writing import write_vectors

    _check_positive(top=top, iterations=iterations)
    path, categories, floor = Path(out), _categories(category), confidence_floor(min_confidence)
    endings = path.name.lower().split(".")[1:]
    format = format or next((name for name, own in VECTOR_FORMATS.items() if set(own) & set(endings[-2:])), "word2vec")
    if format not in VECTOR_FORMATS:
        raise ColWordNetError(f"There is no vector format {format!r}. The formats: {', '.join(VECTOR_FORMATS)}.")
    check_replaceable(path, Path(vectors))
    lexicon, table = load_source(lexicons, graph)[0], _read(vectors)
    links = fitting.top_links(table, lexicon, categories, top, floor)
    moved = fitting.retrofit(table.matrix, links, iterations)
    moved.apply(table)
    with output(path) as draft:
        write_vectors(table, draft, format)
    return Retrofitted(path, len(table.words), len(moved.rows), len(links))


def neighbours(
    base: str,
    collocate: str,
    *,
    category: Names = (),
    vectors: PathLike | None = None,
    retrofitted: PathLike | None = None,
    lexicons: Lexicons = (),
    graph: PathLike | None = None,
    count: int = 5,
    pos: Literal["n", "v", "a", "r"] | None = None,
) -> Neighbours:
    """The words nearest to the mean of the two, before and after retrofitting.

    `vectors` default to the Google News sample. They are retrofitted for `category`, unless a file already is.
    """
    with needs_extra("vectors"):
        from colwordnet.vectors import retrofit as fitting
        from colwordnet.vectors.neighbours import nearest

    _check_positive(count=count)
    if bool(category) == bool(retrofitted):
        raise ColWordNetError("Give either a category to retrofit for (--category) or a file (--retrofitted).")
    categories, table = _categories(category) if category else [], _read(vectors)
    before = nearest(table, [base, collocate], count, pos)
    if retrofitted:
        del table  # one matrix at a time
        table = _read(retrofitted)
    else:
        links = fitting.top_links(table, load_source(lexicons, graph)[0], categories, TOP)
        fitting.retrofit(table.matrix, links, ITERATIONS).apply(table)
    return Neighbours(before, nearest(table, [base, collocate], count, pos))


def evaluate_retrofit(
    gold: PathLike,
    *,
    category: Names = TABLE_3,
    vectors: PathLike | None = None,
    lexicons: Lexicons = (),
    graph: PathLike | None = None,
    seed: int = 0,
) -> list[Sensitivity]:
    """Each category in the original space, retrofitted, and retrofitted without any edge of the table's bases."""
    from msgspec.structs import replace

    from colwordnet.lexicon.records import lemma_of
    from colwordnet.lexicon.table import read_pairs, refuse

    with needs_extra("vectors"):
        from colwordnet.vectors import evaluation
        from colwordnet.vectors import retrofit as fitting

    categories, (rows, problems) = _categories(category), read_pairs(Path(gold))
    refuse(Path(gold), problems)
    pairs = [pair for pair in rows if pair.accepted]
    lexicon, table, bases = load_source(lexicons, graph)[0], _read(vectors), {pair.base for pair in pairs}
    without = replace(lexicon, edges=[edge for edge in lexicon.edges if lemma_of(edge.base) not in bases])
    results = []
    for name in categories:
        trials = evaluation.trials(table, pairs, name, seed)
        for space, edges in {"original": None, "retrofitted": lexicon, "bases left out": without}.items():
            try:
                links = fitting.top_links(table, edges, [name], TOP) if edges else set()
            except ColWordNetError:
                if edges is lexicon:
                    raise
                links = set()  # the lexicon has no other bases, so nothing moves
            undo = fitting.retrofit(table.matrix, links, ITERATIONS).apply(table)
            right, wrong = evaluation.mean_cosines(table, trials)
            results.append(Sensitivity(name, space, len(trials), right, wrong, right - wrong, evaluation.simlex(table)))
            undo.apply(table)
    return results


def _read(path: PathLike | None) -> "VectorTable":
    from colwordnet.sources.download import nltk_resource
    from colwordnet.vectors.reading import read_vectors

    return read_vectors(Path(path) if path else nltk_resource("models/word2vec_sample") / "pruned.word2vec.txt")


def _categories(category: Names) -> list[str]:
    names = listed(category)
    if not names:
        raise ColWordNetError("Name at least one category, or all.")
    every = "all" in map(str.lower, names)
    return list(CATEGORIES if every else dict.fromkeys(find_category(name).name for name in names))


def _check_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise ColWordNetError(f"{name.replace('_', '-')} must be 1 or more, not {number}.")
