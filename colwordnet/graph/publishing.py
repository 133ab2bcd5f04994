"""From a graph's lexicons to the RDF that others may see: its dumps, its description and its store."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.translation import confident_translations
from colwordnet.files import uncollected
from colwordnet.graph.recipe import Recipe, licence_of, without_private_sentences
from colwordnet.graph.selection import without_idle_facts
from colwordnet.languages import load_language
from colwordnet.progress import announce, progress
from colwordnet.rdf.dumps import Dumps, document
from colwordnet.rdf.plan import EdgeTranslation, GraphPlan
from colwordnet.rdf.syntax import Syntax, Turtle
from colwordnet.rdf.void import write_void
from colwordnet.store.loading import new_store


def publish(dictionaries: Sequence[Dictionary], recipe: Recipe, store: Path, dumps: Path) -> None:
    dumped = []
    with uncollected(), new_store(store, recipe.base_iri) as loader:
        for plan in _plans(dictionaries, recipe, "Writing and loading"):
            ntriples = Dumps(plan, Syntax(recipe.base_iri, plan.language), dumps)
            loader.load(plan.language, ntriples.writing())
            Dumps(plan, Turtle(recipe.base_iri, plan.language), dumps).write()
            dumped.append((plan, ntriples.lines))
        activities = [activity for each in dictionaries for activity in each.activities.values()]
        licence = recipe.licence or licence_of(activities, any(each.extras.babelnet for each in dictionaries))
        write_void(dumped, dumps, recipe.base_iri, licence)
        announce("Sorting the store")


def load_store(dictionaries: Sequence[Dictionary], recipe: Recipe, store: Path) -> None:
    with uncollected(), new_store(store, recipe.base_iri) as loader:
        for plan in _plans(dictionaries, recipe, "Loading"):
            loader.load(plan.language, progress(document(plan, Syntax(recipe.base_iri, plan.language)), "Loading"))
        announce("Sorting the store")


def _plans(dictionaries: Sequence[Dictionary], recipe: Recipe, doing: str) -> Iterator[GraphPlan]:
    """Each language's graph holds its translations into the languages before it."""
    for place, dictionary in enumerate(dictionaries):
        announce(f"{doing} {len(dictionary):,} {load_language(dictionary.language).name} edges")
        lexicon = without_idle_facts(dictionary.stored())
        translations = [
            EdgeTranslation(source.edge.rpartition("/")[2], target.edge.rpartition("/")[2], confidence)
            for other in dictionaries[:place]
            for source, target, confidence in confident_translations(dictionary, other)
        ]
        public = lexicon if recipe.sentences else without_private_sentences(lexicon)[0]
        yield GraphPlan(public, dictionary.extras, translations)
