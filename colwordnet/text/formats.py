"""Annotated passages as highlighted text, JSON Lines and W3C Web Annotations."""

import hashlib
import json
from collections.abc import Iterable, Iterator

import click

from colwordnet.rdf.syntax import Syntax, Turtle
from colwordnet.tabular import printable
from colwordnet.text.annotation import AnnotatedPassage, Annotation, Span

_NAMESPACES = {"oa": "http://www.w3.org/ns/oa#"}


def highlighted(passages: Iterable[AnnotatedPassage]) -> Iterator[str]:
    """The text with [bases] and <collocates> marked, and each passage's collocations below it."""
    for passage in passages:
        marks = {a.collocate_span: ("<{}>", "cyan") for a in passage.annotations}
        marks |= {a.base_span: ("[{}]", "yellow") for a in passage.annotations}
        pieces, done = [], passage.start
        for (start, end), (frame, colour) in sorted(marks.items(), key=lambda mark: (mark[0][0], -mark[0][1])):
            if start >= done:
                word = click.style(frame.format(printable(passage.quote((start, end)))), colour, bold=True)
                pieces += [printable(passage.quote((done, start))), word]
                done = end
        pieces.append(printable(passage.text[done - passage.start :]))
        if line := " ".join("".join(pieces).split()):
            yield line + "\n" + "".join(map(_summary, passage.annotations))


def _summary(annotation: Annotation) -> str:
    label = f"{annotation.category} ({annotation.function})" if annotation.category else annotation.function
    words = f"{annotation.collocate} + {annotation.base}"
    return printable(f"    {words:28} {label:28} {annotation.confidence:.2f}") + "\n"


def json_lines(passages: Iterable[AnnotatedPassage]) -> Iterator[str]:
    for passage in passages:
        for annotation in passage.annotations:
            first, last = sorted((annotation.base_span, annotation.collocate_span))
            phrase = " ".join(passage.quote((first[0], last[1])).split())
            row = {"document": passage.document, **annotation._asdict(), "phrase": phrase}
            yield json.dumps(row, ensure_ascii=False) + "\n"


def rdf(passages: Iterable[AnnotatedPassage], turtle: bool = True) -> Iterator[str]:
    t = Turtle() if turtle else Syntax()
    t.namespaces = t.namespaces | _NAMESPACES | {"text": f"{t.base_iri}text/"}
    yield t.preamble()
    described = None
    for passage in filter(lambda passage: passage.annotations, passages):
        label = passage.document.encode(errors="replace").decode()
        document = t.iri("text", _digest(label))
        if document != described:
            yield t.resource(document, [t["rdf:type dcmitype:Text"], t.has("rdfs:label", t.string(label))])
            described = document
        for annotation in passage.annotations:
            name = _digest(label, passage.text, annotation.base_span, annotation.collocate_span)
            yield t.resource(t.iri("text", name), _annotation(t, name, annotation))
            yield _word(t, name, "base", document, passage, annotation.base_span, annotation.base_sense)
            yield _word(t, name, "collocate", document, passage, annotation.collocate_span, annotation.collocate_sense)


def _annotation(t: Syntax, name: str, annotation: Annotation) -> Iterator[str]:
    yield t["rdf:type oa:Annotation"]
    yield t["oa:motivatedBy oa:classifying"]
    yield from t.each_has("oa:hasTarget", t.iris("text", (f"{name}-base", f"{name}-collocate")))
    if annotation.category:
        yield t.has("oa:hasBody", t.iri("cwn", annotation.category))
    if annotation.edge:
        yield t.has("oa:hasBody", f"<{annotation.edge}>")
    yield t.has("dct:type", t.string(annotation.function))
    yield t.has("wn:confidenceScore", t.decimal(annotation.confidence))


def _word(
    t: Syntax, name: str, role: str, document: str, passage: AnnotatedPassage, span: Span, sense: str | None
) -> str:
    word, position, quote = (t.iri("text", f"{name}-{role}{part}") for part in ("", "-position", "-quote"))
    start, end = (f'"{offset}"^^{t["xsd:nonNegativeInteger"]}' for offset in span)
    properties = [t["rdf:type oa:SpecificResource"], t.has("rdfs:label", t.text(role)), t.has("oa:hasSource", document)]
    properties += t.each_has("oa:hasSelector", (position, quote))
    properties += [t.has("dct:subject", t.string(sense))] if sense else []
    return (
        t.resource(word, properties)
        + t.resource(position, [t["rdf:type oa:TextPositionSelector"], t.has("oa:start", start), t.has("oa:end", end)])
        + t.resource(quote, [t["rdf:type oa:TextQuoteSelector"], t.has("oa:exact", t.string(passage.quote(span)))])
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]
