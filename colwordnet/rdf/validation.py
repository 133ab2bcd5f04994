"""Validate a dump or a graph folder."""

from pathlib import Path
from typing import NamedTuple

from colwordnet.files import PathLike, shipped_folder, uncollected
from colwordnet.languages import language_codes
from colwordnet.rdf.dumps import dump_name
from colwordnet.rdf.links import checksum_faults, link_faults
from colwordnet.rdf.shacl import Fault, shape_faults
from colwordnet.rdf.triples import read_triples
from colwordnet.rdf.void import VOID_NAME


class Validation(NamedTuple):
    triples: int
    edges: int
    faults: tuple[Fault, ...]

    @property
    def conforms(self) -> bool:
        return not self.faults


def validate(dump: PathLike) -> Validation:
    """Run the SHACL shapes and the link checks on an RDF file; for void.ttl, check the dumps' checksums.

    For a graph folder, do both: each language's whole dump, and its void.ttl if it has one.
    """
    path = Path(dump)
    if path.is_dir():
        dumps = [dump for code in language_codes() if (dump := path / dump_name("all", "ttl", code)).exists()]
        results = [validate(each) for each in dumps or [path / dump_name("all", "ttl")]]
        described = validate(path / VOID_NAME).faults if (path / VOID_NAME).exists() else ()
        faults = tuple(fault for each in results for fault in each.faults) + described
        return Validation(sum(each.triples for each in results), sum(each.edges for each in results), faults)
    shapes, ontology = (read_triples(shipped_folder("ontology") / name) for name in ("shapes.ttl", "colwordnet.ttl"))
    with uncollected():
        data = read_triples(path)
        if path.name == VOID_NAME:
            faults = tuple(checksum_faults(data, path.parent))
        else:
            faults = (*shape_faults(data, shapes), *link_faults(data, ontology))
    return Validation(data.size, len(data["vartrans:category"]), faults)
