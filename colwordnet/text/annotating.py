"""Find and classify the collocations of a text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from colwordnet.api import graph as graphs
from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.files import PathLike
from colwordnet.graph.graph import Graph
from colwordnet.text.annotation import THRESHOLD
from colwordnet.text.annotation import AnnotatedPassage as AnnotatedPassage
from colwordnet.text.annotation import Annotation as Annotation
from colwordnet.text.annotation import AnnotatorScore as AnnotatorScore

if TYPE_CHECKING:
    from colwordnet.text.annotator import Annotator


def annotate(
    text: str,
    *,
    language: str = "en",
    graph: Graph | None = None,
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> list[Annotation]:
    """The text's collocations, in reading order. English ones are linked to `graph`, by default the release.

    A pair is left out as a free combination if its chance of being a collocation is below `threshold`.
    """
    with needs_extra("text"):
        from colwordnet.text.corpus import split_text

        passages = split_text(text.encode(errors="replace").decode())
        annotated = load_annotator(language, graph, threshold, classifier).annotate_passages(passages)
        return [annotation for passage in annotated for annotation in passage.annotations]


def annotate_files(
    paths: Sequence[PathLike] | PathLike,
    *,
    input_format: str | None = None,
    field: str = "text",
    language: str = "en",
    graph: Graph | None = None,
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> Iterator[AnnotatedPassage]:
    """Stream files and folders of text, JSON Lines or CoNLL-U, passage by passage. "-" is standard input."""
    with needs_extra("text"):
        from colwordnet.text.corpus import corpus_files, read_passages

        files = corpus_files(as_paths(paths), any_suffix=bool(input_format))
        passages = (passage for file in files for passage in read_passages(file, input_format, field))
        yield from load_annotator(language, graph, threshold, classifier).annotate_passages(passages)


def evaluate_annotator(
    sample: PathLike | None = None,
    *,
    pairs: bool = False,
    language: str = "en",
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> list[AnnotatorScore]:
    """Score `annotate` on labelled sentences, by default the shipped ones. `pairs` cross-validates its detector."""
    if pairs and sample:
        raise ColWordNetError("Give either a sample or --pairs.")
    if language != "en" and not (pairs or sample):
        raise ColWordNetError("The shipped sample is English. Give a sample of your own, or --pairs.")
    with needs_extra("text"):
        from colwordnet.text.annotator_scores import score_pairs, score_sample

        if pairs:
            return score_pairs(language, threshold)
        return score_sample(
            Path(sample) if sample else None, language, threshold, Path(classifier) if classifier else None
        )


def load_annotator(language: str, graph: Graph | None, threshold: float, classifier: PathLike | None) -> "Annotator":
    from colwordnet.text.annotator import Annotator

    linked = (graph or graphs.open()) if language == "en" else None
    return Annotator(language, linked, threshold, Path(classifier) if classifier else None)


def as_paths(paths: Sequence[PathLike] | PathLike) -> list[Path]:
    return (
        [Path(path) for path in paths] if isinstance(paths, Sequence) and not isinstance(paths, str) else [Path(paths)]
    )
