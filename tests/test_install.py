"""The base install, from a wheel and from a git URL, works outside the checkout."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from colwordnet.store.templates import template_names

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.slow


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds_and_answers(source, lexicon_path, tmp_path):
    def call(*arguments):
        plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        cache = {"COLWORDNET_CACHE": str(tmp_path / "cache")}
        return subprocess.check_output(arguments, cwd=tmp_path, env=plain | cache, text=True)

    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    call(sys.executable, "-m", "venv", "--without-pip", "venv")
    call(sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-compile", package)
    command = tmp_path / "venv/bin/colwordnet"
    assert all(name in call(command, "--help") for name in ("lookup", "serve", "learn"))
    call(command, "build", lexicon_path, "--out", "graph")
    assert "heavy rain" in call(command, "lookup", "rain", "--graph", "graph")
    for name in template_names():
        assert json.loads(call(command, "query", name, "--graph", "graph", "--format", "json"))
    refusal = subprocess.run([command, "annotate"], input="", capture_output=True, text=True, cwd=tmp_path).stderr
    advice = shlex.split(refusal.partition("Run: pip ")[2])
    assert "colwordnet" in call(sys.executable, "-m", "pip", "--python", "venv/bin/python", *advice, "--no-deps")
    if source == "wheel":  # the release, which the first lookup builds into the cache
        assert "heavy rain" in call(command, "lookup", "rain")
