"""The manual's examples run, and its links and its lists of commands and functions are current."""

import re
import shlex
from pathlib import Path

import pytest

import colwordnet
from colwordnet.cli import COMMANDS, main

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("evaluation/*.md")]
NEED_MODELS = {"checking.md", "classifier.md", "text.md", "vectors.md"}
BLOCK = re.compile(r"(?<!<!-- not run -->\n)^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(language):
    for page in PAGES:
        marks = [pytest.mark.models] if page.name in NEED_MODELS else []
        texts = [text for kind, text in BLOCK.findall(page.read_text("utf-8")) if kind == language]
        yield from (pytest.param(text, id=f"{page.stem}-{n}", marks=marks) for n, text in enumerate(texts, 1))


@pytest.mark.parametrize("code", list(blocks("python")))
def test_a_python_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("transcript", list(blocks("console")))
def test_a_transcript_shows_what_the_command_prints(transcript, run, monkeypatch):
    """A line of three dots stands for lines that are left out."""
    monkeypatch.setenv("COLUMNS", "100")
    for example in transcript.split("$ ")[1:]:
        line, *shown = example.splitlines()
        words = shlex.split(line)
        piped = words[1] if words[0] == "echo" else None
        printed = run(*words[words.index("colwordnet") + 1 :], input=piped).stdout
        pattern = "".join("(.*\n)*?" if each.strip() == "..." else re.escape(each) + "\n" for each in shown)
        assert re.fullmatch(pattern, printed), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_option_in_an_example_exists(page):
    for name, rest in re.findall(r"^(?:\$ )?colwordnet (\w+)([^#|\n]*)", page.read_text("utf-8"), re.MULTILINE):
        command = main.get_command(None, name)
        if name == "evaluate":
            command = command.get_command(None, rest.split()[0])
        assert set(re.findall(r"--[\w-]+", rest)) <= {option for each in command.params for option in each.opts}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_command_and_public_name_is_in_the_manual():
    commands = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`{name}`" not in commands] == []
    api = (ROOT / "docs/python-api.md").read_text("utf-8")
    assert [name for name in colwordnet.__all__ if not re.search(rf"\b{name}\b", api)] == []
