"""Export a part of the graph in another format."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
from zlib_ng.gzip_ng import GzipNGFile

from colwordnet import __version__
from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths, as_paths, uncollected
from colwordnet.graph.graph import Graph
from colwordnet.graph.recipe import (
    RELEASE,
    Recipe,
    licence_of,
    read_lexicons,
    standing_corrections,
    without_private_sentences,
)
from colwordnet.graph.selection import EdgeRow, edge_rows, select
from colwordnet.languages import load_language
from colwordnet.lexicon.file import Stored, expanded, stored
from colwordnet.lexicon.records import Extras, Lexicon
from colwordnet.model.corrections import correct_and_report, read_corrections
from colwordnet.outputs import check_replaceable, output
from colwordnet.progress import log
from colwordnet.rdf import exports, lmf
from colwordnet.rdf.dumps import document
from colwordnet.rdf.iris import checked_base
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle
from colwordnet.tabular import csv_lines

# Each format with the endings that choose it.
EXPORT_FORMATS = {
    "turtle": ("ttl",),
    "ntriples": ("nt",),
    "nquads": ("nq",),
    "jsonld": ("jsonld",),
    "rdf12": (),
    "csv": ("csv",),
    "jsonl": ("jsonl", "ndjson"),
    "wn-lmf": ("xml", "lmf"),
    "wn-lmf-standalone": (),
}
Names = Sequence[str] | str


class Exported(NamedTuple):
    format: str
    edges: int


def export(
    out: PathLike | IO[bytes] | None = None,
    *,
    lexicons: Paths = (),
    graph: PathLike | None = None,
    format: str | None = None,
    category: Names = (),
    min_confidence: str | float = "all",
    origin: Names = (),
    word: Names = (),
    base_iri: str | None = None,
    corrections: Paths | None = None,
    extends: str | None = None,
    language: str | None = None,
    sentences: bool = False,
) -> Exported:
    """Write the edges that pass the filters to a file, a binary stream or, by default, standard output.

    They come from `lexicons` (default: the release) or from a built `graph`. The file's ending chooses the format
    unless `format` does, and .gz packs it. The sentences of your own corpora are left out unless you ask for
    `sentences`.
    """
    path = None if out is None or hasattr(out, "write") else Path(out)
    format = _format(format, path)
    if extends and format != "wn-lmf":
        raise ColWordNetError("Only the format wn-lmf extends another wordnet.")
    if path:
        check_replaceable(path)
    with uncollected():
        lexicon, extras, recipe = _source(lexicons, graph, corrections, language)
        lexicon = select(lexicon, listed(category), min_confidence, listed(origin), listed(word))
    if not (sentences or recipe.sentences):
        lexicon, private = without_private_sentences(lexicon)
        if private:
            log.info("Left out %s sentences of your corpora; --sentences includes them", f"{private:,}")
    licence = recipe.licence or licence_of(lexicon.activities, bool(extras.babelnet))
    pieces = _pieces(GraphPlan(lexicon, extras), format, checked_base(base_iri or recipe.base_iri), extends, licence)
    if path is None:
        stream: IO[bytes] = out or sys.stdout.buffer  # type: ignore[assignment]
        stream.writelines(pieces)
        stream.flush()
    else:
        with (
            output(path) as draft,
            draft.open("wb") as file,
            GzipNGFile("", "wb", 4, file, mtime=0) if path.suffix.lower() == ".gz" else file as packed,
        ):
            packed.writelines(pieces)
    return Exported(format, len(lexicon.edges))


def load_lexicon(lexicons: Paths, graph: PathLike | None = None, corrections: Paths | None = None) -> Lexicon:
    """The corrected lexicon in the files, in the graph folder or else in the release."""
    with uncollected():
        return expanded(_source(lexicons, graph, corrections, None)[0])


def _source(
    lexicons: Paths, graph: PathLike | None, corrections: Paths | None, language: str | None
) -> tuple[Stored, Extras, Recipe]:
    """The corrected lexicon, what its build added, and how it was built.

    With no `language`, it is English, or else the one that the source has.
    """
    code, named = language and load_language(language).code, as_paths(lexicons)
    tables = [read_corrections(path) for path in as_paths(corrections)]
    if named and graph is not None:
        raise ColWordNetError("Give lexicons or a graph folder, not both.")
    if named:
        found = read_lexicons([None if str(path) == RELEASE else path for path in named], code)
        code = code or next(iter(found))
        if code not in found:
            raise ColWordNetError(f"These lexicons have no {load_language(code).name}, only {', '.join(found)}.")
        standing = [read_corrections(path) for path in standing_corrections()]
        return stored(correct_and_report(found[code], standing + tables)[0]), Extras(), Recipe()
    current = Graph(graph).current
    dictionary = current.dictionary(code or current.languages[0])
    lexicon = stored(correct_and_report(dictionary.lexicon(), tables)[0]) if tables else dictionary.stored()
    return lexicon, dictionary.extras, current.recipe


def listed(names: Names) -> list[str]:
    """One name or several, each of which may be a list with commas."""
    return [name.strip() for text in ([names] if isinstance(names, str) else names) for name in text.split(",")]


def _format(asked: str | None, path: Path | None) -> str:
    name = asked or (Path(path.name.lower().removesuffix(".gz")).suffix[1:] if path else "turtle")
    spelled = name.lower().replace("-", "").replace(".", "")
    for format, endings in EXPORT_FORMATS.items():
        if spelled in (format.replace("-", ""), *endings):
            return format
    cause = f"There is no format {asked!r}" if asked else f"The ending of {path} names no format"
    raise ColWordNetError(f"{cause}. Use --format with one of: {', '.join(EXPORT_FORMATS)}.")


def _pieces(plan: GraphPlan, format: str, base_iri: str, extends: str | None, licence: str) -> Iterable[bytes]:
    pieces: dict[str, Iterable[bytes]] = {  # generators: only the one that is asked for ever starts
        "turtle": document(plan, Turtle(base_iri, plan.language)),
        "ntriples": document(plan, Syntax(base_iri, plan.language)),
        "nquads": exports.nquads(plan, base_iri),
        "jsonld": exports.jsonld(plan, base_iri),
        "rdf12": exports.annotated_turtle(plan, base_iri),
        "csv": map(str.encode, csv_lines(EdgeRow._fields, edge_rows(plan, base_iri))),
        "jsonl": (msgspec.json.encode(row._asdict()) + b"\n" for row in edge_rows(plan, base_iri)),
        "wn-lmf": map(str.encode, lmf.extension(plan, __version__, licence, extends or lmf.EXTENDS)),
        "wn-lmf-standalone": map(str.encode, lmf.standalone(plan, __version__, licence)),
    }
    return pieces[format]
