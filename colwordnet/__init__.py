"""ColWordNet: WordNet extended with collocations, as linked data."""

from colwordnet.api.annotating import annotate, annotate_files, evaluate_annotator
from colwordnet.api.checking import check
from colwordnet.api.classifying import classify, evaluate_classifier, train_classifier
from colwordnet.api.exporting import export, validate
from colwordnet.api.graph import build, open
from colwordnet.api.learning import evaluate_confidence, evaluate_edges, learn_lexicon
from colwordnet.api.lexicons import import_list
from colwordnet.api.mining import mine
from colwordnet.api.vectors import embed, evaluate_retrofit, neighbours, retrofit
from colwordnet.errors import ColWordNetError, UnknownWordError
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.store.check import Check
from colwordnet.store.graph import Graph
from colwordnet.store.records import Collocation, CorpusEvidence, SenseEntry, SenseInfo
from colwordnet.text.annotation import Annotation

__version__ = "0.1.0"
__all__ = [
    "CATEGORIES",
    "Annotation",
    "Check",
    "ColWordNetError",
    "Collocation",
    "CorpusEvidence",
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
    "evaluate_classifier",
    "evaluate_confidence",
    "evaluate_edges",
    "evaluate_retrofit",
    "export",
    "import_list",
    "learn_lexicon",
    "mine",
    "neighbours",
    "open",
    "retrofit",
    "train_classifier",
    "validate",
]
