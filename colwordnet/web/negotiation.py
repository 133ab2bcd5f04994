"""Choose a media type by the Accept header."""

import re
from functools import lru_cache

from mimeparse import best_match
from pyoxigraph import QueryResultsFormat, RdfFormat

HTML = "text/html"
# In each table the first type is the default.
RDF_TYPES = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/n-quads": RdfFormat.N_QUADS,
    "application/json": RdfFormat.JSON_LD,
    "application/xml": RdfFormat.RDF_XML,
    "text/plain": RdfFormat.N_TRIPLES,
}
RESULT_TYPES = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
# What a `format` parameter may say in place of a media type.
FORMATS = {
    "json": "application/json",
    "xml": "application/xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    **dict.fromkeys(("ttl", "turtle", "n3"), "text/turtle"),
    **dict.fromkeys(("nt", "ntriples"), "application/n-triples"),
    **dict.fromkeys(("jsonld", "json-ld"), "application/ld+json"),
    **dict.fromkeys(("rdf", "rdf+xml"), "application/rdf+xml"),
    **dict.fromkeys(("nq", "nquads"), "application/n-quads"),
}
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"')


class Refusal(Exception):
    """A request that gets an error status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def named_type(format: str) -> str:
    """The media type that a `format` parameter asks for."""
    name = format.strip().lower().replace(" ", "+")  # an unescaped plus arrives as a space
    if (media_type := FORMATS.get(name, name)) not in RDF_TYPES | RESULT_TYPES:
        raise Refusal(
            400, "The format must be json, xml, csv, tsv, ttl, nt, jsonld, rdf, nq or a media type of theirs."
        )
    return media_type


@lru_cache(256)
def negotiate(accept: str, offers: tuple[str, ...]) -> str:
    # Parameters such as charset and profile would stop a match, and every offer has just one form.
    ranges = (part.replace(" ", "").split(";") for part in _QUOTED.sub("", accept or "*/*").lower().split(","))
    plain = ",".join(";".join([kind, *(each for each in rest if each.startswith("q="))]) for kind, *rest in ranges)
    try:
        chosen = best_match(offers[::-1], plain)  # of equals it takes the last
    except ValueError as error:
        raise Refusal(400, "The Accept header is malformed.") from error
    if not chosen:
        raise Refusal(406, f"This can be had as: {', '.join(offers)}.")
    return chosen
