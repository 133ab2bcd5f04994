"""Dictionaries that are indexed into the user's cache, the release's among them."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.index import Index, make_index, read_index, write_index
from colwordnet.files import PACKAGE, FolderLock, cache_folder, release_file, stamp, uncollected
from colwordnet.languages import language_codes
from colwordnet.lexicon.file import read_stored
from colwordnet.lexicon.records import Lexicon
from colwordnet.rdf.iris import BASE_IRI


class Derived:
    """A folder of the cache for what is derived from some input. It is kept for as long as this object lives.

    `owner` says whose it is, and `state` changes when the input does. An owner's earlier folders are removed, and
    each install has its own, so that two never undo each other's work.
    """

    def __init__(self, owner: object, state: object) -> None:
        home = cache_folder() / "graphs" / _digest((PACKAGE, owner))
        home.mkdir(parents=True, exist_ok=True)
        self.folder = home / _digest(state)
        with FolderLock(home):
            self.folder.mkdir(exist_ok=True)
            self._lock = FolderLock(self.folder, shared=True)
            for other in set(home.iterdir()) - {self.folder}:
                with suppress(BlockingIOError), FolderLock(other, wait=False):
                    shutil.rmtree(other)

    def dictionary(self, language: str, make: Callable[[], Index]) -> Dictionary:
        path = self.folder / f"{language}.index"
        if (index := read_index(path)) is None:
            with uncollected():
                index = make()
            with suppress(OSError):  # a full disk only makes the next start slower
                write_index(index, path)
        return Dictionary(index)


def release_languages() -> list[str]:
    return [language for language in language_codes() if release_file(language).exists()]


def release_state() -> list[tuple[int, ...]]:
    return [stamp(release_file(language)) for language in language_codes()]


@cache
def release_dictionary(language: str) -> Dictionary:
    """The shipped lexicon, with no corrections. It is empty for a language that has none yet."""
    if language not in release_languages():
        return Dictionary.of(Lexicon(language))
    derived = Derived("release", release_state())
    return derived.dictionary(language, lambda: make_index(read_stored(release_file(language)), BASE_IRI))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
