"""Make lexicons with the engine."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from colwordnet.api.lexicons import PathLike, corrected
from colwordnet.errors import ColWordNetError, needs_extra

# A method is a function from a Task to edges and activities: its module under `learn`, and its name.
METHODS = {"paper": ("paper", "learn_paper"), "analogy": ("paper", "learn_analogy")}


class Written(NamedTuple):
    path: Path
    edges: int
    base_senses: int


def learn_lexicon(
    out: PathLike,
    *,
    method: str = "paper",
    seeds: PathLike | None = None,
    bases: Sequence[str] = (),
    corrections: PathLike | None = None,
    sense_vectors: PathLike | None = None,
    shared_vectors: PathLike | None = None,
    babelnet: PathLike | None = None,
) -> Written:
    """Learn edges from seeds and write them as a lexicon. `bases` are nouns, or synsets with their hyponyms."""
    from colwordnet.lexicon.file import check_writable, write_lexicon

    if method not in METHODS:
        raise ColWordNetError(f"There is no method {method!r}. The methods: {', '.join(METHODS)}.")
    check_writable(Path(out))
    with needs_extra("learn"):
        from colwordnet.learn.task import Task, base_senses
        from colwordnet.senses.seeds import SEEDS, file_source, read_seeds
        from colwordnet.sources.wordnet import load_wordnet

        wordnet, path = load_wordnet(), Path(seeds or SEEDS)
        wanted = base_senses(wordnet, bases) or None
        files = [Path(file) if file else None for file in (sense_vectors, shared_vectors, babelnet)]
        task = Task(read_seeds(path), (file_source(path),), wanted, False, *files)
        module, function = METHODS[method]
        edges, activities = getattr(import_module(f"colwordnet.learn.{module}"), function)(task)
        lexicon = corrected(wordnet.lexicon(edges, activities), corrections)
    write_lexicon(lexicon, Path(out))
    return Written(Path(out), len(lexicon.edges), len({edge.base for edge in lexicon.edges}))
