"""The default classifier's CPU time beside the parser's, on every candidate pair of WordNet's example sentences."""

import argparse
from time import process_time

from colwordnet.classifier.classifier import load_classifier
from colwordnet.sources.wordnet import load_wordnet
from colwordnet.text.candidates import find_candidates
from colwordnet.text.parsing import load_parser


def main(sentences: int) -> None:
    texts = [text for concept in load_wordnet().synsets.values() for text in concept.examples][:sentences]
    parser, classifier = load_parser("en"), load_classifier("en")
    start = process_time()
    docs = list(parser.pipe(texts))
    parsing = process_time() - start
    pairs = [(found.base, found.collocate) for doc in docs for found in find_candidates(doc)]
    start = process_time()
    predictions = classifier.predict(pairs)
    classifying = process_time() - start
    singly = [classifier.predict([pair])[0].function for pair in pairs[:100]]
    assert singly == [prediction.function for prediction in predictions[:100]], "batches change the result"
    print("| Words | Pairs | Parser, s | Classifier, s | Ratio |\n|---|---|---|---|---|")
    words = sum(map(len, docs))
    print(f"| {words:,} | {len(pairs):,} | {parsing:.2f} | {classifying:.2f} | {classifying / parsing:.2f} |")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--sentences", type=int, default=10_000)
    main(arguments.parse_args().sentences)
