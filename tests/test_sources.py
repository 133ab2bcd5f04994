import hashlib
import logging
import math
import os
import shutil
import socket
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from colwordnet import ColWordNetError
from colwordnet.sources.download import fetch, nltk_resource, spacy_model

pytestmark = pytest.mark.models


@pytest.fixture
def site(tmp_path):
    (folder := tmp_path / "site").mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield folder, f"http://127.0.0.1:{server.server_port}", server
    server.shutdown()
    server.server_close()


@pytest.fixture
def index(site, tmp_path, monkeypatch):
    """A mirror of NLTK's index with one small corpus, and an empty cache in a folder that the group may write."""
    folder, url, _ = site
    with zipfile.ZipFile(folder / "brown.zip", "w") as archive:
        archive.writestr("brown/ca01", "The/at jury/nn")
    digest = hashlib.sha256((folder / "brown.zip").read_bytes()).hexdigest()
    package = f'<package id="brown" url="{url}/brown.zip" size="9" sha256_checksum="{digest}"/>'
    (folder / "index.xml").write_text(f"<nltk_data><packages>{package}</packages></nltk_data>")
    monkeypatch.setenv("COLWORDNET_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COLWORDNET_NLTK_INDEX", f"{url}/index.xml")
    monkeypatch.setenv("COLWORDNET_CONDA_FORGE", f"{url}/channel")
    monkeypatch.setattr("nltk.data.path", [])
    monkeypatch.setattr(logging.getLogger("colwordnet"), "hasHandlers", lambda: False)
    previous = os.umask(0o002)
    yield folder
    os.umask(previous)


def test_a_resource_comes_alone_from_nltks_index(index):
    assert (nltk_resource("corpora/brown") / "ca01").read_text() == "The/at jury/nn"


def test_a_damaged_download_is_refused_and_leaves_nothing(index, tmp_path):
    whole = (index / "brown.zip").read_bytes()
    (index / "brown.zip").write_bytes(whole[:-9] + bytes(9))
    with pytest.raises(ColWordNetError, match="checksum"):
        nltk_resource("corpora/brown")
    assert not list((tmp_path / "cache/sources").iterdir())
    (index / "brown.zip").write_bytes(whole)
    assert nltk_resource("corpora/brown").is_dir()


def test_the_large_archive_is_announced_and_asked_of_the_mirror(index, capsys):
    with pytest.raises(ColWordNetError, match="/channel/linux-64/nltk_data"):
        nltk_resource("corpora/reuters")
    assert "from conda-forge (496 MB)" in capsys.readouterr().err


@pytest.mark.parametrize("fault", ["refused", "cut off", "hanging"])
def test_a_failing_server_is_a_clear_error(tmp_path, monkeypatch, fault):
    monkeypatch.setattr("colwordnet.sources.download.TIMEOUT", 0.5)
    listener, done = socket.create_server(("127.0.0.1", 0)), threading.Event()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/data"

    def answer():
        with listener, listener.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nhalf")
            done.wait(5 if fault == "hanging" else 0)

    listener.close() if fault == "refused" else threading.Thread(target=answer).start()
    with pytest.raises(ColWordNetError, match="Check the network"):
        fetch(url, "0" * 64, tmp_path)
    done.set()
    assert not list(tmp_path.iterdir())


def test_an_installed_spacy_model_is_used(tmp_path, monkeypatch):
    (model := tmp_path / "fr_core_news_md/fr_core_news_md-3.8.0").mkdir(parents=True)
    (model.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert spacy_model("fr_core_news_md") == model


def test_the_ngrams_agree_with_their_own_reader():
    from pocketsphinx import NGramModel

    from colwordnet.sources.ngrams import MODEL_FILE, read_ngrams

    ngrams, model = read_ngrams(), NGramModel.readfile(str(MODEL_FILE))
    for words, joint in [*list(ngrams.bigrams.items())[::99_991], *list(ngrams.trigrams.items())[::99_991]]:
        chain = sum(model.prob(list(words[:end])[::-1]) for end in range(1, len(words) + 1))
        assert joint == pytest.approx(chain * math.log10(1.0001), abs=0.001)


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
