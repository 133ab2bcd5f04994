"""Find and classify the collocations of a text."""

from collections.abc import Iterator

from colwordnet.files import PathLike, Paths, as_paths
from colwordnet.graph.graph import Graph
from colwordnet.graph.graph import open as open_graph
from colwordnet.text.annotation import THRESHOLD, AnnotatedPassage, Annotation
from colwordnet.text.annotator import Annotator
from colwordnet.text.corpus import read_corpus, split_text


def annotate(
    text: str,
    *,
    language: str = "en",
    graph: Graph | None = None,
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> list[Annotation]:
    """The text's collocations, in reading order, linked to `graph`, which is by default the release.

    A pair is left out as a free combination if its chance of being a collocation is below `threshold`.
    `classifier`, a model's file or "shipped", finds each lexical function in its sentence.
    """
    passages = split_text(text.encode(errors="replace").decode())
    annotated = load_annotator(language, graph, threshold, classifier).annotate_passages(passages)
    return [annotation for passage in annotated for annotation in passage.annotations]


def annotate_files(
    paths: Paths,
    *,
    input_format: str | None = None,
    field: str = "text",
    language: str = "en",
    graph: Graph | None = None,
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> Iterator[AnnotatedPassage]:
    """Stream files and folders of documents, passage by passage. "-" is standard input."""
    passages = read_corpus(as_paths(paths), input_format, field)
    yield from load_annotator(language, graph, threshold, classifier).annotate_passages(passages)


def load_annotator(language: str, graph: Graph | None, threshold: float, classifier: PathLike | None) -> Annotator:
    return Annotator((graph or open_graph()).dictionary(language), threshold, classifier)
