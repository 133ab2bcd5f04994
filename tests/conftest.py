import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from graphs import FOREIGN, foreign
from hypothesis import settings

import colwordnet
from colwordnet.cli import main
from colwordnet.lexicon.file import read_lexicon, write_lexicon

ROOT = Path(__file__).parent.parent
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_standing_corrections(tmp_path_factory):
    os.environ.pop("COLWORDNET_CORRECTIONS", None)
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("config"))


@pytest.fixture(scope="session")
def lexicon_path():
    """A few everyday nouns in lexicon format 1, with made-up confidences. Never regenerate it."""
    return ROOT / "tests/fixtures/format-1.cwn"


@pytest.fixture(scope="session")
def graph_folder(lexicon_path, tmp_path_factory):
    return colwordnet.build(lexicon_path, tmp_path_factory.mktemp("graph")).folder


@pytest.fixture(scope="session")
def graph(graph_folder):
    return colwordnet.open(graph_folder)


@pytest.fixture(scope="session")
def three_languages(lexicon_path, tmp_path_factory):
    """A graph folder with the fixture, and a few edges in Spanish and in French."""
    folder, english = tmp_path_factory.mktemp("three"), read_lexicon(lexicon_path)
    others = [write_lexicon(foreign(english, code), folder / f"{code}.cwn").path for code in FOREIGN]
    return colwordnet.build([lexicon_path, *others], folder / "graph").folder


@pytest.fixture(scope="session")
def site_folder(lexicon_path, tmp_path_factory):
    """`three_languages` with corpus evidence, known mistakes, and markup where a page might run it."""
    from serving import site_lexicon

    folder, english = tmp_path_factory.mktemp("site"), read_lexicon(lexicon_path)
    others = [write_lexicon(foreign(english, code), folder / f"{code}.cwn").path for code in FOREIGN]
    return colwordnet.build([site_lexicon(lexicon_path, folder / "en.cwn"), *others], folder / "graph").folder


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    if not (folder := ROOT.parent / "shared").is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return folder


@pytest.fixture
def run():
    """Call the command line in this process, and check its exit status. A traceback fails the test."""

    def call(*arguments, status=0, input=None):
        result = CliRunner().invoke(main, [str(each) for each in arguments], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return call


@pytest.fixture(scope="module")
def browser():
    from browsing import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, url):
    """On the server that the test's module starts as `url`."""
    from browsing import visiting

    with visiting(browser, url) as page:
        yield page
