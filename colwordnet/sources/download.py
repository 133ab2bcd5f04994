"""Checked downloads into the user's cache. A folder appears there whole, or not at all."""

import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, cache_folder
from colwordnet.progress import log


class CondaPackage(NamedTuple):
    file: str  # below the conda-forge channel
    sha256: str
    licence: str


SPACY_MODELS = {
    "en_core_web_sm": CondaPackage(
        "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
        "MIT",
    ),
    "en_core_web_lg": CondaPackage(
        "noarch/spacy-model-en_core_web_lg-3.8.0-pyhd8ed1ab_0.conda",
        "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
        "MIT",
    ),
    "es_core_news_md": CondaPackage(
        "noarch/spacy-model-es_core_news_md-3.8.0-pyhd8ed1ab_0.conda",
        "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
        "GPL-3.0",
    ),
}
NLTK_DATA = CondaPackage(
    "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2",
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    "various",
)
NLTK_RESOURCES = (
    *(f"corpora/{name}" for name in ("wordnet", "wordnet31", "semcor", "brown", "reuters")),
    "models/word2vec_sample",
)


def spacy_model(name: str) -> Path:
    """The folder to hand to `spacy.load`."""
    with _fetching() as (cache, draft):
        if not (cache / name).exists():
            prefix = f"site-packages/{name}/{name}-3.8.0/"
            _unpack(SPACY_MODELS[name], draft, lambda member: member.partition(prefix)[2])
            draft.rename(cache / name)
        return cache / name


def nltk_resource(resource: str) -> Path:
    """The folder of one of `NLTK_RESOURCES`: from NLTK's data path, NLTK's downloader, or conda-forge."""
    if (cached := cache_folder() / "sources" / resource).exists():
        return cached
    import nltk

    for root in map(Path, nltk.data.path):
        if (root / resource).is_dir():
            return root / resource
    with _fetching() as (cache, draft):
        if not cached.exists():
            archives = [path for root in nltk.data.path if (path := Path(root, resource + ".zip")).exists()]
            if archive := next(iter(archives), None) or _from_nltk(resource, draft / "download"):
                try:
                    shutil.unpack_archive(archive, (draft / resource).parent)
                except (shutil.ReadError, zipfile.BadZipFile) as error:
                    raise ColWordNetError(f"{archive} is truncated or damaged. Delete it and try again.") from error
            else:  # the archive is large and slow to read, so one pass takes all that we may need
                _unpack(NLTK_DATA, draft, _wanted_nltk_member)
            for name in NLTK_RESOURCES:
                if (draft / name).exists() and not (cache / name).exists():
                    (cache / name).parent.mkdir(exist_ok=True)
                    (draft / name).rename(cache / name)
    return cached


def fetch(url: str, sha256: str, folder: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    name = url.rpartition("/")[2]
    log.info("Downloading %s", name)
    try:
        return Path(pooch.retrieve(url, sha256, name, folder, progressbar=sys.stderr.isatty()))
    except ValueError as error:
        raise ColWordNetError(f"The download of {name} does not match its checksum. Try again.") from error
    except OSError as error:
        raise ColWordNetError(f"Cannot download {name}. Check the network and the free disk space: {error}") from error


@contextmanager
def _fetching() -> Iterator[tuple[Path, Path]]:
    cache = cache_folder() / "sources"
    cache.mkdir(exist_ok=True)
    with FolderLock(cache):
        draft = cache / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            yield cache, draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _from_nltk(resource: str, folder: Path) -> Path | None:
    from nltk.downloader import Downloader

    index = os.environ.get("COLWORDNET_NLTK_INDEX", Downloader.DEFAULT_URL)
    if not index:
        return None
    log.info("Asking NLTK's downloader for %s", resource)
    folder.mkdir(parents=True)
    done = Downloader(index).download(resource.partition("/")[2], str(folder), quiet=True)
    return folder / f"{resource}.zip" if done else None


def _wanted_nltk_member(member: str) -> str:
    path = member.removeprefix("lib/nltk_data/")
    return path if "/".join(path.split("/")[:2]) in NLTK_RESOURCES else ""


def _unpack(package: CondaPackage, folder: Path, destination: Callable[[str], str]) -> None:
    """Write each file of the package that `destination` gives a path for."""
    from conda_package_streaming.package_streaming import stream_conda_component
    from rattler import Channel

    archive = fetch(Channel("conda-forge").base_url.rstrip("/") + "/" + package.file, package.sha256, folder)
    log.info("Unpacking %s", archive.name)
    for tar, member in stream_conda_component(archive):
        if member.isfile() and (path := destination(member.name)) and (stream := tar.extractfile(member)):
            (folder / path).parent.mkdir(0o755, parents=True, exist_ok=True)
            (folder / path).write_bytes(stream.read())
            (folder / path).chmod(0o644)  # NLTK refuses group-writable data
    archive.unlink()
