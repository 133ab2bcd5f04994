"""Headwords with their nominations, to be answered as entries.md says."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import simplemma
from wordfreq import top_n_list, word_frequency

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.languages import load_language
from colwordnet.learn.headwords import form_readings
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import lemma_of
from colwordnet.lexicon.spelling import normal_word
from colwordnet.lexicon.table import NO_SENSE
from colwordnet.model.counts import shipped_counts
from colwordnet.model.seeds import Headword, Seed, Seeds, SenseNote
from colwordnet.rdf.iris import is_synset_id
from colwordnet.sources.wordnet import load_wordnet
from labelling.batches import answered, gloss, language_option, plain_senses, round_argument, write_batches
from labelling.notation import LETTERS, read_entry

NOMINATIONS = {"A": 12, "V": 12, "S": 4, "N": 8, "O": 3, "R": 8}
GUESSES = 8
SENSES_SHOWN = 6
Key = tuple[str, str]  # a word and its part of speech


@click.group()
def entries() -> None:
    """Write entries."""


@entries.command()
@round_argument
@language_option
@click.option("--forms", default=35_000, show_default=True, help="Take the headwords of this many commonest forms.")
@click.option("--first", default=5000, show_default=True, help="How many headwords, the commonest first.")
@click.option("--size", default=60_000, show_default=True, help="Characters in a batch.")
@click.option("--after", default=0, help="Leave out this many commonest forms, if the language is not English.")
@click.option("--new", is_flag=True, help="Only the English headwords that no labeller has gone through.")
def cut(folder: Path, language: str, forms: int, first: int, size: int, after: int, new: bool) -> None:
    seeds = Seeds.read(language)
    if language != "en":
        lemmas = [simplemma.lemmatize(form, language) for form in top_n_list(language, forms)]
        done = {*lemmas[:after], *(each.word for each in seeds.headwords)}
        words = [word for word in dict.fromkeys(lemmas) if word not in done and _is_common_word(word, language)]
        write_batches(folder, language, words[:first], size // 50)
        return
    own, notes = _by_headword(seeds.pairs), {note[:3]: note for note in seeds.senses}
    free = {each[:2]: set(each.free_pairs()) for each in seeds.headwords}
    keys = [key for key in english_headwords(forms) if not (new and key in free)]
    items = (_shown(key, own[key], notes, free.get(key, set())) for key in keys[:first])
    write_batches(folder, language, items, size)


@entries.command()
@round_argument
@language_option
def merge(folder: Path, language: str) -> None:
    seeds = Seeds.read(language)
    own, notes = _by_headword(seeds.pairs), {note[:3]: note for note in seeds.senses}
    free = {each[:2]: each.free_pairs() for each in seeds.headwords}
    headwords, before, unread = {each[:2]: each for each in seeds.headwords}, len(seeds.pairs), []
    for batch, answer in answered(folder, language):
        nominated = dict(_nominations(batch))
        for line in answer:
            entry = read_entry(line, load_language(language))
            if entry is None or not _is_sense(entry.note):
                unread.append(line[:60])
                continue
            key, old = entry.note[:2], notes.get(entry.note[:3], entry.note)
            prepositions = dict.fromkeys(filter(None, f"{old.prepositions}, {entry.note.prepositions}".split(", ")))
            notes[old[:3]] = old._replace(
                signpost=old.signpost or entry.note.signpost, prepositions=", ".join(prepositions)
            )
            own[key] = _merged(own[key], entry.seeds, entry.struck, entry.note.sense)
            nominated.setdefault(key, [])
            unread += entry.unread
        for key, pairs in nominated.items():
            free[key] = [*free.get(key, ()), *pairs]
            headwords[key] = Headword(*key, "all", _free_cell(free[key], own[key]))
    seeds.pairs, seeds.headwords = [seed for alike in own.values() for seed in alike], list(headwords.values())
    seeds.pairs = _as_lemmas(seeds.pairs, language) if language != "en" else seeds.pairs
    seeds.senses = [note for note in notes.values() if any(note[3:])]
    seeds.write()
    (folder / f"unread-{language}.txt").write_text("\n".join(unread), encoding="utf-8")
    click.echo(f"Added {len(seeds.pairs) - before:,} seeds; {len(unread):,} items are in unread-{language}.txt")


@entries.command()
@round_argument
@language_option
@click.option("--first", default=2000, show_default=True, help="How many nouns, the commonest first.")
@click.option("--size", default=60_000, show_default=True, help="Characters in a batch.")
def cut_again(folder: Path, language: str, first: int, size: int) -> None:
    """Show the nouns of a language other than English with their seeds, for a second writing."""
    seeds = Seeds.read(language)
    own, notes, items = _by_headword(seeds.pairs), {note[:3]: note for note in seeds.senses}, []
    nouns = sorted((word for word, pos in own if pos == "n"), key=lambda word: -word_frequency(word, language))
    for word in [word for word in nouns if word.isalpha()][:first]:
        for sense, has in _lists(own[word, "n"]).items():
            gender = notes[word, "n", sense].gender[:1] if (word, "n", sense) in notes else ""
            about = "0" if sense == NO_SENSE else f"{sense} ({gloss(sense, 6)})"
            items.append(f"{word} {gender or 'n'} {about} has {has}")
    write_batches(folder, language, items, size)


def _lists(own: list[Seed]) -> dict[str, str]:
    """Each sense's collocates, by category."""
    has = defaultdict(lambda: defaultdict(list))
    for seed in own:
        if seed.accepted:
            has[seed.base_sense][seed.category].append(seed.collocate.replace(" ", "_"))
    return {
        sense: "; ".join(f"{category}: {' '.join(words)}" for category, words in lists.items())
        for sense, lists in has.items()
    }


def _is_common_word(word: str, language: str) -> bool:
    return word.isalpha() and word.islower() and simplemma.is_known(word, language)


def _by_headword(seeds: list[Seed]) -> dict[Key, list[Seed]]:
    found = defaultdict(list)
    for seed in seeds:
        found[seed.base, CONSTRUCTIONS[seed.construction].base].append(seed)
    return found


def english_headwords(forms: int) -> list[Key]:
    uses = Counter[Key]()
    for form in top_n_list("en", forms):
        for key, share in form_readings(form).items():
            uses[key] += share * word_frequency(form, "en")
    return [(word, pos) for (word, pos), _ in uses.most_common() if pos != "r" and len(word) > 2]


def _shown(key: Key, own: list[Seed], notes: dict[tuple, SenseNote], free: set[tuple[str, str]]) -> str:
    has = _lists(own)
    senses = {str(sense.number): gloss(sense.synset) for sense in plain_senses(*key)}
    lines = [f"## {key[0]} {key[1]}"]
    for place, (number, text) in enumerate((senses | ({"none": ""} if "none" in has else {})).items()):
        if number in has or place < SENSES_SHOWN:
            note = notes.get((*key, number))
            listed = has.get(number, "")
            signpost = f'"{note.signpost}" ' if note and note.signpost else ""
            lines.append(f"{number.replace('none', '0')} {signpost}{text}" + f" | has {listed}" * bool(listed))
    judged = free | {(seed.construction, seed.collocate) for seed in own}
    groups = [f"{letter} {', '.join(words)}" for letter, words in _nominate(key, judged) if words]
    return "\n".join(lines + [f"? {'; '.join(groups)}"] * bool(groups))


def _nominate(key: Key, judged: set[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    """By letter: the pairs that the text ties most closely, and the ranker's guesses."""
    counts, release = shipped_counts("en"), release_dictionary("en")
    predicted = [edge for edge in release.word_edges(*key) if release.activities[edge.activity].origin == "predicted"]
    for (pos, letter), construction in LETTERS.items():
        if pos == key[1]:
            scores = {
                word: counts.log_dice(key[0], name, word) + seen.ngram
                for (name, word), seen in counts.of_base(key[0]).items()
                if name == construction and seen.count + bool(seen.ngram) > 1 and (name, word) not in judged
            }
            guesses = [lemma_of(edge.collocate) for edge in predicted[:GUESSES] if edge.construction == construction]
            words = [*sorted(scores, key=scores.__getitem__, reverse=True)[: NOMINATIONS[letter]], *guesses]
            yield (
                letter,
                [word.replace(" ", "_") for word in dict.fromkeys(words) if (construction, word) not in judged],
            )


def _nominations(batch: list[str]) -> Iterator[tuple[Key, list[tuple[str, str]]]]:
    """Each headword of a batch, with the pairs that were shown for it."""
    for shown in "\n".join(batch).split("## ")[1:]:
        word, pos = shown.partition("\n")[0].rsplit(" ", 1)
        groups = [group for line in re.findall(r"(?m)^\? (.*)", shown) for group in line.split("; ")]
        pairs = [(LETTERS.get((pos, group[0])), each) for group in groups for each in group[2:].split(", ")]
        yield (word, pos), [(name, normal_word(each.replace("~", ""))) for name, each in pairs if name]


def _is_sense(note: SenseNote) -> bool:
    if is_synset_id(note.sense):
        return note.sense in load_wordnet().synsets
    return not note.sense.isdecimal() or int(note.sense) in {sense.number for sense in plain_senses(*note[:2])}


def _merged(own: list[Seed], new: list[Seed], struck: list[str], sense: str) -> list[Seed]:
    """A seed that is written again moves. An essential one goes to the head of its list, and the rest to its end.

    With another preposition it is another seed: "take for a walk" does not move "take a walk".
    """
    own = [
        seed._replace(verdict="reject") if seed.collocate in struck and seed.base_sense == sense else seed
        for seed in own
    ]
    first = []
    for seed in new:
        same = [old for old in own if (old.construction, old.collocate) == (seed.construction, seed.collocate)]
        same = [old for old in same if old.preposition == seed.preposition or old.category == seed.category]
        listed = [old for old in same if old.accepted and old.base_sense == seed.base_sense]
        kept = next((old for old in listed if old.category == seed.category), None)
        seed = seed._replace(collocate_sense=listed[0].collocate_sense) if listed else seed
        stale = [
            old
            for old in same
            if old is not kept and (old in listed or (old.category == seed.category and not old.accepted))
        ]
        own = [old for old in own if old not in stale]
        if seed.essential:
            own, first = [old for old in own if old is not kept], [*first, seed]
        elif not kept:
            own.append(seed)
    return list(dict.fromkeys(first + own))


def _as_lemmas(seeds: list[Seed], language: str) -> list[Seed]:
    """An adjective or a verb that was written inflected gets the dictionary form that other seeds have."""
    uses = Counter((seed.collocate, CONSTRUCTIONS[seed.construction].collocate) for seed in seeds)
    lemmas = {
        (form, pos): word
        for (word, pos), count in reversed(uses.most_common())
        if pos in "av"
        for form, _ in load_language(language).forms(word, pos)
        if uses[form, pos] <= count and (form, pos) in uses
    }
    fixed = (
        seed._replace(
            collocate=lemmas.get((seed.collocate, CONSTRUCTIONS[seed.construction].collocate), seed.collocate)
        )
        for seed in seeds
    )
    return list(dict.fromkeys(fixed))


def _free_cell(nominated: list[tuple[str, str]], own: list[Seed]) -> str:
    """A nomination that was taken in another construction, or as part of a longer verb, is not free."""
    taken, groups = {part for seed in own for part in (seed.collocate, seed.collocate.split()[0])}, defaultdict(list)
    for construction, word in dict.fromkeys(nominated):
        if word not in taken:
            groups[construction].append(word)
    return "; ".join(f"{construction}: {', '.join(words)}" for construction, words in groups.items())
