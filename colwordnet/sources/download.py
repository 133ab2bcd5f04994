"""Checked downloads into the user's cache. A folder appears there whole, or not at all."""

import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, cache_folder
from colwordnet.progress import announce

TIMEOUT = 60  # seconds of silence from a server


class CondaPackage(NamedTuple):
    purl: str  # its package URL, after pkg:conda/
    sha256: str
    licence: str
    megabytes: int


SPACY_MODELS = {
    "en_core_web_sm": CondaPackage(
        "spacy-model-en_core_web_sm@3.8.0?build=pyhd8ed1ab_0&subdir=noarch&type=conda",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
        "MIT",
        12,
    ),
    "en_core_web_lg": CondaPackage(
        "spacy-model-en_core_web_lg@3.8.0?build=pyhd8ed1ab_0&subdir=noarch&type=conda",
        "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
        "MIT",
        310,
    ),
    "es_core_news_md": CondaPackage(
        "spacy-model-es_core_news_md@3.8.0?build=pyhd8ed1ab_0&subdir=noarch&type=conda",
        "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
        "GPL-3.0",
        40,
    ),
    "fr_core_news_md": CondaPackage(
        "spacy-model-fr_core_news_md@3.8.0?build=pyhd8ed1ab_0&subdir=noarch&type=conda",
        "39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab",
        "LGPL-LR",
        40,
    ),
}
NLTK_DATA = CondaPackage(
    "nltk_data@2022.05.27?build=ha770c72_0&subdir=linux-64&type=tar.bz2",
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    "various",
    496,
)
# conda-forge's archive is slow to read, so one pass takes the first group, and the group of what was asked for.
NLTK_GROUPS = (
    (*(f"corpora/{name}" for name in ("wordnet", "wordnet31", "semcor", "brown", "reuters")), "models/word2vec_sample"),
    tuple(
        f"corpora/{name}"
        for name in ("framenet_v17", "state_union", "inaugural", "gutenberg", "masc_tagged", "movie_reviews")
    ),
)


def installed_spacy_model(name: str) -> Path | None:
    """The model's folder, if pip or conda has installed it or the cache has it."""
    package = find_spec(name)
    installed = sorted(Path(package.origin).parent.glob(f"{name}-3.8.*")) if package and package.origin else []
    return next((path for path in (*installed, cache_folder() / "sources" / name) if path.is_dir()), None)


def spacy_model(name: str) -> Path:
    """The folder to hand to `spacy.load`."""
    if found := installed_spacy_model(name):
        return found
    with _fetching() as (cache, draft):
        if not (cache / name).exists():
            prefix = f"site-packages/{name}/{name}-3.8.0/"
            _unpack(SPACY_MODELS[name], f"spaCy's {name}", draft, lambda member: member.partition(prefix)[2])
            draft.rename(cache / name)
        return cache / name


def nltk_resource(resource: str) -> Path:
    """The folder of one of NLTK's resources: from NLTK's data path, else its index, else conda-forge."""
    if (cached := cache_folder() / "sources" / resource).exists():
        return cached
    import nltk

    places = [Path(root, resource) for root in nltk.data.path]
    if unpacked := next(filter(Path.is_dir, places), None):
        return unpacked
    group = {name for names in NLTK_GROUPS if names is NLTK_GROUPS[0] or resource in names for name in names}
    with _fetching() as (cache, draft):
        if cached.exists():
            return cached
        archive = next(filter(Path.exists, (place.with_suffix(".zip") for place in places)), None)
        if archive := archive or _from_index(resource, draft):
            try:
                shutil.unpack_archive(archive, (draft / resource).parent)
            except (shutil.ReadError, zipfile.BadZipFile) as error:
                raise ColWordNetError(f"{archive} is truncated or damaged. Delete it and try again.") from error
        else:
            missing = {name for name in group if not (cache / name).exists()}
            _unpack(NLTK_DATA, f"all of NLTK's data, for {resource}", draft, lambda member: _within(missing, member))
        for name in (name for name in {resource, *group} if (draft / name).is_dir()):
            (cache / name).parent.mkdir(exist_ok=True)
            (draft / name).rename(cache / name)
    return cached


def fetch(url: str, checksum: str | None, folder: Path) -> Path:
    """`checksum` is SHA-256 unless it starts with another algorithm's name and a colon."""
    import pooch
    from requests import RequestException

    pooch.get_logger().setLevel("WARNING")
    name = url.rpartition("/")[2]
    download = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=TIMEOUT)
    try:
        return Path(pooch.retrieve(url, checksum, name, folder, downloader=download))
    except (OSError, RequestException) as error:
        raise ColWordNetError(f"Cannot download {name}. Check the network and the free disk space: {error}") from error
    except ValueError as error:
        raise ColWordNetError(f"The download of {name} does not match its checksum. Try again.") from error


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


def _from_index(resource: str, folder: Path) -> Path | None:
    """NLTK's own downloader refuses to work behind a proxy or in a group's folder, so only its index is used."""
    from nltk.downloader import Downloader

    if not (index := os.environ.get("COLWORDNET_NLTK_INDEX", Downloader.DEFAULT_URL)):
        return None
    try:
        packages = ElementTree.parse(fetch(index, None, folder)).iter("package")
        package = next(each.attrib for each in packages if each.get("id") == resource.partition("/")[2])
    except (ColWordNetError, ElementTree.ParseError, StopIteration) as error:
        announce(f"NLTK's index gave no {resource}. {error}")
        return None
    announce(f"Downloading {resource} from NLTK ({int(package.get('size', 0)) / 1e6:.0f} MB)")
    return fetch(package["url"], package.get("sha256_checksum") or f"md5:{package['checksum']}", folder)


def _within(resources: set[str], member: str) -> str:
    path = member.removeprefix("lib/nltk_data/")
    return path if "/".join(path.split("/")[:2]) in resources else ""


def _unpack(package: CondaPackage, what: str, folder: Path, destination: Callable[[str], str]) -> None:
    """Write each file of the package that `destination` gives a path for."""
    from conda_package_streaming.package_streaming import stream_conda_component

    announce(f"Downloading {what} from conda-forge ({package.megabytes} MB)")
    archive = fetch(_conda_url(package), package.sha256, folder)
    announce(f"Unpacking {archive.name}")
    for tar, member in stream_conda_component(archive):
        if member.isfile() and (path := destination(member.name)) and (stream := tar.extractfile(member)):
            (folder / path).parent.mkdir(0o755, parents=True, exist_ok=True)
            (folder / path).write_bytes(stream.read())
            (folder / path).chmod(0o644)  # NLTK refuses group-writable data
    archive.unlink()


def _conda_url(package: CondaPackage) -> str:
    from packageurl.contrib.purl2url import get_download_url

    url = get_download_url(f"pkg:conda/{package.purl}&channel=conda-forge")
    mirror = os.environ.get("COLWORDNET_CONDA_FORGE", "").rstrip("/")
    return "/".join([mirror, *url.split("/")[-2:]]) if mirror else url
