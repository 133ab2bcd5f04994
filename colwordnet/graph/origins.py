"""Where a graph's lexicons come from: the release, a build in a graph folder, or a folder of format 1."""

import gzip
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from colwordnet.dictionary.cache import release_languages, release_state
from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, release_file, stamp
from colwordnet.graph.folder import EXTRAS, RECIPE, current_build, link_target
from colwordnet.graph.recipe import Recipe, read_recipe
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import Extras, Lexicon
from colwordnet.progress import log

if TYPE_CHECKING:
    from colwordnet.rdf.recovery import Recovered


class Origin(ABC):
    recipe: Recipe
    state: object  # changes when the lexicons do
    build: Path | None = None  # where its own dictionaries and store are, if it has them

    @abstractmethod
    def lexicon(self, language: str) -> Lexicon: ...

    def extras(self) -> Extras:
        return Extras()


class Release(Origin):
    def __init__(self) -> None:
        self.recipe, self.state = Recipe(languages=release_languages(), lexicons=[None]), release_state()

    def lexicon(self, language: str) -> Lexicon:
        return read_lexicon(release_file(language))


class Build(Origin):
    """It is kept from removal for as long as this object lives."""

    build: Path

    def __init__(self, build: Path) -> None:
        self._lock = FolderLock(build, shared=True)
        self.build, self.recipe, self.state = build, read_recipe(build / RECIPE), (build.name, stamp(build / RECIPE))

    def lexicon(self, language: str) -> Lexicon:
        return read_lexicon(self.build / f"{language}.cwn")

    def extras(self) -> Extras:
        try:
            return msgspec.json.decode(gzip.decompress((self.build / EXTRAS).read_bytes()), type=Extras)
        except (EOFError, gzip.BadGzipFile, msgspec.DecodeError) as error:
            raise ColWordNetError(f"{self.build / EXTRAS} is truncated or damaged: {error}") from error


class FormatOne(Origin):
    """A folder of release 0.1.0. It is read from its dump, and left as it is."""

    def __init__(self, folder: Path) -> None:
        from colwordnet.rdf.recovery import stated_terms

        base_iri, licence = stated_terms(folder)
        self._folder, self.state = folder, stamp(folder / "void.ttl")
        self.recipe = Recipe(1, languages=["en"], base_iri=base_iri, licence=licence)

    def lexicon(self, language: str) -> Lexicon:
        return self._recovered.lexicon

    def extras(self) -> Extras:
        return self._recovered.extras

    @cached_property
    def _recovered(self) -> "Recovered":
        from colwordnet.rdf.recovery import recover

        log.info("Reading %s, which release 0.1.0 built", self._folder)
        return recover(self._folder)


def find_origin(folder: Path) -> Origin | None:
    """None if the folder holds no graph."""
    while True:
        target = link_target(folder)
        try:
            if build := current_build(folder):
                return Build(build)
            break
        except (FileNotFoundError, NotADirectoryError):
            if link_target(folder) == target:  # otherwise a build has just replaced it
                break
    from colwordnet.rdf.recovery import is_format_one

    return FormatOne(folder) if is_format_one(folder) else None


def origin_of(folder: Path) -> Origin:
    if origin := find_origin(folder):
        return origin
    if (folder / "void.ttl").exists():
        raise incomplete(folder)
    raise ColWordNetError(f"{folder} holds no graph. Run: colwordnet build --out {folder}")


def incomplete(folder: Path) -> ColWordNetError:
    return ColWordNetError(
        f"{folder} has a graph's dumps but not its `builds` folder. Copy that, or build anew by naming the lexicons."
    )
