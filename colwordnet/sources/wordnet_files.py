"""Read Princeton's database files (see wndb(5) and senseidx(5)), and refuse any other numbering."""

import hashlib
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.records import Row

ILI_ORDER = ("adj", "adv", "verb", "noun")  # a synset's ILI number is its position in these files
SYNSET_TYPES = dict(zip("12345", "nvars", strict=True))
# Of each sense key with its synset id, so that line ends and gloss repairs do not matter.
FINGERPRINTS = {
    "3.0": "4be963450f5a286238d600011efa7da56b2ce924004c30d109107dfd37c31905",
    "3.1": "450fa9c7b3385397aa3552e853e36c96d7edcafd2df14e6fc58d9bea8cd332f0",
}


class Synset(Row, frozen=True):
    """A synset, with all that the engine reads of it."""

    id: str
    ili: int
    wn31: str | None
    lexfile: int
    lemmas: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    pointers: tuple[tuple[str, str], ...]  # symbol and target synset
    frames: tuple[int, ...]  # of a verb

    def related(self, *symbols: str) -> list[str]:
        return [target for symbol, target in self.pointers if symbol in symbols]


class WordSense(Row, frozen=True):
    key: str
    synset: str
    number: int
    count: int  # how often SemCor has it


def read_wordnet(folder: Path, folder31: Path) -> tuple[list[Synset], list[WordSense]]:
    senses = _senses(folder, "3.0")
    later = {sense.key: sense.synset for sense in _senses(folder31, "3.1")}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for sense in senses:
        if sense.key in later:
            votes[sense.synset][later[sense.key]] += 1
    ids = {sense.synset for sense in senses}
    lines = [line for name in ILI_ORDER for line in _lines(folder / f"data.{name}") if not line.startswith(" ")]
    if len(lines) != len(ids) or {f"{line[:8]}-{line[12:13]}" for line in lines} != ids or not _in_order(lines):
        raise _not_princeton(folder, "3.0")
    return [_synset(line, ili, votes, ids) for ili, line in enumerate(lines, 1)], senses


def _in_order(lines: list[str]) -> bool:
    return sum(a[:8] > b[:8] for a, b in pairwise(lines)) == len(ILI_ORDER) - 1


def _senses(folder: Path, version: str) -> list[WordSense]:
    rows = [line.split() for line in _lines(folder / "index.sense")]
    if (
        hashlib.sha256(" ".join(sorted(" ".join(row[:2]) for row in rows)).encode()).hexdigest()
        != FINGERPRINTS[version]
    ):
        raise _not_princeton(folder, version)
    return [
        WordSense(key, f"{offset}-{SYNSET_TYPES[key[key.index('%') + 1]]}", int(number), int(count))
        for key, offset, number, count in rows
    ]


def _synset(line: str, ili: int, votes: dict[str, Counter[str]], ids: set[str]) -> Synset:
    head, _, gloss = line.partition("|")
    offset, lexfile, kind, size, *fields = head.split()
    words, fields = fields[: 2 * int(size, 16) : 2], fields[2 * int(size, 16) :]
    links, frames = fields[1 : 1 + 4 * int(fields[0])], fields[1 + 4 * int(fields[0]) :]
    # Pointers write "a" for satellites too.
    targets = [
        f"{to}-{pos}" if f"{to}-{pos}" in ids else f"{to}-s" for to, pos in zip(links[1::4], links[2::4], strict=True)
    ]
    id = f"{offset}-{kind}"
    definition, *rest = re.split(r'[;:,]\s*(?=")', gloss.strip(), maxsplit=1)
    return Synset(
        id,
        ili,
        votes[id].most_common(1)[0][0] if id in votes else None,
        int(lexfile),
        tuple(re.sub(r"\((a|p|ip)\)$", "", word).replace("_", " ") for word in words),
        definition.strip("; "),
        tuple(re.findall(r'"([^"]+)"', "".join(rest))),
        tuple(dict.fromkeys(zip(links[::4], targets, strict=True))),
        tuple(sorted({int(number) for number in frames[2::3]})),
    )


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8").splitlines()
    except (FileNotFoundError, UnicodeDecodeError) as error:
        raise ColWordNetError(f"The WordNet in {path.parent} is incomplete or damaged: {error}") from error


def _not_princeton(folder: Path, version: str) -> ColWordNetError:
    return ColWordNetError(
        f"The WordNet in {folder} does not have Princeton's {version} offsets, so its IRIs would be wrong. "
        "Take it off NLTK's data path, and the right one will be fetched."
    )
