"""The spaCy pipeline component: `nlp.add_pipe("colwordnet")` fills `doc._.collocations`.

Every `spacy.load` imports this module, so the rest of ColWordNet loads only when the component runs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from colwordnet.errors import ColWordNetError
from colwordnet.text.annotation import THRESHOLD, Annotation

if TYPE_CHECKING:
    from colwordnet.text.annotator import Annotator

KEY = "collocations"


@dataclass
class Collocations:
    """Also fills `doc.spans["collocations"]`: from the first word of each pair to the last, labelled by function."""

    language: str
    graph: str | None
    threshold: float
    classifier: str | None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            if not all(doc.has_annotation(layer) for doc in batch for layer in ("DEP", "POS", "LEMMA")):
                raise ColWordNetError("The colwordnet component must come after a tagger, a parser and a lemmatizer.")
            for doc, annotations in zip(batch, self.annotator.annotate_docs(batch), strict=True):
                _store(doc, annotations)
                yield doc

    @cached_property
    def annotator(self) -> "Annotator":
        from colwordnet.graph.graph import Graph
        from colwordnet.text.annotating import load_annotator

        return load_annotator(self.language, Graph(self.graph) if self.graph else None, self.threshold, self.classifier)

    def __reduce__(self) -> tuple[type["Collocations"], tuple]:
        """Another process gets the settings, and opens the graph itself."""
        return Collocations, astuple(self)


@Language.factory(
    "colwordnet",
    default_config={"graph": None, "threshold": THRESHOLD, "classifier": None},
    requires=["token.dep", "token.pos", "token.lemma"],
    assigns=["doc._.collocations", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, graph: str | None, threshold: float, classifier: str | None
) -> Collocations:
    component = Collocations(nlp.lang, graph, threshold, classifier)
    _ = component.annotator  # a wrong setting fails now, not at the first text
    return component


def _store(doc: Doc, annotations: list[Annotation]) -> None:
    """As plain data of each base's first token, with offsets from there. `Doc.from_docs` moves only such data."""
    for key in _keys(doc):
        del doc.user_data[key]
    for each in annotations:
        doc.user_data.setdefault(("._.", KEY, each.base_span[0], None), []).append(
            tuple(_moved(each, -each.base_span[0]))
        )
    ends = [(*each.base_span, *each.collocate_span) for each in annotations]
    doc.spans[KEY] = [doc.char_span(min(at), max(at), a.function) for at, a in zip(ends, annotations, strict=True)]


def _annotations(doc: Doc) -> list[Annotation]:
    found = [_moved(Annotation(*row), key[2]) for key in _keys(doc) for row in doc.user_data[key]]
    found += [_moved(Annotation(*row), 0) for row in doc.user_data.get(KEY, ())]  # as release 0.1.0 stored them
    return sorted(found, key=lambda each: sorted((each.base_span, each.collocate_span)))


def _keys(doc: Doc) -> list[tuple]:
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", KEY) and key[2] is not None]


def _moved(annotation: Annotation, by: int) -> Annotation:
    base, collocate = ((start + by, end + by) for start, end in (annotation.base_span, annotation.collocate_span))
    return annotation._replace(base_span=base, collocate_span=collocate)


Doc.set_extension(KEY, getter=_annotations, force=True)
