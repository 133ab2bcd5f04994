"""Retrofit word vectors with collocations, and see what that changes."""

from pathlib import Path
from typing import Literal, NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths
from colwordnet.graph.exporting import Names, listed, load_lexicon
from colwordnet.lexicon.categories import CATEGORIES, confidence_floor, find_category
from colwordnet.outputs import check_replaceable, output
from colwordnet.sources.download import nltk_resource
from colwordnet.vectors import retrofit as fitting
from colwordnet.vectors.neighbours import nearest
from colwordnet.vectors.reading import read_vectors
from colwordnet.vectors.settings import ITERATIONS, TOP, VECTOR_FORMATS, check_positive
from colwordnet.vectors.table import VectorTable
from colwordnet.vectors.writing import write_vectors


class Retrofitted(NamedTuple):
    path: Path
    words: int
    moved: int
    links: int


class Neighbours(NamedTuple):
    """Words with their cosines, nearest first."""

    original: list[tuple[str, float]]
    retrofitted: list[tuple[str, float]]


def retrofit(
    vectors: PathLike,
    out: PathLike,
    *,
    category: Names,
    lexicons: Paths = (),
    graph: PathLike | None = None,
    format: str | None = None,
    top: int = TOP,
    iterations: int = ITERATIONS,
    min_confidence: str | float = "all",
) -> Retrofitted:
    """Draw each base and its `top` collocates in each category together, and write every word to `out`."""
    check_positive(top=top, iterations=iterations)
    path, categories, floor = Path(out), named_categories(category), confidence_floor(min_confidence)
    endings = path.name.lower().split(".")[1:]
    format = format or next((name for name, own in VECTOR_FORMATS.items() if set(own) & set(endings[-2:])), "word2vec")
    if format not in VECTOR_FORMATS:
        raise ColWordNetError(f"There is no vector format {format!r}. The formats: {', '.join(VECTOR_FORMATS)}.")
    check_replaceable(path, Path(vectors))
    lexicon, table = load_lexicon(lexicons, graph), vectors_or_sample(vectors)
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
    lexicons: Paths = (),
    graph: PathLike | None = None,
    count: int = 5,
    pos: Literal["n", "v", "a", "r"] | None = None,
) -> Neighbours:
    """The words nearest to the mean of the two, before and after retrofitting.

    `vectors` default to the Google News sample. They are retrofitted for `category`, unless a file already is.
    """
    check_positive(count=count)
    if bool(category) == bool(retrofitted):
        raise ColWordNetError("Give either a category to retrofit for (--category) or a file (--retrofitted).")
    categories, table = named_categories(category) if category else [], vectors_or_sample(vectors)
    before = nearest(table, [base, collocate], count, pos)
    if retrofitted:
        del table  # one matrix at a time
        table = vectors_or_sample(retrofitted)
    else:
        links = fitting.top_links(table, load_lexicon(lexicons, graph), categories, TOP)
        fitting.retrofit(table.matrix, links, ITERATIONS).apply(table)
    return Neighbours(before, nearest(table, [base, collocate], count, pos))


def vectors_or_sample(path: PathLike | None) -> VectorTable:
    return read_vectors(Path(path) if path else nltk_resource("models/word2vec_sample") / "pruned.word2vec.txt")


def named_categories(category: Names) -> list[str]:
    names = listed(category)
    if not names:
        raise ColWordNetError("Name at least one category, or all.")
    every = "all" in map(str.lower, names)
    return list(CATEGORIES if every else dict.fromkeys(find_category(name).name for name in names))
