"""Check a phrase against a graph."""

from typing import TYPE_CHECKING

from colwordnet.api.graph import open as open_graph
from colwordnet.store.graph import Graph

if TYPE_CHECKING:
    from colwordnet.store.check import Check


def check(phrase: str, *, graph: Graph | None = None, min_confidence: str | float = "medium") -> "Check":
    """Whether the phrase, in any inflection, is a known collocation, and which collocates mean the same."""
    from colwordnet.store.check import check_phrase

    return check_phrase(graph or open_graph(), phrase, min_confidence)
