"""How often `annotate` gives a base the sense that people gave it in SemCor. Nothing is trained on SemCor.

python benchmarks/text_senses.py [--part brown2] [--documents 1000]
"""

import argparse
from collections import Counter
from unittest.mock import patch
from xml.etree import ElementTree

from _common import row, table

import colwordnet
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import lemma_of
from colwordnet.sources.download import nltk_resource
from colwordnet.text.annotator import Annotator
from colwordnet.text.parsing import load_parser


def sentences(files):
    """Each one's text, and the sense keys of its words by where they start."""
    for file in files:
        for sentence in ElementTree.parse(file).iter("s"):
            text, keys = "", {}
            for word in sentence:
                text += " " * bool(text and word.tag == "wf")
                if word.get("lexsn"):
                    keys[len(text)] = {f"{word.get('lemma')}%{sense}" for sense in word.get("lexsn").split(";")}
                text += (word.text or "").replace("_", " ")
            yield text, keys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", default="brown2", help="brown1 served to choose the method")
    parser.add_argument("--documents", type=int, default=1000, help="at most this many")
    options = parser.parse_args()
    files = sorted(nltk_resource("corpora/semcor").glob(f"{options.part}/tagfiles/*.xml"))[: options.documents]
    texts, keys = zip(*sentences(files), strict=True)
    dictionary = colwordnet.open().dictionary()
    docs, annotator = list(load_parser("en").pipe(texts)), Annotator(dictionary)
    in_context = annotator.annotate_docs(docs)
    with patch("colwordnet.text.annotator.content_words", lambda _: set()):
        alone = annotator.annotate_docs(docs)
    right, total = Counter(), 0
    for found, without, tagged in zip(in_context, alone, keys, strict=True):
        for each, other in zip(found, without, strict=True):
            gold = {key for key in tagged.get(each.base_span[0], ()) if lemma_of(key) == each.base}
            senses = dictionary.sense_ids(each.base, CONSTRUCTIONS[each.construction].base)
            if gold and len(senses) > 1:
                total += 1
                right["annotate"] += each.base_sense in gold
                right["the pair without its sentence"] += other.base_sense in gold
                right["the word's first sense, which SemCor's own counts chose"] += senses[0] in gold
    table(f"{total:,} bases with several senses, in {len(files)} documents", "Right")
    for method, count in right.items():
        row(method, f"{count / total:.3f}")


if __name__ == "__main__":
    main()
