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


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ColWordNetError(
            f"This needs the '{extra}' extra ({error.name} is missing). "
            f'In a ColWordNet checkout, run: pip install ".[{extra}]"'
        ) from error
