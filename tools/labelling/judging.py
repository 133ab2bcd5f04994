"""Draw a sample of a lexicon's edges, to be judged blind as judging.md says."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path

import click

from colwordnet.evaluate.confidence import edge_key, stratum
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import Sense, lemma_of
from colwordnet.lexicon.sheets import read_table
from colwordnet.model.seeds import Misjudged, Seeds
from colwordnet.rdf.iris import is_synset_id
from labelling.batches import answer_lines, gloss, language_option, round_argument, write_batches

TABLE = click.Path(dir_okay=False, path_type=Path)
BATCH = 80_000  # characters
GLOSS_WORDS = 14


@click.group()
def judging() -> None:
    """Judge samples."""


@judging.command()
@round_argument
@click.argument("lexicon_file", type=TABLE)
@click.option("--size", default=2000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--spare", type=TABLE, multiple=True, help="A judged table whose edges are not to be drawn again.")
def cut(folder: Path, lexicon_file: Path, size: int, seed: int, spare: tuple[Path, ...]) -> None:
    """A stratum's share grows with the root of its size. The scores are kept in a key beside the batches."""
    lexicon, chance = read_lexicon(lexicon_file), random.Random(seed)
    used = {edge_key(cells) for path in spare for cells in judged_rows(path)}
    origins, senses = (
        {each.name: each.origin for each in lexicon.activities},
        {each.id: each for each in lexicon.senses},
    )
    seeded = {lemma_of(edge.base) for edge in lexicon.edges if origins[edge.activity] == "seed"}
    strata = defaultdict(list)
    for edge in lexicon.edges:
        if edge.key not in used:
            strata[*stratum(edge), lemma_of(edge.base) in seeded].append(edge)
    total, drawn = sum(len(each) ** 0.5 for each in strata.values()), []
    for edges in strata.values():
        count = min(len(edges), max(1, round(size * len(edges) ** 0.5 / total)))
        drawn += [(edge, len(edges) / count) for edge in chance.sample(edges, count)]
    chance.shuffle(drawn)
    items = [
        " | ".join([f"{number} {edge.pattern}", edge.category, *(_glossed(senses[id]) for id in edge.key[::2])])
        for number, (edge, _) in enumerate(drawn, 1)
    ]
    write_batches(folder, f"judge-{lexicon.language}", items, BATCH)
    rows = [
        {
            "base_sense": edge.base,
            "category": edge.category,
            "collocate_sense": edge.collocate,
            "pattern": edge.pattern,
            "origin": origins[edge.activity],
            "seeded_base": "yes" if lemma_of(edge.base) in seeded else "no",
            "confidence": edge.confidence,
            "salience": edge.salience,
            "weight": round(weight, 2),
        }
        for edge, weight in drawn
    ]
    _write(folder / f"judge-{lexicon.language}.key", rows)


@judging.command()
@round_argument
@click.argument("out", type=TABLE)
@language_option
def merge(folder: Path, out: Path, language: str) -> None:
    text = " ".join(answer_lines(folder, f"judge-{language}"))
    codes = {int(number): code for number, code in re.findall(r"\b(\d+)([ynpcbs])\b", text)}
    rows = []
    for number, row in enumerate(judged_rows(folder / f"judge-{language}.key"), 1):
        if code := codes.get(number):
            verdicts = {"verdict": "accept" if code in "yn" else "reject", "printed": "yes" if code == "y" else "no"}
            rows.append(row | verdicts | {"fault": "" if code in "yn" else code})
    _write(out, rows)
    click.echo(f"Wrote {len(rows):,} judged edges to {out}")


@judging.command()
@click.argument("tables", type=TABLE, nargs=-1)
@language_option
def reject(tables: tuple[Path, ...], language: str) -> None:
    """Keep the edges that the tables judge wrong out of every later release."""
    seeds = Seeds.read(language)
    wrong = [Misjudged(*edge_key(row)) for path in tables for row in judged_rows(path) if row["verdict"] == "reject"]
    seeds.misjudged = list(dict.fromkeys(seeds.misjudged + wrong))
    seeds.write()


def judged_rows(path: Path) -> list[dict[str, str]]:
    rows = read_table(path, ("base_sense", "category", "collocate_sense"))
    return [{name: cell for name, cell in cells.items() if name} for _, cells in rows]


def _glossed(sense: Sense) -> str:
    return f"{sense.lemma}: {gloss(sense.concept, GLOSS_WORDS) if is_synset_id(sense.concept) else ''}"


def _write(path: Path, rows: list[dict]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        table = csv.DictWriter(stream, list(rows[0]), delimiter="\t", lineterminator="\n")
        table.writeheader()
        table.writerows(rows)
