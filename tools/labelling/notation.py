"""Read the notation of entries.md."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from colwordnet.languages.language import Language
from colwordnet.lexicon.categories import CATEGORIES, CONSTRUCTIONS
from colwordnet.lexicon.records import Word, Wording
from colwordnet.lexicon.spelling import normal_word
from colwordnet.lexicon.table import NO_SENSE
from colwordnet.lexicon.wording import OBJECTS, PASSIVE_AUXILIARIES
from colwordnet.model.seeds import Seed, SenseNote
from colwordnet.sources.wordnet import load_wordnet

LETTERS = {  # by the headword's part of speech
    ("n", "A"): "adjective-noun",
    ("n", "V"): "verb-noun",
    ("n", "S"): "noun-verb",
    ("n", "N"): "noun-noun",
    ("n", "O"): "noun-of-noun",
    ("v", "R"): "adverb-verb",
    ("a", "R"): "adverb-adjective",
    ("a", "V"): "verb-adjective",
}
_GENDERS = {"m": "masculine", "f": "feminine", "mf": "masculine", "m/f": "masculine"}
_HEAD = re.compile(r'(.+?) (n|v|a|mf|m/f|m|f) (\d{8}-[nvasr]|\d+|=[^"]+?)\s*(?:"([^"]*)")?\s*')
_GROUP = re.compile(r"\s*([A-Z])\s*(\w*):(.*)")
_VERB_PREPOSITIONS = ("for", "with", "to", "into", "from", "at", "of", "on", "upon", "in", "through", "by")
_STAND_IN = Word("~", "n", (("~s", "plural"), ("~es", "plural"), ("~x", "plural")))


class Entry(NamedTuple):
    note: SenseNote
    seeds: list[Seed]
    struck: list[str]  # collocates
    unread: list[str]


def read_entry(line: str, language: Language) -> Entry | None:
    head, *groups = line.split("|")
    if not (match := _HEAD.fullmatch(head)):
        return None
    word, pos, sense, signpost = normal_word(match[1]), match[2], match[3], (match[4] or "").strip()
    sense = NO_SENSE if sense == "0" else f"{normal_word(sense)}/{signpost}" if sense[0] == "=" else sense
    entry = Entry(SenseNote(word, "n" if pos in _GENDERS else pos, sense, _GENDERS.get(pos, ""), signpost), [], [], [])
    for group in groups:
        letter, category, text = found.groups() if (found := _GROUP.fullmatch(group)) else ("", "", group)
        items = [" ".join(item.replace("’", "'").split()) for item in text.split(",") if item.strip()]
        if letter == "P":
            patterns = ", ".join(item.replace("!", "").replace("_", " ") for item in items if "~" in item)
            entry = entry._replace(note=entry.note._replace(prepositions=patterns))
        elif letter == "X":
            entry.struck.extend(map(normal_word, items))
        else:
            for item in items:
                seeds = list(_read_item(item, entry.note, letter, category, language))
                entry.seeds.extend(seeds)
                entry.unread.extend([] if seeds else [f"{word}: {letter} {item}"])
    return entry


def _read_item(item: str, note: SenseNote, letter: str, category: str, language: Language) -> Iterator[Seed]:
    construction = LETTERS.get((note.pos, letter))
    if construction is None or re.search(r'[()/"?=]|\w~|~(?!(s|es|x)?\b)[^ !]', item.replace("~!", "~ ")):
        return
    words = re.sub(r"\b([dl]')(?=\S)", r"\1 ", item.replace("!", "").lower()).split() if language.code == "fr" else []
    words = words or item.replace("!", "").lower().split()
    if construction == "noun-of-noun" and _links(words, language)[:1] not in ([language.settings["of"]], ["d'"]):
        construction = "noun-noun"
    if not (collocate := _collocate(words, construction, language)):
        return
    if language.code == "en":
        collocate, construction, words = _in_english(collocate, construction, words)
    wording = _wording(words, collocate, construction, note, language)
    if wording is None or collocate == note.word:
        return
    if category not in CATEGORIES or construction not in CATEGORIES[category].constructions:
        category = "typical"
    seed = Seed(note.word, note.sense, construction, category, collocate, essential="yes" * ("!" in item))
    yield seed.worded(wording)


def _links(words: list[str], language: Language) -> list[str]:
    """The prepositions of an item."""
    return [language.articles.get(word, (word,))[0] or word for word in words if word in language.prepositions]


def _collocate(words: list[str], construction: str, language: Language) -> str:
    """The item's one content word. An item with several, such as "take a deep ~", is no pair."""
    if construction in ("verb-noun", "verb-adjective"):
        words = (
            words[1:]
            if words[0] in PASSIVE_AUXILIARIES and len(words) > 1 and not _is_grammar(words[1], language)
            else words
        )
        first = 2 if words[0] == "se" else 1
        rest = [word for word in words[first:] if not all(_is_grammar(part, language) for part in word.split("_"))]
        return "" if rest or words[0].startswith("~") else normal_word(" ".join(words[:first]))
    if CONSTRUCTIONS[construction].collocate != "n":
        kept = [word for word in words if not word.startswith("~")]
        kept = kept[1:] if construction == "noun-verb" and len(kept) > 1 and kept[0] in language.articles else kept
        return normal_word(" ".join(kept).replace("' ", "'"))
    content = [word for word in words if not _is_grammar(word, language)]
    return normal_word(content[0]) if len(content) == 1 else ""


def _is_grammar(word: str, language: Language) -> bool:
    return word.startswith("~") or any(word in words for words in (language.articles, language.prepositions, OBJECTS))


def _in_english(collocate: str, construction: str, words: list[str]) -> tuple[str, str, list[str]]:
    """A noun that was given as an adjective makes a compound, and a verb's own preposition leaves the verb."""
    senses = load_wordnet().senses
    only_a_noun = senses(collocate, "n") and not senses(collocate, "a") and not collocate.endswith(("ing", "ed"))
    if construction == "adjective-noun" and only_a_noun:
        return collocate, "noun-noun", words if len(words) > 1 else [*words, "~"]
    verb, _, last = collocate.rpartition(" ")
    if construction == "verb-noun" and last in _VERB_PREPOSITIONS and senses(verb, "v") and not senses(collocate, "v"):
        return verb, construction, words
    return collocate, construction, words


def _wording(
    words: list[str], collocate: str, construction: str, note: SenseNote, language: Language
) -> Wording | None:
    plain = language.plain_wording(construction)
    if not any(word.startswith("~") for word in words):
        wording = None if CONSTRUCTIONS[construction].collocate == "n" or construction == "verb-noun" else plain
    else:
        wording = language.read_wording(normal_word(" ".join(words)), _STAND_IN, collocate, construction)
    if wording and note.pos == "n" and language.is_plural(note.word):
        wording = replace(wording, plural=True)
    if wording and construction == "noun-verb" and language.code != "en":  # a Romance subject needs its article
        wording = replace(wording, determiner=wording.determiner or "the")
    return wording
