"""How often `embed`'s tagger agrees with SemCor, with and without its connections.

python benchmarks/sense_tagging.py
"""

from colwordnet.sources.download import nltk_resource
from colwordnet.vectors import tagging
from colwordnet.vectors.semcor import read_semcor, semcor_files

if __name__ == "__main__":
    files = semcor_files(nltk_resource("corpora/semcor") / "brown2")[::4]
    sentences, tagger = [sentence for file in files for sentence in read_semcor(file)], tagging.load_tagger()
    print("| Method | Tags | Agreement |\n|---|---|---|")
    for name, weight in {"With connections": tagging.CONNECTION, "Commonest sense": 0}.items():
        tagging.CONNECTION = weight
        agreed = []
        for sentence in sentences:
            found = dict(tagger.tag([part for token in sentence for part in token.word.split("_") if part]))
            agreed += [found.get(word) == sense for word, sense in sentence if sense]
        print(f"| {name} | {len(agreed):,} | {sum(agreed) / len(agreed):.3f} |")
