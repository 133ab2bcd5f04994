import hashlib
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from colwordnet import ColWordNetError
from colwordnet.sources.download import fetch, nltk_resource

pytestmark = pytest.mark.models


@pytest.fixture
def site(tmp_path):
    (folder := tmp_path / "site").mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield folder, f"http://127.0.0.1:{server.server_port}", server
    server.shutdown()
    server.server_close()


def test_a_truncated_download_is_refused_and_leaves_nothing(site, tmp_path):
    folder, url, _ = site
    digest = hashlib.sha256(b"whole file").hexdigest()
    (folder / "data").write_bytes(b"whole")
    with pytest.raises(ColWordNetError, match="checksum"):
        fetch(f"{url}/data", digest, tmp_path / "cache")
    assert not list((tmp_path / "cache").iterdir())
    (folder / "data").write_bytes(b"whole file")
    assert fetch(f"{url}/data", digest, tmp_path / "cache").read_bytes() == b"whole file"


def test_no_network_is_a_clear_error(site, tmp_path):
    _, url, server = site
    server.shutdown()
    server.server_close()
    with pytest.raises(ColWordNetError, match="Check the network"):
        fetch(f"{url}/data", "0" * 64, tmp_path)


def test_an_archive_from_nltks_downloader_fills_the_cache(tmp_path, monkeypatch):
    """NLTK refuses to fetch from loopback, so the transfer itself is a stand-in."""

    def download(_, name, folder, quiet):
        Path(folder, "corpora").mkdir()
        with zipfile.ZipFile(Path(folder, "corpora", f"{name}.zip"), "w") as archive:
            archive.writestr(f"{name}/ca01", "The/at jury/nn")
        return True

    monkeypatch.setattr("nltk.downloader.Downloader.download", download)
    monkeypatch.setenv("COLWORDNET_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COLWORDNET_NLTK_INDEX", raising=False)
    monkeypatch.setattr("nltk.data.path", [])
    monkeypatch.setattr("colwordnet.sources.download._unpack", lambda *_: pytest.fail("fell back to conda-forge"))
    assert (nltk_resource("corpora/brown") / "ca01").read_text() == "The/at jury/nn"


@pytest.mark.parametrize("renumbered", ["index.sense", "data.adj"])
def test_a_wordnet_with_other_offsets_is_refused(tmp_path, renumbered):
    from colwordnet.sources.wordnet_files import read_wordnet

    folder = shutil.copytree(nltk_resource("corpora/wordnet"), tmp_path / "wordnet")
    (folder / renumbered).write_text((folder / renumbered).read_text().replace("01726235", "01726253"))
    with pytest.raises(ColWordNetError, match=r"Princeton's 3\.0 offsets"):
        read_wordnet(folder, nltk_resource("corpora/wordnet31"))


def test_identifiers_agree_with_the_published_maps(shared):
    from colwordnet.sources.wordnet import load_wordnet

    old, new = (
        dict(map(str.split, (shared / f"standards/ili-map-pwn{v}.tab").read_text().splitlines())) for v in (30, 31)
    )
    concepts = load_wordnet().synsets.values()
    assert {f"i{concept.ili}": concept.id for concept in concepts} == old
    assert sum(new.get(f"i{concept.ili}") == concept.wn31 for concept in concepts) > 0.997 * len(old)
