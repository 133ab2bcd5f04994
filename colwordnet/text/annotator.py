"""Annotate parses and passages with their collocations, senses and edges."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy.tokens import Doc

from colwordnet.graph.graph import Graph
from colwordnet.senses.seeds import Triple
from colwordnet.text.annotation import THRESHOLD, AnnotatedPassage, Annotation
from colwordnet.text.candidates import extent, find_candidates
from colwordnet.text.corpus import Passage, batches
from colwordnet.text.edges import Link, Linker, imported_pairs
from colwordnet.text.finder import Finder, Found, locator, parse_passages

BATCH_CHARACTERS = 300_000


class Annotator:
    def __init__(
        self, language: str, graph: Graph | None, threshold: float = THRESHOLD, classifier: Path | None = None
    ) -> None:
        """Without a graph, annotations have no senses and no edges."""
        self._language, self._linker = language, graph and Linker(graph)
        self._finder = Finder(language, threshold, classifier, imported_pairs(graph) if graph else None)

    def annotate_docs(self, docs: Sequence[Doc]) -> list[list[Annotation]]:
        """The annotations of each parse, in reading order."""
        found = self._finder.find([candidate for doc in docs for candidate in find_candidates(doc)])
        triples = [_triple(each) for each in found]
        links = self._linker.link(filter(None, triples)) if self._linker else {}
        by_doc: dict[int, list[Annotation]] = {id(doc): [] for doc in docs}
        for each, triple in zip(found, triples, strict=True):
            (base, collocate, words), (function, category, *_) = each.candidate, each.prediction
            spans = (base.idx, base.idx + len(base)), extent(collocate)
            link = links[triple] if triple in links else Link()
            annotation = Annotation(words.base, each.collocate, *spans, function, category, each.confidence, *link)
            by_doc[id(base.doc)].append(annotation)
        return [sorted(by_doc[id(doc)], key=lambda a: sorted((a.base_span, a.collocate_span))) for doc in docs]

    def annotate_passages(self, passages: Iterable[Passage]) -> Iterator[AnnotatedPassage]:
        for batch in batches(passages, BATCH_CHARACTERS):
            docs = parse_passages(batch, self._language)
            for passage, doc, found in zip(batch, docs, self.annotate_docs(docs), strict=True):
                if found:
                    place = locator(passage, doc)
                    found = [
                        a._replace(base_span=place(a.base_span), collocate_span=place(a.collocate_span)) for a in found
                    ]
                yield AnnotatedPassage(passage.document, passage.start, passage.text, found)


def _triple(found: Found) -> Triple | None:
    category = found.prediction.category
    return Triple(found.candidate.words.base, category, found.collocate) if category else None
