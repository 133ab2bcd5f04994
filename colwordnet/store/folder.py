"""The layout of a graph folder, and how a reader opens its store.

`store` is a link to one folder under `.builds`. A build fills a new folder and then moves the link. A reader
holds a shared lock on the folder that it opened, and a build removes only folders that it can lock alone.
"""

import json
import os
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock

LINK = "store"
BUILDS = ".builds"
MANIFEST = "colwordnet.json"
# Stores of other Oxigraph versions may not open. Raise our own number when the mapping changes.
STORE_FORMAT = f"1, Oxigraph {ox.__version__.rpartition('.')[0]}"


class OpenStore:
    """One build's store, read-only, kept from removal for as long as this object lives."""

    def __init__(self, folder: Path) -> None:
        while True:
            self.target = link_target(folder)
            path = folder / self.target
            try:
                self._lock = FolderLock(path, shared=True)
                self.manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
                break
            except (FileNotFoundError, NotADirectoryError) as error:
                if link_target(folder) == self.target:  # otherwise a build has just replaced it
                    raise ColWordNetError(f"{folder} holds no graph. Run: colwordnet build --out {folder}") from error
            except ValueError as error:
                raise unusable(folder, "is damaged") from error
        if not isinstance(self.manifest, dict) or self.manifest.get("format") != STORE_FORMAT:
            raise unusable(folder, "was built by another version")
        if table_sizes(path) != self.manifest["files"]:
            raise unusable(folder, "is truncated or damaged")
        try:
            self.store = ox.Store.read_only(str(path))
        except (OSError, RuntimeError) as error:
            raise unusable(folder, f"does not open ({error})") from error


def read_manifest(folder: Path) -> dict[str, Any]:
    """What the folder's last build noted, if anything."""
    try:
        return dict(json.loads((folder / LINK / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def link_target(folder: Path) -> str:
    try:
        return os.readlink(f"{folder}/{LINK}")  # noqa: PTH115 (on every query's path, and pathlib is slow)
    except OSError:
        return LINK  # a copy of the folder may have turned the link into a folder


def table_sizes(store: Path) -> dict[str, int]:
    """A store that lacks its files would open as empty, so the manifest lists them."""
    files = (path for path in sorted(store.iterdir()) if path.suffix == ".sst" or path.name.startswith("MANIFEST"))
    return {path.name: path.stat().st_size for path in files}


def unusable(folder: Path, why: str) -> ColWordNetError:
    return ColWordNetError(f"The store in {folder} {why}. Rebuild it: colwordnet build --out {folder}")
