"""Score `translate` on a table of people's translations, beside translating each word through the Interlingual Index.

The table has the columns base, collocate and english. The last holds the right answers, as "total + neglect".
"""

import re
from collections.abc import Iterable
from pathlib import Path

import click

import colwordnet
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.sheets import read_table

Pair = tuple[str, str]  # a collocate and a base


@click.command(help=__doc__)
@click.argument("table", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--language", default="fr", show_default=True, help="That of the table's bases and collocates.")
def main(table: Path, language: str) -> None:
    graph = colwordnet.open()
    rows = [cells for _, cells in read_table(table, ("base", "collocate", "english"))]
    methods = {
        "translate": lambda row: by_meaning(graph, language, row["collocate"], row["base"]),
        "word by word": lambda row: word_by_word(graph.dictionary(language), row["collocate"], row["base"]),
    }
    for name, method in methods.items():
        answers = [(list(dict.fromkeys(map(_plain, method(row)))), _listed(row["english"])) for row in rows]
        first, three = (sum(not right.isdisjoint(found[:most]) for found, right in answers) for most in (1, 3))
        answered = sum(bool(found) for found, _ in answers)
        shares = (f"{count / len(rows):.3f}" for count in (first, three, answered))
        click.echo("{}: first {}, among three {}, answered {}, of {:,} rows".format(name, *shares, len(rows)))


def by_meaning(graph: colwordnet.Graph, language: str, collocate: str, base: str) -> list[Pair]:
    try:
        found = colwordnet.translate(f"{collocate} {base}", source=language, target="en", graph=graph)
    except colwordnet.ColWordNetError:
        return []
    return [(lemma_of(each.collocate_sense), lemma_of(each.base_sense)) for each in found]


def word_by_word(dictionary: Dictionary, collocate: str, base: str) -> list[Pair]:
    """Each word's senses, the most used first, as the first English word of their concepts."""

    def english(word: str) -> list[str]:
        senses = [sense for pos in "nvar" for sense in dictionary.senses(word, pos)]
        senses.sort(key=lambda each: -sum(len(dictionary.partners(each.id, reverse=way)) for way in (False, True)))
        return [
            concept.lemmas[0] for each in senses if (concept := dictionary.concept(each.concept)) and concept.lemmas
        ]

    return [(word, noun) for noun in english(base) for word in english(collocate)]


def _listed(cell: str) -> set[Pair]:
    halves = (pair.partition("+") for pair in re.split(r"[|;]", cell))
    return {_plain((collocate, base)) for collocate, _, base in halves}


def _plain(pair: Iterable[str]) -> Pair:
    """A collocate counts without its particle or preposition, which the two sides divide differently."""
    collocate, base = (word.strip().lower() for word in pair)
    return collocate.partition(" ")[0], base


if __name__ == "__main__":
    main()
