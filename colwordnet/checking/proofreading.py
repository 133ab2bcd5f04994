"""Find the mistakes of a text."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy.tokens import Doc

from colwordnet.checking.judge import Judge, judge_of
from colwordnet.checking.parsed import read_parse
from colwordnet.checking.records import Flag
from colwordnet.checking.repairs import Finding, applied
from colwordnet.errors import ColWordNetError
from colwordnet.files import Paths, as_paths
from colwordnet.graph.graph import Graph
from colwordnet.graph.graph import open as open_graph
from colwordnet.text.corpus import Passage, batches, read_corpus, split_text
from colwordnet.text.parsing import locator, parse_passages

SLIP_THRESHOLD = 0.8
CHARACTERS_AT_ONCE = 50_000


def proofread(text: str, *, graph: Graph | None = None, language: str = "en") -> list[Flag]:
    """The text's mistakes of collocation, preposition, article and number, in reading order."""
    return list(_proofread(split_text(text.encode(errors="replace").decode()), graph, language))


def proofread_files(
    paths: Paths,
    *,
    input_format: str | None = None,
    field: str = "text",
    graph: Graph | None = None,
    language: str = "en",
) -> Iterator[Flag]:
    """Stream the mistakes of files and folders, in any format that `annotate` reads. "-" is standard input."""
    return _proofread(read_corpus(as_paths(paths), input_format, field), graph, language)


def _proofread(passages: Iterable[Passage], graph: Graph | None, language: str) -> Iterator[Flag]:
    judge, lines = judge_of((graph or open_graph()).dictionary(language)), _Lines()
    if not judge.has_evidence:
        name = judge.grammar.language.name
        raise ColWordNetError(f"{name} cannot be proofread, since the graph has no known mistakes in it.")
    for batch in batches(passages, CHARACTERS_AT_ONCE):
        for passage, doc in zip(batch, parse_passages(batch, judge.dictionary.language), strict=True):
            lines.enter(passage)
            for finding in judge.findings(read_parse(doc, judge.grammar, judge.may_fault), SLIP_THRESHOLD):
                flag = _flag(finding, passage, doc, judge)
                line, column = lines.place(flag.span[0])
                yield flag._replace(line=line, column=column)


def _flag(finding: Finding, passage: Passage, doc: Doc, judge: Judge) -> Flag:
    """The span is as short as the best repair allows, so repairs that reach beyond it are left out."""
    best, text, locate = finding.repairs[0], doc.text, locator(passage, doc)
    start, end = best.span
    fitting = [repair for repair in finding.repairs if start <= repair.span[0] and repair.span[1] <= end]
    words = [locate((start + word.start(), start + word.end())) for word in re.finditer(r"\S+", text[start:end])]
    span = locate((start, end))

    def written(first: int, last: int) -> str:
        return passage.text[first - passage.start : last - passage.start]

    gaps = [written(one[1], other[0]) for one, other in pairwise(words)]
    plain = (applied(repair.edits, text, start, end) for repair in fitting)
    return Flag(
        span,
        written(*span),
        list(dict.fromkeys(_as_written(each, [written(*word) for word in words], gaps) for each in plain)),
        finding.reason,
        finding.confidence,
        finding.kind,
        finding.listed,
        judge.dictionary.collocation(best.edge).edge if best.edge else "",
        passage.document,
    )


def _as_written(suggestion: str, old_words: list[str], gaps: list[str]) -> str:
    """The suggestion with the capitals of the words that it replaces, and the markup that stood between them."""
    words = suggestion.split()
    if "".join(old_words).isupper() and len("".join(old_words)) > 1:
        words = suggestion.upper().split()
    elif words and old_words[0].istitle():
        words[0] = words[0][0].upper() + words[0][1:]
    if len(words) == len(old_words):
        return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
    markup = "".join(gap.strip() for gap in gaps)
    if words and words[-1].lower() == old_words[-1].lower():
        return " ".join([*words[:-1], markup + words[-1]])
    return " ".join(words) + markup


class _Lines:
    """Counts lines through the passages of one document after another."""

    def __init__(self) -> None:
        self._passage, self._line, self._line_start = Passage("", 0, ""), 1, 0

    def enter(self, passage: Passage) -> None:
        if passage.document == self._passage.document:
            self._line, self._line_start = self._line_at(self._passage.start + len(self._passage.text))
        else:
            self._line, self._line_start = 1, 0
        self._passage = passage

    def place(self, offset: int) -> tuple[int, int]:
        line, start = self._line_at(offset)
        return line, offset - start + 1

    def _line_at(self, offset: int) -> tuple[int, int]:
        before = self._passage.text[: offset - self._passage.start]
        breaks = before.count("\n")
        return self._line + breaks, self._passage.start + before.rindex("\n") + 1 if breaks else self._line_start
