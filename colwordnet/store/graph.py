"""Read-only access to a built graph."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from colwordnet.errors import ColWordNetError, UnknownWordError
from colwordnet.lexicon.categories import CATEGORIES, confidence_floor, find_category
from colwordnet.lexicon.table import normal_word
from colwordnet.rdf.iris import namespaces
from colwordnet.store.folder import OpenStore, link_target, unusable
from colwordnet.store.limits import check_query
from colwordnet.store.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
from colwordnet.store.templates import Value, parse_template, template
from colwordnet.store.words import BABELNET_ID, Words

if TYPE_CHECKING:
    import rdflib

Results = ox.QuerySolutions | ox.QueryTriples | ox.QueryBoolean
MAX_WORD_LENGTH = 200
_CONVERTERS = {"decimal": float, "double": float, "float": float, "integer": int, "boolean": "true".__eq__}


class OtherRoleError(UnknownWordError):
    """The graph knows the word, but only at the other end of its edges."""

    def __init__(self, word: str, reverse: bool) -> None:
        super().__init__(word, [])
        role, remedy = ("noun", "without") if reverse else ("collocate", "with")
        self.args = (f"{word!r} is known only as a {role}. Look it up {remedy} the reverse option.",)


class Graph:
    """A built graph. Any thread may use it, and it follows rebuilds of its folder."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).absolute()
        self._open = OpenStore(self.folder)
        self._thread = threading.local()

    @property
    def current(self) -> OpenStore:
        if link_target(self.folder) != self._open.target:
            self._open = OpenStore(self.folder)
        return self._open

    @property
    def namespaces(self) -> dict[str, str]:
        return namespaces(self.current.manifest["base_iri"])

    def lookup(
        self, word: str, *, category: str | None = None, reverse: bool = False, min_confidence: Value = "medium"
    ) -> list[Collocation]:
        """The collocates of a noun, best first; with `reverse`, the nouns that take a collocate.

        `word` may be inflected, or be a synset name, a sense key, a synset id, an ILI id or a BabelNet id.
        """
        floor, wanted = confidence_floor(min_confidence), category and find_category(category).name
        word = checked_word(word)
        with self._words() as words:
            senses = words.senses(word, reverse) or self._search(words, word, reverse)
            found = words.collocations(senses, reverse, floor)
        return [edge for edge in found if edge.category == wanted] if wanted else found

    def entry(
        self, word: str, *, category: str | None = None, reverse: bool = False, min_confidence: Value = "medium"
    ) -> list[SenseEntry]:
        """`lookup`, grouped as a dictionary would: by sense, then by category."""
        senses: dict[str, dict[str, list[Collocation]]] = defaultdict(lambda: {name: [] for name in CATEGORIES})
        for edge in self.lookup(word, category=category, reverse=reverse, min_confidence=min_confidence):
            senses[edge.collocate_sense if reverse else edge.base_sense][edge.category].append(edge)
        entries = [
            SenseEntry(self.sense(key), {name: edges for name, edges in groups.items() if edges})
            for key, groups in senses.items()
        ]
        return sorted(entries, key=lambda entry: (entry.sense.lemma, entry.sense.synset[-1] == "v", entry.sense.number))

    def evidence(self, word: str, *, reverse: bool = False) -> dict[str, list[CorpusEvidence]]:
        """What mined corpora say about the word's collocations, by `Collocation.edge`; the most frequent first."""
        with self._words() as words:
            edges = self.lookup(word, reverse=reverse, min_confidence="all") if words.has_evidence() else []
            return {edge.edge: seen for edge in edges if (seen := words.evidence(edge.edge))}

    def knows(self, word: str, *, reverse: bool = False) -> bool:
        """Whether the graph has the word as a noun or, with `reverse`, as a collocate."""
        with self._words() as words:
            return bool(words.senses(checked_word(word), reverse))

    def sense(self, key: str) -> SenseInfo:
        """What the graph says of the sense with this WordNet key."""
        with self._words() as words:
            if info := words.sense(checked_word(key)):
                return info
        raise UnknownWordError(key, [])

    def suggest(self, word: str, *, reverse: bool = False) -> list[str]:
        """Up to five words of the graph that are spelled nearly like this one."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        with self._words() as words:
            known, typed = words.vocabulary(reverse), normal_word(checked_word(word))
        edits = 1 + (len(typed) > 4)
        near = process.extract(typed, known, scorer=OSA.distance, processor=str.lower, score_cutoff=edits, limit=5)
        return [match for match, _, _ in near]

    def query(self, query: str, /, **parameters: Value) -> Results:
        """Run a template by name, or any SPARQL. Read the result in the thread that asked for it."""
        named = query.replace("-", "").isidentifier()
        text = (template(query) if named else parse_template("the query", query)).bind(parameters)
        check_query(text)
        self._thread.store = current = self.current  # the results are read later, perhaps after a rebuild
        try:
            with evaluating():
                return current.store.query(text, prefixes=self.namespaces)
        except (SyntaxError, UnicodeError) as error:
            raise ColWordNetError(f"The query is not valid SPARQL: {error}") from error

    def select(self, query: str, /, **parameters: Value) -> list[dict[str, Any]]:
        """The rows of a SELECT query as plain Python values, which any thread may read."""
        results = self.query(query, **parameters)
        if not isinstance(results, ox.QuerySolutions):
            del results
            raise ColWordNetError("select takes a SELECT query; use query for the other forms.")
        names = [variable.value for variable in results.variables]
        with evaluating():
            return [dict(zip(names, map(plain_value, row), strict=True)) for row in results]

    def to_rdflib(self, word: str | None = None, *, min_confidence: Value = "medium") -> "rdflib.Graph":
        """One noun's subgraph at a confidence or, with no word, the whole graph."""
        import rdflib

        if word is None:
            current = self.current
            data = current.store.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph())
        else:
            bases = {edge.base for edge in self.lookup(word, min_confidence="all")}
            parts: list[Any] = [self.query("subgraph", word=base, min_confidence=min_confidence) for base in bases]
            data = b"".join(part.serialize(format=ox.RdfFormat.N_TRIPLES) for part in parts)
        graph = rdflib.Graph().parse(data=data, format="nt") if data else rdflib.Graph()
        for prefix, namespace in self.namespaces.items():
            graph.bind(prefix, namespace)
        return graph

    @contextmanager
    def _words(self) -> Iterator[Words]:
        current = self.current
        try:
            yield Words(current.store)
        except (OSError, RuntimeError) as error:
            raise unusable(self.folder, f"is damaged ({error})") from error

    def _search(self, words: Words, word: str, reverse: bool) -> list[ox.NamedNode]:
        """Try harder for a word that was not found as typed, or say why it is unknown."""
        if words.senses(word, not reverse):
            raise OtherRoleError(word, reverse)
        if BABELNET_ID.fullmatch(word.strip().lower()):
            unlinked = UnknownWordError(word, [])
            unlinked.args = (
                f"{unlinked} BabelNet ids need a graph built with --babelnet and a mapping that has them.",
            )
            raise unlinked
        near = self.suggest(word, reverse=reverse)
        same = [each for each in near if each.lower() == normal_word(word)]  # "vitamin C", "McCarthyism"
        if not same:
            raise UnknownWordError(word, near)
        return [sense for each in same for sense in words.senses(each, reverse)]


@contextmanager
def evaluating() -> Iterator[None]:
    """Around the reading of a query's results, where Oxigraph reports an unknown function or a damaged store."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise ColWordNetError(f"The query failed: {error}") from error


def checked_word(word: str) -> str:
    if len(word) > MAX_WORD_LENGTH:
        raise ColWordNetError(f"A word or phrase has at most {MAX_WORD_LENGTH} characters.")
    return word.encode(errors="replace").decode()


def plain_value(term: Any) -> str | float | bool | None:
    if term is None or isinstance(term, ox.Triple):
        return None if term is None else str(term)
    kind = term.datatype.value.rpartition("XMLSchema#")[2] if isinstance(term, ox.Literal) else ""
    try:
        return _CONVERTERS.get(kind, str)(term.value)  # type: ignore[operator]
    except ValueError:
        return term.value
