"""Read-only access to a graph: questions about words go to its dictionaries, and SPARQL to its store."""

import threading
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.entries import corpus_evidence, sense_entries, sense_info
from colwordnet.dictionary.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
from colwordnet.dictionary.search import concept_id, find_senses, has_role, headword, suggestions, unknown_word
from colwordnet.errors import ColWordNetError, OtherRoleError, UnknownWordError
from colwordnet.files import PathLike, stamp, standing_correction_places
from colwordnet.graph.folder import link_target
from colwordnet.graph.origins import Release, origin_of
from colwordnet.graph.snapshot import Snapshot
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import confidence_floor, find_category
from colwordnet.lexicon.records import Sense
from colwordnet.lexicon.spelling import checked_word
from colwordnet.rdf.iris import namespaces

if TYPE_CHECKING:
    import rdflib

    from colwordnet.store.results import Results
    from colwordnet.store.templates import Template

Level = str | float


class Graph:
    """A graph folder or, with none, the release. Any thread may use it, and it follows rebuilds and corrections."""

    def __init__(self, folder: PathLike | None = None) -> None:
        self.folder = None if folder is None else Path(folder).absolute()
        self._standing, self._thread = standing_correction_places(), threading.local()
        self._open = self._opened()

    def __reduce__(self) -> tuple[type["Graph"], tuple[Path | None]]:
        return Graph, (self.folder,)

    @property
    def current(self) -> Snapshot:
        if self._state() != self._open[0]:
            self._open = self._opened()
        return self._open[1]

    @property
    def languages(self) -> list[str]:
        return self.current.languages

    @property
    def namespaces(self) -> dict[str, str]:
        return namespaces(self.current.base_iri)

    def dictionary(self, language: str = "en") -> Dictionary:
        return self.current.dictionary(language)

    def lookup(
        self,
        word: str,
        *,
        category: str | None = None,
        reverse: bool = False,
        min_confidence: Level = "medium",
        language: str = "en",
    ) -> list[Collocation]:
        """The collocates of a word, the most salient first; with `reverse`, the bases that take a collocate.

        `word` may be inflected, or be a synset name, a sense key, a synset id, an ILI id or a BabelNet id.
        """
        return self._senses_and_edges(word, category, reverse, min_confidence, language)[1]

    def _senses_and_edges(
        self, word: str, category: str | None, reverse: bool, min_confidence: Level, language: str
    ) -> tuple[list[Sense], list[Collocation]]:
        floor, wanted = confidence_floor(min_confidence), category and find_category(category).name
        dictionary = self.dictionary(language)
        senses = _senses_in_role(dictionary, word, reverse)
        found = dictionary.collocations([sense.id for sense in senses], reverse=reverse, floor=floor)
        return senses, [edge for edge in found if edge.category == wanted] if wanted else found

    def entry(
        self,
        word: str,
        *,
        category: str | None = None,
        reverse: bool = False,
        min_confidence: Level = "medium",
        language: str = "en",
    ) -> list[SenseEntry]:
        """`lookup`, grouped as a dictionary would: by word, the commonest first, then by sense and by category."""
        senses, found = self._senses_and_edges(word, category, reverse, min_confidence, language)
        by_sense = defaultdict(list)
        for edge in found:
            by_sense[edge.collocate_sense if reverse else edge.base_sense].append(edge)
        shown = [
            sense for sense in senses if sense.id in by_sense or (sense.prepositions and not (reverse or category))
        ]
        if reverse:  # a collocate's senses come by their use, since WordNet's order says little about that
            shown.sort(key=lambda sense: -sum(edge.salience for edge in by_sense[sense.id]))
        return sense_entries(self.dictionary(language), shown, by_sense)

    def evidence(self, word: str, *, reverse: bool = False, language: str = "en") -> dict[str, list[CorpusEvidence]]:
        """What corpora say about the word's collocations, by `Collocation.edge`; the most frequent first."""
        dictionary = self.dictionary(language)
        if not dictionary.evidence:
            return {}
        edges = self.lookup(word, reverse=reverse, min_confidence="all", language=language)
        return {edge.edge: seen for edge in edges if (seen := corpus_evidence(dictionary, edge))}

    def knows(self, word: str, *, reverse: bool = False, language: str = "en") -> bool:
        """Whether the graph has the word as a base or, with `reverse`, as a collocate."""
        dictionary = self.dictionary(language)
        return any(has_role(dictionary, sense, reverse) for sense in find_senses(dictionary, word))

    def sense(self, key: str, *, language: str = "en") -> SenseInfo:
        """What the graph says of the sense with this WordNet key, or this id of an added sense."""
        dictionary = self.dictionary(language)
        if sense := dictionary.sense(checked_word(key)):
            return sense_info(dictionary, sense)
        raise UnknownWordError(key, [])

    def suggest(self, word: str, *, reverse: bool = False, language: str = "en") -> list[str]:
        """Up to five words of the graph that are spelled nearly like this one."""
        return suggestions(self.dictionary(language), word, reverse)

    def query(self, query: str, /, *, language: str = "en", **parameters: Level) -> "Results":
        """Run a template by name, or any SPARQL. Read the result in the thread that asked for it."""
        from colwordnet.store.limits import check_query
        from colwordnet.store.results import evaluating
        from colwordnet.store.templates import parse_template, template

        self._thread.snapshot = current = self.current  # the results are read later, perhaps after a rebuild
        asked = template(query) if query.replace("-", "").isidentifier() else parse_template("the query", query)
        text = self.bound(asked, parameters, language)
        check_query(text)
        store = current.store
        try:
            with evaluating():
                return store.query(text, base_iri=current.base_iri, prefixes=self.namespaces)
        except (SyntaxError, UnicodeError) as error:
            raise ColWordNetError(f"The query is not valid SPARQL: {error}") from error

    def bound(self, template: "Template", values: Mapping[str, Level], language: str = "en") -> str:
        """The template's SPARQL with these values. A shipped one takes words and synsets as `lookup` does."""
        from colwordnet.store.templates import template_names

        code, values = load_language(language).code, dict(values)
        for name, parameter in template.parameters.items() if template.name in template_names() else ():
            if name in values and parameter.kind in ("word", "synset") and code in self.languages:
                spell = headword if parameter.kind == "word" else concept_id
                values[name] = spell(self.dictionary(code), str(values[name])) or values[name]
        return template.bind(values, code, self.current.base_iri)

    def select(self, query: str, /, *, language: str = "en", **parameters: Level) -> list[dict[str, Any]]:
        """The rows of a SELECT query as plain Python values, which any thread may read."""
        from colwordnet.store.results import plain_rows

        return plain_rows(self.query(query, language=language, **parameters))

    def to_rdflib(
        self, word: str | None = None, *, min_confidence: Level = "medium", language: str = "en"
    ) -> "rdflib.Graph":
        """One base's subgraph at a confidence or, with no word, the language's whole graph."""
        import rdflib
        from pyoxigraph import RdfFormat

        if word is None:
            parts: list[Any] = [self.query("CONSTRUCT WHERE { ?s ?p ?o }", language=language)]
        else:
            bases = {edge.base for edge in self.lookup(word, min_confidence="all", language=language)}
            parts = [
                self.query("subgraph", language=language, word=base, min_confidence=min_confidence) for base in bases
            ]
        data = b"".join(part.serialize(format=RdfFormat.N_TRIPLES) for part in parts)
        graph = rdflib.Graph().parse(data=data, format="nt") if data else rdflib.Graph()
        for prefix, namespace in self.namespaces.items():
            graph.bind(prefix, namespace)
        return graph

    def _state(self) -> object:
        return self.folder and link_target(self.folder), [stamp(path) for path in self._standing]

    def _opened(self) -> tuple[object, Snapshot]:
        state, origin = self._state(), origin_of(self.folder) if self.folder else Release()
        return state, Snapshot(origin, self.folder, [path for path in self._standing if path.exists()])


def open(folder: PathLike | None = None) -> Graph:
    """Open a folder that `build` wrote. With no folder, the release, which is indexed into your cache on first use."""
    if folder is not None:
        return Graph(folder)
    return _default_graph(tuple(standing_correction_places()))


@lru_cache(1)
def _default_graph(_standing: tuple[Path, ...]) -> Graph:
    return Graph()


def _senses_in_role(dictionary: Dictionary, word: str, reverse: bool) -> list[Sense]:
    senses = find_senses(dictionary, word)
    if found := [sense for sense in senses if has_role(dictionary, sense, reverse)]:
        return found
    if any(has_role(dictionary, sense, not reverse) for sense in senses):
        raise OtherRoleError(word, reverse)
    raise unknown_word(dictionary, word, reverse)
