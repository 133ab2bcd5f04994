"""Parses of the open corpora, cached piece by piece so that a stopped run resumes."""

from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from colwordnet.files import atomic, cache_folder
from colwordnet.progress import progress
from colwordnet.sources.corpora import passages

PASSAGES_PER_PIECE = 5000


def parsed_corpus(name: str, parser: Language) -> Iterator[Doc]:
    """A parse for each of the corpus's passages, in their order."""
    texts = passages(name)
    for start in progress(range(0, len(texts), PASSAGES_PER_PIECE), f"Parsing {name}"):
        path = cache_folder() / "parses" / f"{name}-{parser.meta['name']}-{start}.spacy"
        if not path.exists():
            with atomic(path) as draft:
                DocBin(docs=parser.pipe(texts[start : start + PASSAGES_PER_PIECE], batch_size=128)).to_disk(draft)
        yield from DocBin().from_disk(path).get_docs(parser.vocab)
