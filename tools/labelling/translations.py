"""Draw phrases in every direction with their first translations, to be judged as translations.md says."""

import random
import re
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import click

import colwordnet
from colwordnet.files import release_file
from colwordnet.languages import language_codes
from colwordnet.lexicon.categories import SALIENT
from colwordnet.lexicon.file import read_lexicon
from labelling.batches import answer_lines, round_argument, write_batches

BATCH = 40_000  # characters
COLUMNS = ("from", "to", "phrase", "translation", "verdict")


@click.group()
def translations() -> None:
    """Judge translations."""


@translations.command()
@round_argument
@click.option("--size", default=200, show_default=True, help="How many salient edges in each direction.")
@click.option("--seed", default=0, show_default=True)
def cut(folder: Path, size: int, seed: int) -> None:
    graph, chance, rows = colwordnet.open(), random.Random(seed), []
    edges = {code: read_lexicon(release_file(code)).edges for code in language_codes()}
    for source, target in permutations(edges, 2):
        for phrase in chance.sample([edge.pattern for edge in edges[source] if edge.salience >= SALIENT], size):
            try:
                found = colwordnet.translate(phrase, source=source, target=target, graph=graph)
            except colwordnet.ColWordNetError:
                found = []
            rows.append((source, target, phrase, found[0].pattern if found else ""))
    items = (f"{number} {row[2]} ({row[0]}) = {row[3]} ({row[1]})" for number, row in enumerate(rows, 1) if row[3])
    write_batches(folder, "translations", items, BATCH)
    (folder / "translations.key").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")


@translations.command()
@round_argument
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def merge(folder: Path, out: Path) -> None:
    text = " ".join(answer_lines(folder, "translations"))
    codes = {int(number): {"y": "accept", "n": "reject"}[code] for number, code in re.findall(r"(\d+)([yn])", text)}
    rows, verdicts = ["\t".join(COLUMNS)], defaultdict(list)
    for number, row in enumerate((folder / "translations.key").read_text("utf-8").splitlines(), 1):
        rows.append(f"{row}\t{codes.get(number, '')}")
        verdicts[" to ".join(row.split("\t")[:2])].append(codes.get(number))
    out.write_text("\n".join([*rows, ""]), encoding="utf-8")
    for direction, found in verdicts.items():
        judged = list(filter(None, found))
        right = judged.count("accept") / len(judged)
        click.echo(f"{direction}: {len(judged) / len(found):.2f} answered, and {right:.2f} of those right")
