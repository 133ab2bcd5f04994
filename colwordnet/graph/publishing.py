"""From a graph's lexicons to the RDF that others may see: its dumps, its description and its store."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.translation import confident_translations
from colwordnet.files import uncollected
from colwordnet.graph.recipe import Recipe, licence_of, without_private_sentences
from colwordnet.languages import load_language
from colwordnet.lexicon.merging import with_edges
from colwordnet.progress import announce
from colwordnet.rdf.dumps import document, write_dumps
from colwordnet.rdf.plan import GraphPlan, Translation
from colwordnet.rdf.syntax import Syntax, Turtle
from colwordnet.rdf.void import write_void
from colwordnet.store.loading import new_store


def publish(dictionaries: Sequence[Dictionary], recipe: Recipe, store: Path, dumps: Path) -> None:
    dumped = []
    with uncollected(), new_store(store, recipe.base_iri) as loader:
        for plan in _plans(dictionaries, recipe, "Writing and loading"):
            with loader.graph(plan.language) as load:
                dumped.append((plan, write_dumps(plan, Syntax(recipe.base_iri, plan.language), dumps, load)))
            write_dumps(plan, Turtle(recipe.base_iri, plan.language), dumps)
        activities = [activity for each in dictionaries for activity in each.activities.values()]
        licence = recipe.licence or licence_of(activities, any(each.extras.babelnet for each in dictionaries))
        write_void(dumped, dumps, recipe.base_iri, licence)
        announce("Sorting the store")


def load_store(dictionaries: Sequence[Dictionary], recipe: Recipe, store: Path) -> None:
    with uncollected(), new_store(store, recipe.base_iri) as loader:
        for plan in _plans(dictionaries, recipe, "Loading"):
            with loader.graph(plan.language) as load:
                for piece in document(plan, Syntax(recipe.base_iri, plan.language)):
                    load(piece)
        announce("Sorting the store")


def _plans(dictionaries: Sequence[Dictionary], recipe: Recipe, doing: str) -> Iterator[GraphPlan]:
    """Each language's graph holds its translations into the languages before it."""
    for place, dictionary in enumerate(dictionaries):
        announce(f"{doing} {len(dictionary):,} {load_language(dictionary.language).name} edges")
        lexicon = dictionary.lexicon()
        if dictionary.corrections:  # they may have left senses with no edge
            lexicon = with_edges(lexicon, lexicon.edges)
        translations = [
            Translation(source.edge.rpartition("/")[2], target.edge.rpartition("/")[2], confidence)
            for other in dictionaries[:place]
            for source, target, confidence in confident_translations(dictionary, other)
        ]
        public = lexicon if recipe.sentences else without_private_sentences(lexicon)[0]
        yield GraphPlan(public, dictionary.extras, translations)
