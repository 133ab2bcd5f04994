"""ColWordNet: WordNet extended with collocations, as linked data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from colwordnet.errors import ColWordNetError, UnknownWordError, needs_extra

if TYPE_CHECKING:
    from colwordnet.checking.inflection import inflect
    from colwordnet.checking.proofreading import proofread, proofread_files
    from colwordnet.checking.records import Check, Flag
    from colwordnet.checking.translating import translate
    from colwordnet.checking.verdict import check
    from colwordnet.classifier.commands import classify, train_classifier
    from colwordnet.dictionary.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
    from colwordnet.evaluate.annotator import evaluate_annotator
    from colwordnet.evaluate.checker import evaluate_checker
    from colwordnet.evaluate.classifier import evaluate_classifier
    from colwordnet.evaluate.confidence import evaluate_confidence
    from colwordnet.evaluate.edges import evaluate_edges
    from colwordnet.evaluate.retrofit import evaluate_retrofit
    from colwordnet.graph.building import build
    from colwordnet.graph.exporting import export
    from colwordnet.graph.graph import Graph, open
    from colwordnet.learn.command import learn_lexicon
    from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
    from colwordnet.model.importing import import_list
    from colwordnet.rdf.validation import validate
    from colwordnet.text.annotating import annotate, annotate_files
    from colwordnet.text.annotation import Annotation
    from colwordnet.text.mine.command import mine
    from colwordnet.vectors.commands import neighbours, retrofit
    from colwordnet.vectors.embedding import embed

__version__ = "0.2.0"

# Each public name loads on first use, from its module, which may need an extra.
_PUBLIC = {
    "Annotation": ("text.annotation", ""),
    "CATEGORIES": ("lexicon.categories", ""),
    "CONSTRUCTIONS": ("lexicon.categories", ""),
    "Check": ("checking.records", ""),
    "Collocation": ("dictionary.records", ""),
    "CorpusEvidence": ("dictionary.records", ""),
    "Flag": ("checking.records", ""),
    "Graph": ("graph.graph", ""),
    "SenseEntry": ("dictionary.records", ""),
    "SenseInfo": ("dictionary.records", ""),
    "annotate": ("text.annotating", "text"),
    "annotate_files": ("text.annotating", "text"),
    "build": ("graph.building", ""),
    "check": ("checking.verdict", ""),
    "classify": ("classifier.commands", "text"),
    "embed": ("vectors.embedding", "vectors"),
    "evaluate_annotator": ("evaluate.annotator", "text"),
    "evaluate_checker": ("evaluate.checker", "text"),
    "evaluate_classifier": ("evaluate.classifier", "text"),
    "evaluate_confidence": ("evaluate.confidence", ""),
    "evaluate_edges": ("evaluate.edges", "learn"),
    "evaluate_retrofit": ("evaluate.retrofit", "vectors"),
    "export": ("graph.exporting", ""),
    "import_list": ("model.importing", ""),
    "inflect": ("checking.inflection", ""),
    "learn_lexicon": ("learn.command", "learn"),
    "mine": ("text.mine.command", "text"),
    "neighbours": ("vectors.commands", "vectors"),
    "open": ("graph.graph", ""),
    "proofread": ("checking.proofreading", "text"),
    "proofread_files": ("checking.proofreading", "text"),
    "retrofit": ("vectors.commands", "vectors"),
    "train_classifier": ("classifier.commands", "text"),
    "translate": ("checking.translating", ""),
    "validate": ("rdf.validation", ""),
}
__all__ = [
    "CATEGORIES",
    "CONSTRUCTIONS",
    "Annotation",
    "Check",
    "ColWordNetError",
    "Collocation",
    "CorpusEvidence",
    "Flag",
    "Graph",
    "SenseEntry",
    "SenseInfo",
    "UnknownWordError",
    "annotate",
    "annotate_files",
    "build",
    "check",
    "classify",
    "embed",
    "evaluate_annotator",
    "evaluate_checker",
    "evaluate_classifier",
    "evaluate_confidence",
    "evaluate_edges",
    "evaluate_retrofit",
    "export",
    "import_list",
    "inflect",
    "learn_lexicon",
    "mine",
    "neighbours",
    "open",
    "proofread",
    "proofread_files",
    "retrofit",
    "train_classifier",
    "translate",
    "validate",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _PUBLIC:
            raise AttributeError(f"module 'colwordnet' has no attribute {name!r}")
        module, extra = _PUBLIC[name]
        try:
            globals()[name] = getattr(import_module(f"colwordnet.{module}"), name)
        except ModuleNotFoundError as error:
            if not extra:
                raise
            return _unavailable(extra, error)
        return globals()[name]


def _unavailable(extra: str, error: ModuleNotFoundError) -> Any:
    """A program may import any public name on the base install. Only calling it needs the extra."""

    def call(*_arguments: Any, **_options: Any) -> None:
        with needs_extra(extra):
            raise error

    return call
