"""One state of a graph: its dictionaries and its store, each made when it is first needed."""

import shutil
import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from colwordnet.dictionary.cache import Derived, release_dictionary
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.index import Index, make_index, read_index
from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, sha256_of
from colwordnet.graph.origins import Origin, Release
from colwordnet.languages import load_language
from colwordnet.lexicon.file import stored
from colwordnet.progress import announce, log

if TYPE_CHECKING:
    import pyoxigraph as ox


class Snapshot:
    """A build's own files serve where they can. All else is derived into the cache."""

    def __init__(self, origin: Origin, folder: Path | None, standing: Sequence[Path]) -> None:
        self.origin, self.recipe, self._folder = origin, origin.recipe, folder
        self.base_iri, self.languages = origin.recipe.base_iri, origin.recipe.languages
        applied = {sha256_of(origin.build / each.copy) for each in self.recipe.corrections if origin.build and standing}
        self._corrections = {path: digest for path in standing if (digest := sha256_of(path)) not in applied}
        self._dictionaries: dict[str, Dictionary] = {}
        self._store: ox.Store | None = None
        self._word_lock, self._store_lock = threading.RLock(), threading.Lock()

    def dictionary(self, language: str = "en") -> Dictionary:
        if language not in self._dictionaries:
            code = load_language(language).code
            if code not in self.languages:
                raise ColWordNetError(
                    f"This graph has no {load_language(code).name}, only {', '.join(self.languages)}."
                )
            with self._word_lock:
                if code not in self._dictionaries:
                    self._dictionaries[code] = self._open_dictionary(code)
            language = code
        return self._dictionaries[language]

    @property
    def store(self) -> "ox.Store":
        """Read-only. Its results must be read in the thread that asked for them."""
        if self._store is None:
            with self._store_lock:
                self._store = self._store if self._store is not None else self._open_store()
        return self._store

    @property
    def has_store(self) -> bool:
        """Whether `store` opens at once. Otherwise it has to be loaded first."""
        from colwordnet.store.loading import is_current

        if self._store is not None or (self.origin.build and not self._corrections and is_current(self.origin.build)):
            return True
        return is_current(self._derived.folder / "sparql" / "store")

    @cached_property
    def _derived(self) -> Derived:
        return Derived(self._folder or "corrected", (self.origin.state, list(self._corrections.values())))

    def _open_dictionary(self, language: str) -> Dictionary:
        if not self._corrections:
            if isinstance(self.origin, Release):
                return release_dictionary(language)
            if self.origin.build and (index := read_index(self.origin.build / f"{language}.index")):
                return Dictionary(index)
        return self._derived.dictionary(language, lambda: self._index(language))

    def _index(self, language: str) -> Index:
        """With the standing corrections applied."""
        lexicon = self.origin.lexicon(language)
        if self._corrections:
            from colwordnet.model.corrections import correct_and_report, read_corrections

            lexicon = correct_and_report(lexicon, [read_corrections(path) for path in self._corrections])[0]
        return make_index(stored(lexicon), self.base_iri, self.origin.extras())

    def _open_store(self) -> "ox.Store":
        from colwordnet.store.loading import DamagedStoreError, is_current, open_store

        if self.origin.build and not self._corrections and is_current(self.origin.build):
            try:
                return open_store(self.origin.build)
            except DamagedStoreError as error:
                remedy = f"Rebuild it: colwordnet build --out {self._folder}"
                raise ColWordNetError(f"The store in {self._folder} {error}. {remedy}") from error
        home = self._derived.folder / "sparql"
        home.mkdir(exist_ok=True)
        with FolderLock(home):  # of several first users, one builds
            try:
                if is_current(home / "store"):
                    return open_store(home / "store")
            except DamagedStoreError:
                log.info("The cached store is damaged")
            shutil.rmtree(home / "store", ignore_errors=True)
            self._fill_store(home / "store")
            return open_store(home / "store")

    def _fill_store(self, folder: Path) -> None:
        from colwordnet.graph.publishing import load_store

        announce("The first SPARQL query has to load the store.")
        load_store([self.dictionary(code) for code in self.languages], self.recipe, folder)
