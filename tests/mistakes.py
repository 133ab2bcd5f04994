"""A small graph with known mistakes, for the tests of the checker."""

from msgspec.structs import replace

import colwordnet
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.records import Mistake

# The base, the collocate, the category, the pattern, and the collocates that are known mistakes for it.
ROWS = {
    "en": [
        ("mistake", "make", "perform", "make a mistake", "do"),
        ("mistake", "big", "intense", "big mistake", ""),
        ("homework", "do", "perform", "do homework", "make"),
        ("rain", "heavy", "intense", "heavy rain", "strong"),
        ("rain", "torrential", "intense", "torrential rain", ""),
        ("rain", "light", "weak", "light rain", ""),
        ("wind", "strong", "intense", "strong wind", ""),
        ("wind", "icy", "typical", "icy wind", "glacial"),
        ("light", "turn on", "activate", "turn on a light", "open"),
        ("door", "open", "typical", "open a door", ""),
        ("door", "close", "typical", "close a door", ""),
        ("advice", "give", "perform", "give advice", ""),
        ("attention", "pay", "perform", "pay attention to", ""),
        ("love", "fall", "begin", "fall in love", ""),
        ("promise", "keep", "fulfil", "keep a promise", ""),
        ("truth", "tell", "perform", "tell the truth", "say"),
        ("price", "rise", "grow", "prices rise", ""),
        ("recommend", "highly", "intense", "highly recommend", "deeply"),
    ],
    "es": [
        ("decisión", "tomar", "perform", "tomar una decisión", "hacer"),
        ("pregunta", "hacer", "perform", "hacer una pregunta", ""),
        ("lluvia", "intenso", "intense", "lluvia intensa", ""),
    ],
}


def build_with_mistakes(folder, corrections=None):
    """Its edges count as seeds, since a user's own would silence flags."""
    folder.mkdir(exist_ok=True)
    for language, rows in ROWS.items():
        table, path = folder / f"{language}.tsv", folder / f"{language}.cwn"
        lines = ["base\tcollocate\tcategory\tpattern", *("\t".join(row[:4]) for row in rows)]
        table.write_text("\n".join(lines), encoding="utf-8")
        colwordnet.import_list(table, path, strict=True, language=language)
        lexicon = read_lexicon(path)
        keys = {edge.pattern: edge.key for edge in lexicon.edges}
        mistakes = [Mistake(keys[row[3]], row[4]) for row in rows if row[4]]
        activities = [replace(activity, origin="seed") for activity in lexicon.activities]
        write_lexicon(replace(lexicon, activities=activities, mistakes=mistakes), path)
    lexicons = [folder / f"{language}.cwn" for language in ROWS]
    return colwordnet.open(colwordnet.build(lexicons, folder / "graph", corrections=corrections).folder)
