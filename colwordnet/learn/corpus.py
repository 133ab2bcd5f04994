"""Add a user's own text to the evidence."""

import hashlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.learn.task import Bases, Task
from colwordnet.lexicon.records import Source
from colwordnet.progress import progress
from colwordnet.text.candidates import find_candidates
from colwordnet.text.corpus import batches, read_corpus
from colwordnet.text.parsing import parse_passages

BATCH_CHARACTERS = 300_000
MIN_USES = 3  # of a word as a base, for it to be learned when no bases are named


def with_corpus(task: Task, paths: list[Path]) -> Task:
    """With the corpus's counts and, unless the task names its bases, the corpus's words as the bases."""
    pairs, digest = Counter[tuple[str, str, str]](), hashlib.sha256()
    for batch in progress(batches(read_corpus(paths), BATCH_CHARACTERS), "Reading the corpus"):
        for doc in parse_passages(batch, task.seeds.language):
            pairs.update(candidate.pair[:3] for candidate in find_candidates(doc))
            digest.update(doc.text.encode(errors="replace"))
    if not pairs:
        raise ColWordNetError("The corpus has no pairs of words.")
    uses = Counter[str]()
    for (base, _, _), count in pairs.items():
        uses[base] += count
    bases = task.bases or Bases(frozenset(word for word, count in uses.items() if count >= MIN_USES))
    source = Source(" and ".join(path.resolve().name for path in paths[:3]), "", digest.hexdigest())
    return replace(task, bases=bases, counts=task.counts.plus(source, pairs))
