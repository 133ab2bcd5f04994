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
from colwordnet.rdf.mapping import GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle
from colwordnet.store.folder import BUILDS, LINK, MANIFEST, STORE_FORMAT, link_target, table_sizes

_PREFIX = "colwordnet-build-"


def build_folder(plan: GraphPlan, folder: Path, base_iri: str, notes: dict[str, Any]) -> None:
    """Write the graph into `folder`. `notes` go into the store's manifest. Builds of one folder take turns."""
    folder.mkdir(parents=True, exist_ok=True)
    with FolderLock(folder):
        _refuse_foreign_files(folder)
        _remove_unused_builds(folder)
        build = folder / BUILDS / f"{_PREFIX}{os.urandom(6).hex()}"
        drafts = build / "drafts"
        drafts.mkdir(parents=True)
        try:
            _fill(plan, build, drafts, base_iri)
            manifest = {"format": STORE_FORMAT, "base_iri": base_iri, "files": table_sizes(build), **notes}
            (build / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
            published = sorted(drafts.iterdir())
            for path in (*published, build / MANIFEST):
                sync(path)
            (drafts / LINK).symlink_to(build.relative_to(folder))
            for path in (*published, drafts / LINK):
                path.replace(folder / path.name)
            drafts.rmdir()
        finally:
            _remove_unused_builds(folder)


def _fill(plan: GraphPlan, build: Path, drafts: Path, base_iri: str) -> None:
    log.info("Writing %s edges", f"{len(plan.lexicon.edges):,}")
    turtle = drafts / "load.ttl"
    with turtle.open("wb") as stream:
        write_dumps(plan, Turtle(base_iri), drafts, stream.write)
    log.info("Loading the store")
    with ThreadPoolExecutor(1) as pool:  # Oxigraph loads without the GIL, so the other dumps cost no waiting
        loading = pool.submit(_load, turtle, build)
        write_dumps(plan, Syntax(base_iri), drafts)
        loading.result()
    turtle.unlink()


def _load(turtle: Path, build: Path) -> None:
    store = ox.Store(str(build))
    store.bulk_load(path=turtle, lenient=True)  # the mapping mints only valid IRIs
    store.flush()


def _refuse_foreign_files(folder: Path) -> None:
    foreign = [name for name in DUMP_NAMES if os.path.lexists(folder / name) and not is_ours(folder / name)]
    if os.path.lexists(folder / LINK) and not link_target(folder).startswith(f"{BUILDS}/{_PREFIX}"):
        foreign.append(LINK)
    if foreign:
        raise ColWordNetError(
            f"{folder / foreign[0]} was not written by ColWordNet, so it is left alone. Move it or choose another folder."
        )


def _remove_unused_builds(folder: Path) -> None:
    for build in (folder / BUILDS).glob(f"{_PREFIX}*"):
        if build != folder / link_target(folder):
            with suppress(BlockingIOError), FolderLock(build, wait=False):
                shutil.rmtree(build)
