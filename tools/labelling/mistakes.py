"""Known mistakes with their repairs: see mistakes.md."""

import re
from collections import defaultdict
from pathlib import Path

import click

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.spelling import normal_word
from colwordnet.model.counts import shipped_counts
from colwordnet.model.seeds import MistakeNote, Seeds
from labelling.batches import answer_lines, round_argument, write_batches
from labelling.entries import english_headwords
from labelling.notation import LETTERS

BATCH = 45_000  # characters
SHOWN = {"A": 6, "V": 10, "S": 2, "R": 4}
LANGUAGES = {
    "es": "Spanish", "fr": "French", "de": "German", "it": "Italian", "pt": "Portuguese", "zh": "Chinese",
    "ja": "Japanese", "ko": "Korean", "ru": "Russian", "pl": "Polish", "ar": "Arabic", "tr": "Turkish", "hi": "Hindi",
    "nl": "Dutch",
}  # fmt: skip
_WRONG = re.compile(r"\s*([\w'-]+)(?:\+(\w+))?(?: (\w\w))?\s*")


@click.group()
def mistakes() -> None:
    """Write known mistakes in English."""


@mistakes.command()
@round_argument
@click.option("--first", default=3000, show_default=True, help="How many headwords, the commonest first.")
def cut(folder: Path, first: int) -> None:
    release, items = release_dictionary("en"), []
    for word, pos in english_headwords(25_000)[:first]:
        collocates = defaultdict(dict)
        for edge in release.word_edges(word, pos):
            collocates[edge.construction][lemma_of(edge.collocate).replace(" ", "_")] = None
        shown = {letter: list(collocates[LETTERS.get((pos, letter))])[:most] for letter, most in SHOWN.items()}
        if groups := [f"{letter} {' '.join(words)}" for letter, words in shown.items() if words]:
            items.append("|".join([f"{word} {pos}", *groups]))
    write_batches(folder, "mistakes", items, BATCH)


@mistakes.command()
@round_argument
def merge(folder: Path) -> None:
    """A pair that a seed has, or that edited text has, is set aside in doubtful.txt, unless sure.txt lists it too."""
    seeds, counts, doubtful = Seeds.read("en"), shipped_counts("en"), []
    listed = {(seed.base, seed.construction, seed.collocate) for seed in seeds.pairs if seed.accepted}
    sure = set((folder / "sure.txt").read_text("utf-8").splitlines()) if (folder / "sure.txt").exists() else set()
    notes = {note[:4]: note for note in seeds.mistakes}
    for note in (note for line in answer_lines(folder, "mistakes") for note in _read(line)):
        if (note.base, note.construction, note.right) in listed and (note.preposition or note.wrong != note.right):
            used = not note.preposition and (note[:3] in listed or any(counts.seen(*note[:3])))
            if used and " ".join(note[:3]) not in sure:
                doubtful.append(" ".join(note[:3]))
            else:
                notes.setdefault(note[:4], note)
    wrong = {note[:3] for note in notes.values() if not note.preposition}
    seeds.pairs = [seed for seed in seeds.pairs if (seed.base, seed.construction, seed.collocate) not in wrong]
    seeds.mistakes = list(notes.values())
    seeds.write()
    (folder / "doubtful.txt").write_text("\n".join(doubtful), encoding="utf-8")
    click.echo(f"The seeds have {len(notes):,} known mistakes; {len(doubtful):,} are in doubtful.txt")


@mistakes.command()
@round_argument
def cut_review(folder: Path) -> None:
    """Show the known mistakes to a second reader, who is not told the repairs."""
    wrong = defaultdict(list)
    for note in Seeds.read("en").mistakes:
        wrong[note.construction, note.base].append(_wrong_word(note))
    items = [f"{construction} {base}: {' '.join(words)}" for (construction, base), words in sorted(wrong.items())]
    write_batches(folder, "review", items, BATCH // 3)


@mistakes.command()
@round_argument
def merge_review(folder: Path) -> None:
    """Take out the mistakes that the second reader found to be good English somewhere."""
    lines = (line.partition(":") for line in answer_lines(folder, "review"))
    struck = {f"{head} {word}" for head, _, words in lines for word in words.split()}
    seeds = Seeds.read("en")
    seeds.mistakes = [
        note for note in seeds.mistakes if f"{note.construction} {note.base} {_wrong_word(note)}" not in struck
    ]
    seeds.write()
    click.echo(f"The seeds have {len(seeds.mistakes):,} known mistakes")


def _wrong_word(note: MistakeNote) -> str:
    return "+".join(filter(None, (note.wrong.replace(" ", "_"), note.preposition)))


def _read(line: str) -> list[MistakeNote]:
    head, *groups = line.split("|")
    word, _, pos = head.strip().rpartition(" ")
    notes = []
    for letter, wrong, right in re.findall(r"(?m)^\s*([A-Z]) (.+)>\s*([\w'-]+)", "\n".join(groups)):
        for match in filter(None, map(_WRONG.fullmatch, wrong.split(","))) if (pos, letter) in LETTERS else ():
            note = f"a calque from {LANGUAGES[match[3]]}" if match[3] in LANGUAGES else ""
            words = normal_word(match[1]), match[2] or "", normal_word(right)
            notes.append(MistakeNote(normal_word(word), LETTERS[pos, letter], *words, note))
    return notes
