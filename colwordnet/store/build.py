"""Build a graph folder: the dumps and the store, made aside and then switched in."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, sync
from colwordnet.progress import log
from colwordnet.rdf.dumps import DUMP_NAMES, is_ours, write_dumps
from colwordnet.rdf.iris import LICENCE
from colwordnet.rdf.mapping import GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle
from colwordnet.rdf.void import VOID_NAME, write_void
from colwordnet.store.folder import BUILDS, LINK, MANIFEST, STORE_FORMAT, link_target, read_manifest, table_sizes

_PREFIX = "colwordnet-build-"


def build_folder(plan: GraphPlan, folder: Path, base_iri: str, notes: dict[str, Any], licence: str = LICENCE) -> None:
    """Write the graph into `folder`. `notes` go into the store's manifest. Builds of one folder take turns."""
    folder.mkdir(parents=True, exist_ok=True)
    with FolderLock(folder):
        _refuse_foreign_files(folder)
        _remove_unused_builds(folder)
        build = folder / BUILDS / f"{_PREFIX}{os.urandom(6).hex()}"
        drafts = build / "drafts"
        drafts.mkdir(parents=True)
        try:
            _fill(plan, build, drafts, base_iri, licence)
            manifest = {"format": STORE_FORMAT, "base_iri": base_iri, "files": table_sizes(build), **notes}
            (build / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
            published = sorted(drafts.iterdir())
            for path in (*published, build / MANIFEST):
                sync(path)
            (drafts / LINK).symlink_to(build.relative_to(folder))
            if _is_copied_store(folder):
                (folder / LINK).rename(f"{build}-replaced")
            for path in (*published, drafts / LINK):
                path.replace(folder / path.name)
            drafts.rmdir()
        except OSError as error:
            raise ColWordNetError(f"The graph could not be written in {folder}: {error.strerror or error}") from error
        finally:
            _remove_unused_builds(folder)


def _fill(plan: GraphPlan, build: Path, drafts: Path, base_iri: str, licence: str) -> None:
    """Oxigraph loads without the GIL, so it reads the N-Triples as they are written, and sorts during the Turtle."""
    log.info("Writing and loading %s edges", f"{len(plan.lexicon.edges):,}")
    reader, writer = os.pipe()
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(_load, reader, build)
        try:
            with os.fdopen(writer, "wb") as stream:
                lines = write_dumps(plan, Syntax(base_iri), drafts, stream.write)
        except BrokenPipeError:
            loading.result()  # raises the cause
            raise
        write_dumps(plan, Turtle(base_iri), drafts)
        write_void(plan, drafts, lines, base_iri, licence)
        loading.result()


def _load(pipe: int, build: Path) -> None:
    with os.fdopen(pipe, "rb"):
        store = ox.Store(str(build))
        store.bulk_load(path=f"/dev/fd/{pipe}", format=ox.RdfFormat.N_TRIPLES, lenient=True)  # we mint only valid IRIs
        store.flush()
        store.optimize()  # merges the batches, which halves the time of a query


def _refuse_foreign_files(folder: Path) -> None:
    names = (*DUMP_NAMES, VOID_NAME)
    foreign = [name for name in names if os.path.lexists(folder / name) and not is_ours(folder / name)]
    ours = link_target(folder).startswith(f"{BUILDS}/{_PREFIX}") or _is_copied_store(folder)
    if os.path.lexists(folder / LINK) and not ours:
        foreign.append(LINK)
    if foreign:
        raise ColWordNetError(
            f"{folder / foreign[0]} was not written by ColWordNet, so it is left alone. Choose another folder."
        )


def _is_copied_store(folder: Path) -> bool:
    """Whether a copy of the graph folder has turned the link into a real folder."""
    return not (folder / LINK).is_symlink() and "files" in read_manifest(folder)


def _remove_unused_builds(folder: Path) -> None:
    for build in (folder / BUILDS).glob(f"{_PREFIX}*"):
        if build != folder / link_target(folder):
            with suppress(BlockingIOError), FolderLock(build, wait=False):
                shutil.rmtree(build)
