"""The Brown and Reuters corpora and WordNet's examples as plain text, for measuring and for the worked example."""

import html
import re
from collections.abc import Iterator

from colwordnet.sources.download import nltk_resource
from colwordnet.sources.wordnet import load_wordnet

_DOCUMENTS = {"brown": "c[a-r][0-9][0-9]", "reuters": "t*/[0-9]*"}


def document_names(corpus: str) -> list[str]:
    """Such as brown/ca01 and reuters/test/14826."""
    folder = nltk_resource(f"corpora/{corpus}")
    return sorted(f"{corpus}/{path.relative_to(folder)}" for path in folder.glob(_DOCUMENTS[corpus]))


def document_text(name: str) -> str:
    """A document with a sentence or paragraph on each line. wordnet/01726235-s has that synset's examples."""
    corpus, _, rest = name.partition("/")
    if corpus == "wordnet":
        return "\n".join(load_wordnet().synsets[rest].examples)
    raw = (nltk_resource(f"corpora/{corpus}") / rest).read_text("latin-1")
    return "\n".join(_brown_sentences(raw) if corpus == "brown" else _reuters_paragraphs(raw))


def _brown_sentences(raw: str) -> Iterator[str]:
    for line in filter(str.strip, raw.splitlines()):
        text = " ".join(token.rpartition("/")[0] for token in line.split())
        text = re.sub(r"([;?!]) \1", r"\1", text).replace("`` ", '"').replace(" ''", '"')
        yield re.sub(r" (?=[,.;:?!)])|(?<=\() ", "", text)


def _reuters_paragraphs(raw: str) -> Iterator[str]:
    headline, _, body = html.unescape(raw).partition("\n")
    return (" ".join(part.split()) for part in (headline, *re.split(r"\n {4,}", body)) if part.strip())
