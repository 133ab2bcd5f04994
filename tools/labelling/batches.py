"""What the labelling scripts share: the files of a round, and WordNet's glosses."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from colwordnet.sources.wordnet import load_wordnet
from colwordnet.sources.wordnet_files import WordSense

GLOSS_WORDS = 10
round_argument = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
language_option = click.option("--language", default="en", show_default=True)


def write_batches(folder: Path, name: str, items: Iterable[str], size: int) -> None:
    """Write the items into batches/NAME-001.txt and so on, each of about `size` characters."""
    (folder / "batches").mkdir(parents=True, exist_ok=True)
    (folder / "answers").mkdir(exist_ok=True)
    batches, length = [[]], 0
    for item in items:
        if length > size:
            batches, length = [*batches, []], 0
        batches[-1].append(item)
        length += len(item)
    for number, batch in enumerate(batches, 1):
        (folder / "batches" / f"{name}-{number:03}.txt").write_text("\n".join(batch) + "\n", encoding="utf-8")
    click.echo(f"Wrote {sum(map(len, batches)):,} items in {len(batches)} batches named {name}")


def answered(folder: Path, name: str) -> Iterator[tuple[list[str], list[str]]]:
    """The lines of each batch that has an answer, and those of the answer."""
    for path in sorted((folder / "answers").glob(f"{name}-[0-9]*.txt")):
        batch = folder / "batches" / path.name
        lines = [line.strip() for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
        yield batch.read_text(encoding="utf-8").splitlines() if batch.exists() else [], lines


def answer_lines(folder: Path, name: str) -> list[str]:
    """The lines of all the answers, in the order of their batches."""
    return [line for _, lines in answered(folder, name) for line in lines]


def plain_senses(word: str, pos: str) -> list[WordSense]:
    """WordNet's senses of a word, without the names unless it has nothing else."""
    wordnet = load_wordnet()
    senses = wordnet.senses(word, pos)
    return [sense for sense in senses if word in wordnet.synsets[sense.synset].lemmas] or senses


def gloss(synset_id: str, words: int = GLOSS_WORDS) -> str:
    definition = re.sub(r"\(.*?\)", "", load_wordnet().synsets[synset_id].definition)
    return " ".join(definition.split()[:words])


def sense_lines(word: str, pos: str) -> list[str]:
    """Each sense's number, its first synonym and the start of its gloss."""
    lines = []
    for sense in plain_senses(word, pos):
        synonyms = [lemma for lemma in load_wordnet().synsets[sense.synset].lemmas if lemma.lower() != word]
        lines.append(f"{sense.number} {''.join(f'={lemma}: ' for lemma in synonyms[:1])}{gloss(sense.synset)}")
    return lines
