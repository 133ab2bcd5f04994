"""The openly licensed English corpora in which the release's edges are counted."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from colwordnet.lexicon.records import Source
from colwordnet.progress import progress
from colwordnet.sources.download import nltk_resource
from colwordnet.sources.tables import cached_table
from colwordnet.sources.wordnet import load_wordnet

MAX_PASSAGE = 5000  # characters
_OLDER_ENGLISH = ("bible", "blake", "milton", "shakespeare")


class Corpus(NamedTuple):
    source: Source
    read: Callable[[], Iterator[str]]


def passages(name: str) -> list[str]:
    """A corpus's distinct sentences or paragraphs, in a fixed order, so that a number names one."""

    def read() -> list[str]:
        texts = (" ".join(text.split()) for text in CORPORA[name].read())
        return list(dict.fromkeys(text for text in texts if " " in text and len(text) <= MAX_PASSAGE))

    return cached_table(f"corpus-{name}-1", list[str], read)


def joined(tokens: str) -> str:
    """Tokens with spaces between them, as ordinary text."""
    text = re.sub(r"`` ?| ?''", '"', tokens)
    return re.sub(r" (?=[,.;:?!)%]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($]) ", "", text)


def _texts(corpus: str, pattern: str) -> Iterator[tuple[str, str]]:
    for path in progress(sorted(nltk_resource(f"corpora/{corpus}").glob(pattern)), f"Reading {corpus}"):
        yield path.name, path.read_text("utf-8", errors="replace")


def _framenet() -> Iterator[str]:
    for _, xml in _texts("framenet_v17", "lu/*.xml"):
        yield from (joined(html.unescape(text)) for text in re.findall(r"<text>([^<]*)</text>", xml))


def _wordnet() -> Iterator[str]:
    for synset in load_wordnet().synsets.values():
        yield from (synset.definition, *synset.examples)


def _addresses() -> Iterator[str]:
    for corpus in ("state_union", "inaugural"):
        yield from (line for _, text in _texts(corpus, "*.txt") for line in text.splitlines())


def _gutenberg() -> Iterator[str]:
    for name, text in _texts("gutenberg", "*.txt"):
        yield from () if name.startswith(_OLDER_ENGLISH) else re.split(r"\n\s*\n", text)


def _masc() -> Iterator[str]:
    for _, text in _texts("masc_tagged", "*/*.txt"):
        yield from (joined(" ".join(token.rpartition("_")[0] for token in line.split())) for line in text.splitlines())


def _reviews() -> Iterator[str]:
    return (joined(line) for _, text in _texts("movie_reviews", "*/*.txt") for line in text.splitlines())


# In the order in which their sentences are preferred as examples.
CORPORA = {
    "framenet": Corpus(Source("FrameNet 1.7", "CC BY 3.0"), _framenet),
    "addresses": Corpus(Source("US presidential addresses", "public domain"), _addresses),
    "masc": Corpus(Source("MASC", "CC BY 3.0"), _masc),
    "gutenberg": Corpus(Source("Project Gutenberg selections", "public domain"), _gutenberg),
    "wordnet": Corpus(Source("WordNet 3.0 glosses", "WordNet 3.0 licence"), _wordnet),
    "reviews": Corpus(Source("Movie review polarity corpus", "CC BY 4.0"), _reviews),
}
