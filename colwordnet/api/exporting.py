"""Export a part of the graph in another format, and validate a dump."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from colwordnet.api.lexicons import PathLike, load_lexicons
from colwordnet.errors import ColWordNetError
from colwordnet.files import shipped_folder
from colwordnet.rdf.iris import BASE_IRI, checked_base

if TYPE_CHECKING:
    from colwordnet.lexicon.records import Lexicon
    from colwordnet.rdf.mapping import Extras, GraphPlan
    from colwordnet.rdf.shacl import Fault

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


class Validation(NamedTuple):
    triples: int
    edges: int
    faults: "tuple[Fault, ...]"

    @property
    def conforms(self) -> bool:
        return not self.faults


def export(
    out: PathLike | IO[bytes] | None = None,
    *,
    lexicons: Sequence[PathLike] | PathLike = (),
    graph: PathLike | None = None,
    format: str | None = None,
    category: Names = (),
    min_confidence: str | float = "all",
    origin: Names = (),
    word: Names = (),
    base_iri: str | None = None,
    corrections: PathLike | None = None,
    extends: str | None = None,
) -> Exported:
    """Write the edges that pass the filters to a file, a binary stream or, by default, standard output.

    They come from `lexicons` (default: the release) or from a built `graph`. The file's ending chooses the format
    unless `format` does, and .gz packs it.
    """
    from zlib_ng.gzip_ng import GzipNGFile

    from colwordnet.api.outputs import check_replaceable, output
    from colwordnet.rdf.mapping import GraphPlan
    from colwordnet.rdf.selection import select

    path = None if out is None or hasattr(out, "write") else Path(out)
    format = _format(format, path)
    if extends and format != "wn-lmf":
        raise ColWordNetError("Only the format wn-lmf extends another wordnet.")
    if path:
        check_replaceable(path)
    lexicon, extras, built_with = load_source(lexicons, graph, corrections)
    lexicon = select(lexicon, listed(category), min_confidence, listed(origin), listed(word))
    pieces = _pieces(GraphPlan(lexicon, extras), format, checked_base(base_iri or built_with), extends)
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


def validate(dump: PathLike) -> Validation:
    """Run the SHACL shapes and the link checks on an RDF file; for void.ttl, check the dumps' checksums.

    For a graph folder, do both: its whole dump, and its void.ttl if it has one.
    """
    from colwordnet.rdf.dumps import dump_name
    from colwordnet.rdf.links import checksum_faults, link_faults
    from colwordnet.rdf.shacl import shape_faults
    from colwordnet.rdf.triples import read_triples, uncollected
    from colwordnet.rdf.void import VOID_NAME

    path = Path(dump)
    if path.is_dir():
        result = validate(path / dump_name("all", "ttl"))
        described = validate(path / VOID_NAME).faults if (path / VOID_NAME).exists() else ()
        return result._replace(faults=result.faults + described)
    shapes, ontology = (read_triples(shipped_folder("ontology") / name) for name in ("shapes.ttl", "colwordnet.ttl"))
    with uncollected():
        data = read_triples(path)
        if path.name == VOID_NAME:
            faults = tuple(checksum_faults(data, path.parent))
        else:
            faults = (*shape_faults(data, shapes), *link_faults(data, ontology))
    return Validation(data.size, len(data["vartrans:source"]), faults)


def load_source(
    lexicons: Sequence[PathLike] | PathLike, graph: PathLike | None, corrections: PathLike | None = None
) -> "tuple[Lexicon, Extras | None, str]":
    """The lexicon in the files or in the graph folder, what the build added to it, and its base IRI."""
    from colwordnet.api.lexicons import corrected
    from colwordnet.rdf.recovery import recover
    from colwordnet.store.folder import OpenStore

    if graph is None:
        return load_lexicons(lexicons, corrections), None, BASE_IRI
    if lexicons:
        raise ColWordNetError("Give lexicons or a graph folder, not both.")
    opened = OpenStore(Path(graph))
    lexicon, extras = recover(opened.store)
    return corrected(lexicon, corrections) if corrections else lexicon, extras, opened.manifest["base_iri"]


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


def _pieces(plan: "GraphPlan", format: str, base_iri: str, extends: str | None) -> Iterable[bytes]:
    import msgspec

    from colwordnet import __version__
    from colwordnet.rdf import exports, lmf
    from colwordnet.rdf.dumps import document
    from colwordnet.rdf.selection import EdgeRow, edge_rows
    from colwordnet.rdf.syntax import Syntax, Turtle
    from colwordnet.store.results import csv_lines

    pieces: dict[str, Iterable[bytes]] = {  # generators: only the one that is asked for ever starts
        "turtle": document(plan, Turtle(base_iri)),
        "ntriples": document(plan, Syntax(base_iri)),
        "nquads": exports.nquads(plan, base_iri),
        "jsonld": exports.jsonld(plan, base_iri),
        "rdf12": exports.annotated_turtle(plan, base_iri),
        "csv": map(str.encode, csv_lines(EdgeRow._fields, edge_rows(plan, base_iri))),
        "jsonl": (msgspec.json.encode(row._asdict()) + b"\n" for row in edge_rows(plan, base_iri)),
        "wn-lmf": map(str.encode, lmf.extension(plan, __version__, extends or lmf.EXTENDS)),
        "wn-lmf-standalone": map(str.encode, lmf.standalone(plan, __version__)),
    }
    return pieces[format]
