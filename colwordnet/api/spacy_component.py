"""The spaCy pipeline component: `nlp.add_pipe("colwordnet")` fills `doc._.collocations`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from colwordnet.api.annotating import THRESHOLD, Annotation, load_annotator
from colwordnet.errors import ColWordNetError
from colwordnet.store.graph import Graph

KEY = "collocations"


class Collocations:
    """Also fills `doc.spans["collocations"]`: from the first word of each pair to the last, labelled by function."""

    def __init__(self, language: str, graph: str | None, threshold: float, classifier: str | None) -> None:
        self._annotator = load_annotator(language, Graph(Path(graph)) if graph else None, threshold, classifier)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            if not all(doc.has_annotation(layer) for doc in batch for layer in ("DEP", "POS", "LEMMA")):
                raise ColWordNetError("The colwordnet component must come after a tagger, a parser and a lemmatizer.")
            for doc, annotations in zip(batch, self._annotator.annotate_docs(batch), strict=True):
                doc.user_data[KEY] = [tuple(annotation) for annotation in annotations]  # plain, for `Doc.to_bytes`
                doc.spans[KEY] = [
                    doc.char_span(min(offsets := a.base_span + a.collocate_span), max(offsets), a.function)
                    for a in annotations
                ]
                yield doc


@Language.factory(
    "colwordnet",
    default_config={"graph": None, "threshold": THRESHOLD, "classifier": None},
    requires=["token.dep", "token.pos", "token.lemma"],
    assigns=["doc._.collocations", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, graph: str | None, threshold: float, classifier: str | None
) -> Collocations:
    return Collocations(nlp.lang, graph, threshold, classifier)


def _annotations(doc: Doc) -> list[Annotation]:
    rows = doc.user_data.get(KEY, ())
    return [Annotation._make(tuple(cell) if isinstance(cell, list) else cell for cell in row) for row in rows]


Doc.set_extension(KEY, getter=_annotations, force=True)
