"""The senses of collocates, the synsets of English equivalents, and signposts: see senses.md."""

import re
from collections import defaultdict
from pathlib import Path

import click

from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.spelling import normal_word
from colwordnet.lexicon.table import NO_SENSE
from colwordnet.model.seeds import Seed, Seeds, SenseNote
from labelling.batches import (
    answer_lines,
    gloss,
    language_option,
    plain_senses,
    round_argument,
    sense_lines,
    write_batches,
)

BATCH = 70_000  # characters
PARTNERS_SHOWN = 4
Use = tuple[str, str, str]  # a word, its part of speech, and its sense cell


@click.group()
def senses() -> None:
    """Choose senses and write signposts."""


@senses.command()
@round_argument
@language_option
def cut_collocates(folder: Path, language: str) -> None:
    uses = defaultdict(lambda: defaultdict(dict))
    for seed in Seeds.read(language).pairs:
        if seed.accepted and not seed.collocate_sense:
            uses[_collocate(seed)[:2]][seed.category][seed.base] = None
    items = []
    for (word, pos), bases in sorted(uses.items()):
        known = sense_lines(word, pos) if language == "en" else []
        if len(known) != 1:
            listed = "; ".join(f"@{category} {', '.join(words)}" for category, words in bases.items())
            items.append("\n".join([f"## {word} {pos}", *known, listed]) if known else f"## {word} {pos} {listed}")
    write_batches(folder, f"collocates-{language}", items, BATCH if language == "en" else BATCH // 2)


@senses.command()
@round_argument
@language_option
def merge_collocates(folder: Path, language: str) -> None:
    answers = {}
    for line in answer_lines(folder, f"collocates-{language}"):
        if match := re.fullmatch(r"(?:## )?(.+) ([nvar]):\s*(.+)", line):
            answers[normal_word(match[1]), match[2]] = _meanings(match[3])
    seeds, kept = Seeds.read(language), []
    for seed in seeds.pairs:
        word, pos, cell = _collocate(seed)
        if seed.accepted and not cell:
            numbers = [str(sense.number) for sense in plain_senses(word, pos)] if language == "en" else []
            meanings = answers.get((word, pos), {"": numbers[0]} if len(numbers) == 1 else {})
            cell = meanings.get(seed.base) or meanings.get(f"@{seed.category}") or meanings.get("", "")
            seed = seed._replace(collocate_sense="" if cell.isdecimal() and cell not in numbers else cell)
        kept += [seed] if cell != "drop" else []
    seeds.pairs = kept
    seeds.write()
    click.echo(f"{sum(seed.accepted and not seed.collocate_sense for seed in kept):,} seeds still lack a sense")


@senses.command()
@round_argument
@language_option
def cut_synsets(folder: Path, language: str) -> None:
    """The items' numbers are kept in a key beside the batches."""
    by_english, key, items = defaultdict(list), [], []
    for use, partners in _equivalents(Seeds.read(language)).items():
        by_english[_english(use[2], use[1]), use[1]].append((use, partners))
    for (english, pos), uses in sorted(by_english.items()):
        if len(known := sense_lines(english, pos)) > 1:
            lines = [f"## {english} {pos}", *known]
            for use, partners in uses:
                key.append("\t".join(use))
                signpost = use[2].partition("/")[2]
                lines.append(
                    f"#{len(key)} {use[0]} {signpost and repr(signpost)}({', '.join(partners[:PARTNERS_SHOWN])})"
                )
            items.append("\n".join(lines))
    write_batches(folder, f"synsets-{language}", items, BATCH)
    (folder / f"synsets-{language}.key").write_text("\n".join(key), encoding="utf-8")


@senses.command()
@round_argument
@language_option
def merge_synsets(folder: Path, language: str) -> None:
    key = [tuple(line.split("\t")) for line in (folder / f"synsets-{language}.key").read_text("utf-8").splitlines()]
    text = " ".join(answer_lines(folder, f"synsets-{language}"))
    chosen = {
        key[int(item) - 1]: int(sense) for item, sense in re.findall(r"(\d+):(\d+)", text) if int(item) <= len(key)
    }

    def linked(use: Use) -> str:
        word, pos, cell = use
        if not cell.startswith("="):
            return cell
        options = plain_senses(_english(cell, pos), pos)
        if len(options) > 1 and use not in chosen:
            return cell
        synset = next((each.synset for each in options if len(options) == 1 or each.number == chosen[use]), NO_SENSE)
        own = [each.number for each in plain_senses(word, pos) if each.synset == synset] if language == "en" else []
        return str(own[0]) if own else synset

    seeds = Seeds.read(language)
    pairs = (
        seed._replace(base_sense=linked(_base(seed)), collocate_sense=linked(_collocate(seed))) for seed in seeds.pairs
    )
    seeds.pairs = list(dict.fromkeys(pairs))
    notes = [note._replace(sense=linked(note[:3])) for note in seeds.senses]
    seeds.senses = list({note[:3]: note for note in reversed(notes)}.values())[::-1]
    seeds.write()
    click.echo(f"{len(_equivalents(seeds)):,} senses still lack a synset")


@senses.command()
@round_argument
@language_option
def cut_signposts(folder: Path, language: str) -> None:
    seeds = Seeds.read(language)
    notes, words = {note[:3]: note for note in seeds.senses}, defaultdict(lambda: defaultdict(list))
    for note in seeds.senses:
        if note.prepositions:
            words[note[:2]][note.sense] += note.prepositions.split(", ")
    for seed in seeds.pairs:
        if seed.accepted:
            words[_base(seed)[:2]][seed.base_sense].append(seed.collocate)
    items = []
    for (word, pos), cells in words.items():
        signposts = {cell: notes.get((word, pos, cell), SenseNote("", "", "")).signpost for cell in cells}
        if len(cells) > 1 and len(set(signposts.values()) - {""}) < len(cells):
            synsets = {str(sense.number): sense.synset for sense in plain_senses(word, pos)}
            for cell, partners in cells.items():
                distinct = signposts[cell] and list(signposts.values()).count(signposts[cell]) == 1
                about = "" if cell == NO_SENSE else gloss(synsets.get(cell, cell))
                shown = (
                    f'has "{signposts[cell]}"' if distinct else f"? {about} ({', '.join(partners[:PARTNERS_SHOWN])})"
                )
                items.append(f"{word} {pos} {cell} {shown}")
    write_batches(folder, f"signposts-{language}", items, BATCH)


@senses.command()
@round_argument
@language_option
def merge_signposts(folder: Path, language: str) -> None:
    seeds = Seeds.read(language)
    notes = {note[:3]: note for note in seeds.senses}
    for line in answer_lines(folder, f"signposts-{language}"):
        if match := re.fullmatch(r'(.+) ([nva]) (\S+) "(.+)"', line):
            use = match[1], match[2], match[3]
            notes[use] = notes.get(use, SenseNote(*use))._replace(signpost=match[4])
    seeds.senses = list(notes.values())
    seeds.write()


def _base(seed: Seed) -> Use:
    return seed.base, CONSTRUCTIONS[seed.construction].base, seed.base_sense


def _collocate(seed: Seed) -> Use:
    return seed.collocate, CONSTRUCTIONS[seed.construction].collocate, seed.collocate_sense


def _meanings(text: str) -> dict[str, str]:
    """By base or `@category`; the empty key has the usual meaning."""
    usual, *exceptions = (part.strip() for part in text.split(";"))
    meanings = {"": normal_word(usual) if usual.startswith("=") else usual.partition(" ")[0]}
    for meaning, _, names in (exception.partition(" ") for exception in exceptions):
        meanings |= {normal_word(name): normal_word(meaning) for name in names.replace(" @", ",@").split(",") if name}
    return meanings


def _english(cell: str, pos: str) -> str:
    """The word of a cell such as "=rain/signpost", as WordNet spells it if it has it."""
    word = cell[1:].partition("/")[0].strip().removeprefix("to ")
    spellings = (word, word.replace(" ", "-"), word.replace("-", " "), word.replace("-", ""), word.removesuffix("s"))
    return next((each for each in spellings if plain_senses(each, pos)), word)


def _equivalents(seeds: Seeds) -> dict[Use, list[str]]:
    """The senses that are given only by an English word so far, with the words that they go with."""
    found = defaultdict(list)
    for seed in seeds.pairs:
        found[_base(seed)].append(seed.collocate)
        found[_collocate(seed)].append(seed.base)
    for note in seeds.senses:
        found[note[:3]] += note.prepositions.split(", ")
    return {use: partners for use, partners in found.items() if use[2].startswith("=")}
