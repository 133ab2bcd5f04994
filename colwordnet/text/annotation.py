"""What `annotate` answers with. This module is light: the base install imports it."""

from typing import NamedTuple

THRESHOLD = 0.5  # a pair that is less likely than this to be a collocation counts as a free combination
SHIPPED = "shipped"  # as a classifier: the one that comes with ColWordNet
INPUT_FORMATS = ("text", "markdown", "html", "docx", "pdf", "jsonl", "conllu")
MIN_FREQUENCY = 2  # of the pairs that `mine` keeps
Span = tuple[int, int]


class Annotation(NamedTuple):
    """A collocation in a text. Words are lemmas, spans are character offsets, and senses are keys or ids."""

    base: str
    collocate: str
    base_span: Span
    collocate_span: Span
    function: str
    category: str | None
    confidence: float  # that the pair is a collocation of this category
    base_sense: str | None = None
    collocate_sense: str | None = None
    edge: str | None = None  # the IRI of the graph's edge
    construction: str = ""


class AnnotatedPassage(NamedTuple):
    """A stretch of a document. The annotations' spans count from the document's start, as `start` does."""

    document: str
    start: int
    text: str
    annotations: list[Annotation]

    def quote(self, span: Span) -> str:
        return self.text[span[0] - self.start : span[1] - self.start]
