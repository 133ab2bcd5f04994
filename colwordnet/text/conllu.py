"""Read CoNLL-U (universaldependencies.org/format.html) a sentence at a time, naming the line of each fault."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from colwordnet.errors import ColWordNetError

MAX_WORDS = 2_000  # of a sentence
PARTS_OF_SPEECH = {"NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET", "NUM", "ADP", "PART", "INTJ"}
PARTS_OF_SPEECH |= {
    "CCONJ",
    "SCONJ",
    "CONJ",
    "PUNCT",
    "SYM",
    "X",
    "SPACE",
    "",
}  # CONJ is from version 1; SPACE is spaCy's


class ParsedWord(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str
    features: str
    head: int  # from 0; the root is its own head
    relation: str
    start: int  # in the sentence's text; the words of a contraction ("del") share its offsets
    end: int


def read_sentences(name: str, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, tuple[ParsedWord, ...]]]:
    """Each sentence's number, text and parse. One that lacks heads, lemmas or parts of speech has no parse."""
    rows: list[tuple[int, list[str]]] = []
    count, text = 0, ""
    for number, line in chain(lines, [(0, "")]):
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            text = value.strip() if key.strip() == "text" else text
        elif line.strip():
            cells = [cell.strip(" \n") for cell in line.rstrip().split("\t")]
            if len(cells) != 10 or not all(cells[:2]):
                raise ColWordNetError(f"{name}, line {number}: a CoNLL-U word has ten columns with tabs between them.")
            if len(rows) >= MAX_WORDS:
                raise ColWordNetError(f"{name}, line {number}: a sentence has at most {MAX_WORDS:,} words.")
            rows.append((number, cells))
        elif rows:
            count += 1
            yield count, *_sentence(name, rows, text)
            rows, text = [], ""


def _sentence(name: str, rows: list[tuple[int, list[str]]], stated: str) -> tuple[str, tuple[ParsedWord, ...]]:
    words: list[tuple[int, list[str]]] = []
    tokens: list[list[str]] = []  # as written: a contraction is one token of several words
    token_of, contracted_until = [], 0
    for number, cells in rows:
        first, dash, last = cells[0].partition("-")
        if "." in first:  # an empty node of the enhanced graph
            continue
        if first != str(len(words) + 1) or (dash and not _is_number(last)):
            raise ColWordNetError(f"{name}, line {number}: word {len(words) + 1} should come here, not {cells[0]!r}.")
        if dash or int(first) > contracted_until:
            tokens.append(cells)
        if dash:
            contracted_until = int(last)
        else:
            words.append((number, cells))
            token_of.append(len(tokens) - 1)
    spelled = "".join(cells[1] + " " * ("SpaceAfter=No" not in cells[9]) for cells in tokens).rstrip()
    text = stated if _spans(stated, tokens) else spelled
    if any(all(cells[column] == "_" for _, cells in words) for column in (2, 3, 6)):
        return text, ()
    spans = _spans(text, tokens)
    parse = tuple(
        _word(f"{name}, line {number}", cells, len(words), spans[token])
        for (number, cells), token in zip(words, token_of, strict=True)
    )
    if _has_cycle([word.head for word in parse]):
        raise ColWordNetError(f"{name}, line {rows[0][0]}: the heads of this sentence form a cycle.")
    return text, parse


def _word(place: str, cells: list[str], length: int, span: tuple[int, int]) -> ParsedWord:
    id, form, lemma, pos, tag, features, head, relation = ("" if cell == "_" else cell for cell in cells[:8])
    if not _is_number(head) or int(head) > length:
        raise ColWordNetError(f"{place}: the head {cells[6]!r} is not a word of the sentence.")
    if pos.upper() not in PARTS_OF_SPEECH:
        raise ColWordNetError(f"{place}: {pos!r} is not a universal part of speech.")
    if features and any(feature.count("=") != 1 for feature in features.split("|")):
        raise ColWordNetError(f"{place}: features look like Number=Sing|Person=3, not {features!r}.")
    relation = (relation.lower() or "dep") if int(head) else "ROOT"
    return ParsedWord(form or "_", lemma, pos.upper(), tag, features, (int(head) or int(id)) - 1, relation, *span)


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10


def _spans(text: str, tokens: list[list[str]]) -> list[tuple[int, int]]:
    """Where the tokens are in the text; nothing if one is not there."""
    spans, end = [], 0
    for cells in tokens:
        if (start := text.find(cells[1], end)) < 0:
            return []
        end = start + len(cells[1])
        spans.append((start, end))
    return spans


def _has_cycle(heads: list[int]) -> bool:
    """Doubling each word's step up the tree brings all to a root, unless there is a cycle."""
    above = heads
    for _ in range(len(heads).bit_length()):
        above = [above[word] for word in above]
    return any(heads[word] != word for word in above)
