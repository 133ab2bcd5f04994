"""The layout of a graph folder, and how a new build takes the place of the old one.

`store` is a link to one folder under `builds`, which has the Oxigraph store, the recipe, its inputs and the
dictionaries. A build fills a new folder and then moves the link. A reader holds a shared lock on the folder that it
opened, and a build removes only folders that it can lock alone.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, sync
from colwordnet.outputs import check_replaceable

LINK = "store"
BUILDS = "builds"
DUMPS = "dumps"  # inside a build, until it is switched in
EXTRAS = "extras.json.gz"
RECIPE = "recipe.json"
_PREFIX = "colwordnet-build-"
_BUILDS_OF_FORMAT_ONE = ".builds"


def link_target(folder: Path) -> str:
    try:
        return os.readlink(f"{folder}/{LINK}")  # noqa: PTH115 (on every lookup's path, and pathlib is slow)
    except OSError:
        return LINK  # a copy of the folder may have turned the link into a folder


def current_build(folder: Path) -> Path | None:
    """The build that the link names or, where a copy has lost the link, the newest whole one."""
    if (folder / link_target(folder) / RECIPE).is_file():
        return folder / link_target(folder)
    whole = [path for path in (folder / BUILDS).glob(f"{_PREFIX}*/{RECIPE}") if not (path.parent / DUMPS).exists()]
    return max(whole, key=lambda path: path.stat().st_mtime).parent if whole else None


@contextmanager
def new_build(folder: Path, dump_names: list[str]) -> Iterator[Path]:
    """Yield a folder to fill, with its dumps under `DUMPS`. The caller holds the graph folder's lock.

    `dump_names` are all that a build of ours may have. Those that this one lacks are removed.
    """
    _refuse_foreign_files(folder, dump_names)
    _remove_unused_builds(folder)
    build = folder / BUILDS / f"{_PREFIX}{os.urandom(6).hex()}"
    try:
        (build / DUMPS).mkdir(parents=True)
        _share_like(folder, [folder / BUILDS, build])
        yield build
        published = sorted((build / DUMPS).iterdir())
        for path in published:
            sync(path)
        (build / DUMPS / LINK).symlink_to(build.relative_to(folder))
        if _is_copied_store(folder):
            (folder / LINK).rename(f"{build}-replaced")
        for path in (*published, build / DUMPS / LINK):
            path.replace(folder / path.name)
        (build / DUMPS).rmdir()
        for name in set(dump_names) - {path.name for path in published}:
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise ColWordNetError(f"The graph could not be written in {folder}: {error.strerror or error}") from error
    finally:
        _remove_unused_builds(folder)


def _share_like(folder: Path, inner: list[Path]) -> None:
    """Whoever may write the graph folder may also replace its builds."""
    status = folder.stat()
    for path in inner:
        with suppress(PermissionError):
            os.chown(path, -1, status.st_gid)
        with suppress(PermissionError):
            path.chmod(status.st_mode & 0o2777)


def _refuse_foreign_files(folder: Path, dump_names: list[str]) -> None:
    from colwordnet.rdf.dumps import is_ours

    for name in dump_names:
        check_replaceable(folder / name, is_ours=is_ours)
    if not (Path(link_target(folder)).name.startswith(_PREFIX) or _is_copied_store(folder)):
        check_replaceable(folder / LINK)


def _is_copied_store(folder: Path) -> bool:
    """Whether a copy of the graph folder has turned the link into a real folder."""
    from colwordnet.store.loading import read_manifest

    return not (folder / LINK).is_symlink() and "files" in read_manifest(folder / LINK)


def _remove_unused_builds(folder: Path) -> None:
    kept = {current_build(folder), folder / link_target(folder)}
    for build in (path for name in (BUILDS, _BUILDS_OF_FORMAT_ONE) for path in (folder / name).glob(f"{_PREFIX}*")):
        if build not in kept:
            with suppress(BlockingIOError, PermissionError), FolderLock(build, wait=False):
                shutil.rmtree(build)
    with suppress(OSError):
        (folder / _BUILDS_OF_FORMAT_ONE).rmdir()
