"""The errors that users see. Each message names the cause and, where there is one, the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class ColWordNetError(Exception):
    """Base of every error that the product raises on purpose."""


class UnknownWordError(ColWordNetError):
    """The graph does not hold the word; `suggestions` has near spellings that it does hold."""

    def __init__(self, word: str, suggestions: list[str], hint: str = "") -> None:
        hint += f" Did you mean {', '.join(suggestions)}?" if suggestions else ""
        super().__init__(f"No collocations are known for {word!r}.{hint}")
        self.word = word
        self.suggestions = suggestions


class OtherRoleError(UnknownWordError):
    """The graph knows the word, but only at the other end of its edges."""

    def __init__(self, word: str, reverse: bool) -> None:
        super().__init__(word, [])
        role, remedy = ("base", "without") if reverse else ("collocate", "with")
        self.args = (f"{word!r} is known only as a {role}. Look it up {remedy} the reverse option.",)


def _install_command(extra: str) -> str:
    """From the place that this copy was installed from (PEP 610), since ColWordNet is in no package index."""
    import json
    from importlib import metadata
    from urllib.parse import unquote, urlsplit

    try:
        origin = json.loads(metadata.distribution("colwordnet").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return f'pip install ".[{extra}]" in a checkout of ColWordNet, or pip install "WHEEL[{extra}]" with its wheel'
    if version_control := origin.get("vcs_info"):
        url = origin["url"].replace("file:///", "file://localhost/")  # older pips want a host after "name @"
        origin["url"] = f"{version_control['vcs']}+{url}@{version_control['commit_id']}"
    if origin.get("dir_info", {}).get("editable"):
        return f'pip install --editable "{unquote(urlsplit(origin["url"]).path)}[{extra}]"'
    return f'pip install "colwordnet[{extra}] @ {origin["url"]}"'


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ColWordNetError(
            f"This needs the '{extra}' extra ({error.name} is missing). Run: {_install_command(extra)}"
        ) from error
