"""Build and open graphs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from colwordnet.api.lexicons import PathLike as PathLike
from colwordnet.api.lexicons import load_lexicons
from colwordnet.errors import ColWordNetError, needs_extra
from colwordnet.files import RELEASE, FolderLock, cache_folder, standing_corrections
from colwordnet.rdf.iris import BASE_IRI, LICENCE, checked_base, checked_iri
from colwordnet.store.graph import Graph


class Built(NamedTuple):
    folder: Path
    edges: int
    senses: int


def build(
    lexicons: Sequence[PathLike] | PathLike = (),
    out: PathLike = "output",
    *,
    definitions: bool = False,
    base_iri: str = BASE_IRI,
    corrections: PathLike | None = None,
    babelnet: PathLike | None = None,
    licence: str = LICENCE,
) -> Built:
    """Write the dumps and the store of the lexicons into `out`. "release", the default, is the shipped one.

    A folder remembers its corrections file, and later builds apply it again. `babelnet` is the user's own mapping
    from BabelNet ids to WordNet 3.0 synsets. `licence` is the IRI that void.ttl gives for the whole graph.
    """
    from colwordnet.rdf.mapping import Extras, GraphPlan
    from colwordnet.store.build import build_folder
    from colwordnet.store.folder import read_manifest

    folder, base, licence = Path(out), checked_base(base_iri), checked_iri(licence, "licence")
    corrections = corrections or read_manifest(folder).get("corrections")
    lexicon = load_lexicons(lexicons, corrections)
    links = _babelnet_links(Path(babelnet), {synset.id for synset in lexicon.synsets}) if babelnet else {}
    glosses = {}
    if definitions:
        with needs_extra("wordnet"):
            from colwordnet.sources.wordnet import load_wordnet

            concepts = load_wordnet().concepts
        glosses = {
            s.id: (concepts[s.id].definition, concepts[s.id].examples) for s in lexicon.synsets if s.id in concepts
        }
    notes = {"corrections": corrections and str(Path(corrections).absolute()), "inputs": _release_stamp()}
    build_folder(GraphPlan(lexicon, Extras(glosses, links)), folder, base, notes, licence)
    return Built(folder, len(lexicon.edges), len(lexicon.senses))


def open(folder: PathLike | None = None) -> Graph:
    """Open a built graph. With no folder, the release, which is built once into the user's cache."""
    if folder is not None:
        return Graph(Path(folder))
    cached = cache_folder() / "release"
    if graph := _fresh(cached):
        return graph
    cached.mkdir(exist_ok=True)
    with FolderLock(cached):  # of several first users, one builds
        return _fresh(cached) or Graph(build(out=cached / "graph").folder)


def _babelnet_links(mapping: Path, synsets: set[str]) -> dict[str, list[str]]:
    from colwordnet.progress import log
    from colwordnet.sources.babelnet import read_mapping

    links: dict[str, list[str]] = {}
    for babelnet_id, synset in sorted(pair for pair in read_mapping(mapping) if pair[1] in synsets):
        links.setdefault(synset, []).append(babelnet_id)
    if not links:
        raise ColWordNetError(f"{mapping} names no synset of this graph. Its ids must be those of WordNet 3.0.")
    log.info("Linking %s of %s synsets to BabelNet", f"{len(links):,}", f"{len(synsets):,}")
    return links


def _fresh(cached: Path) -> Graph | None:
    with suppress(ColWordNetError):
        graph = Graph(cached / "graph")
        if graph.current.manifest["inputs"] == _release_stamp():
            return graph
    return None


def _release_stamp() -> list[int]:
    """Changes when the release or the standing corrections do."""
    files = [path.stat() for path in (RELEASE, standing_corrections()) if path and path.exists()]
    return [number for file in files for number in (file.st_size, file.st_mtime_ns)]
