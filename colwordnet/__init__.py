"""ColWordNet: WordNet extended with collocations, as linked data."""

from colwordnet.api.graph import build, open
from colwordnet.api.learning import learn_lexicon
from colwordnet.api.lexicons import import_list
from colwordnet.errors import ColWordNetError, UnknownWordError
from colwordnet.lexicon.categories import CATEGORIES
from colwordnet.store.graph import Graph
from colwordnet.store.records import Collocation, SenseEntry, SenseInfo

__version__ = "0.1.0"
__all__ = [
    "CATEGORIES",
    "ColWordNetError",
    "Collocation",
    "Graph",
    "SenseEntry",
    "SenseInfo",
    "UnknownWordError",
    "build",
    "import_list",
    "learn_lexicon",
    "open",
]
