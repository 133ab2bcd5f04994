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
from labelling.batches import answered, round_argument, write_batches
from labelling.entries import english_headwords
from labelling.notation import LETTERS

BATCH = 45_000  # characters
SHOWN = {"A": 6, "V": 10, "S": 2, "R": 4}
MAX_COUNT = 1  # a pair that edited text has more often is no mistake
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
    for note in (note for _, lines in answered(folder, "mistakes") for line in lines for note in _read(line)):
        if (note.base, note.construction, note.right) in listed and (note.preposition or note.wrong != note.right):
            used = not note.preposition and (note[:3] in listed or counts.seen(*note[:3]).count > MAX_COUNT)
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
