"""Score `check` on labelled phrases, and `proofread` on marked paragraphs and on edited prose."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from colwordnet.checking.proofreading import proofread, proofread_files
from colwordnet.checking.records import Check, Flag
from colwordnet.checking.verdict import check
from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths, as_paths, decoded
from colwordnet.graph.graph import Graph
from colwordnet.graph.graph import open as open_graph
from colwordnet.text.corpus import read_corpus

_MARK = re.compile(r"\[([^\[\]]*)=>([^\[\]]*)\]")
TOP = 3  # the suggestions that count in a text


class CheckerScore(NamedTuple):
    measure: str
    count: int  # type: ignore[assignment]
    of: int
    rate: float
    faults: list[str]  # the cases that went wrong


class Marked(NamedTuple):
    start: int
    end: int
    repairs: list[str]


def evaluate_checker(
    *,
    phrases: PathLike | None = None,
    marked: PathLike | None = None,
    prose: Paths | None = None,
    graph: Graph | None = None,
    language: str = "en",
) -> list[CheckerScore]:
    """`phrases` is a TSV file with the columns phrase, verdict (good or mistake) and repair. `marked` is text with
    mistakes as [wrong words=>repair|repair]. `prose` is edited text, in which every flag is a false alarm.

    A mistake counts as known if the checker finds it in its lists, so those that it misses are all among the others.
    """
    if not (phrases or marked or prose):
        raise ColWordNetError("Give labelled phrases, marked paragraphs or edited prose to measure on.")
    graph, scores = graph or open_graph(), list[CheckerScore]()
    scores += _score_phrases(Path(phrases), graph, language) if phrases else ()
    scores += _score_marked(Path(marked), graph, language) if marked else ()
    if prose:
        words = sum(len(passage.text.split()) for passage in read_corpus(as_paths(prose)))
        flags = proofread_files(prose, graph=graph, language=language)
        alarms = [f"{flag.document}:{flag.line}:{flag.column}: {_shown(flag)}" for flag in flags]
        scores.append(_alarms("edited prose", alarms, words))
    return scores


def _successes(measure: str, cases: list[tuple[bool, str]]) -> CheckerScore:
    faults = [text for right, text in cases if not right]
    count = len(cases) - len(faults)
    return CheckerScore(measure, count, len(cases), count / max(len(cases), 1), faults)


def _alarms(text: str, alarms: list[str], words: int) -> CheckerScore:
    measure = f"{text}: false alarms in 1,000 words"
    return CheckerScore(measure, len(alarms), words, 1000 * len(alarms) / max(words, 1), alarms)


def _shown(flag: Flag) -> str:
    return f"{flag.text} -> {'|'.join(flag.suggestions)}. {flag.reason}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:['’]\w+)*", text.lower())


def _score_phrases(path: Path, graph: Graph, language: str) -> Iterator[CheckerScore]:
    lines = decoded(path.read_bytes(), str(path)).splitlines()
    good, mistakes = [], []
    for number, row in enumerate(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE), 2):
        if not row.get("phrase") or row.get("verdict") not in ("good", "mistake"):
            raise ColWordNetError(f"{path}, row {number}: it needs a phrase, and the verdict good or mistake.")
        try:
            result = check(row["phrase"], graph=graph, language=language)
        except ColWordNetError as error:
            raise ColWordNetError(f"{path}, row {number}: {error}") from error
        shown = f"{result.phrase}: {result.verdict} {'|'.join(result.suggestions)}".strip()
        if row["verdict"] == "good":
            good.append((result, shown))
        else:
            right = any(_is_first(repair, result) for repair in (row.get("repair") or "").split("|"))
            mistakes.append((result, right, f"{shown} (wanted {row.get('repair')})"))
    faulted = [shown for result, shown in good if result.verdict == "mistake"]
    yield CheckerScore(
        "good phrases: called a mistake", len(faulted), len(good), len(faulted) / max(len(good), 1), faulted
    )
    yield _successes("good phrases: called known", [(result.known, "") for result, _ in good])._replace(faults=[])
    yield _successes("wrong phrases: right repair first", [each[1:] for each in mistakes])
    unlisted = [(right, shown) for result, right, shown in mistakes if not result.listed]
    yield _successes("the same, of those that are not known mistakes", unlisted)._replace(faults=[])


def _is_first(repair: str, result: Check) -> bool:
    """The repair is the first edge's collocate or pattern, or words that only the first suggestion has."""
    wanted = _words(repair)
    if not wanted or not result.suggestions:
        return False
    if result.kind == "collocate" and result.alternatives:
        edge = result.alternatives[0]
        if wanted in (_words(edge.collocate), _words(edge.pattern)):
            return True
    old, new = (f" {' '.join(_words(text))} " for text in (result.phrase, result.suggestions[0]))
    text = f" {' '.join(wanted)} "
    if text in new and (text not in old or text == new):
        return True
    return (
        result.kind != "collocate"
        and text not in old
        and wanted in [_words(e.pattern) for e in result.alternatives[:1]]
    )


def read_marked(source: str) -> tuple[str, list[Marked]]:
    """The text as the learner wrote it, and its mistakes."""
    text, marks, done = "", [], 0
    for mark in _MARK.finditer(source):
        text += source[done : mark.start()]
        marks.append(Marked(len(text), len(text) + len(mark[1]), mark[2].split("|")))
        text, done = text + mark[1], mark.end()
    return text + source[done:], marks


def _score_marked(path: Path, graph: Graph, language: str) -> Iterator[CheckerScore]:
    text, marks = read_marked(decoded(path.read_bytes(), str(path)))
    if not marks:
        raise ColWordNetError(f"{path} has no mistakes marked as [wrong words=>repair].")
    flags, cases, used = proofread(text, graph=graph, language=language), [], set[tuple[int, int]]()
    for mark in marks:
        near = [flag for flag in flags if flag.span[0] <= mark.end and mark.start <= flag.span[1]]
        used.update(flag.span for flag in near)
        shown = f"{text[mark.start : mark.end]}=>{'|'.join(mark.repairs)}{text[mark.end : mark.end + 30]!r}"
        shown += "".join(f" got {_shown(flag)}" for flag in near)
        cases.append((near, _is_repaired(text, mark, near), shown))
    yield _successes("marked mistakes: flagged", [(bool(near), "") for near, _, _ in cases])._replace(faults=[])
    yield _successes(f"marked mistakes: right repair among {TOP}", [case[1:] for case in cases])
    unlisted = [(right, shown) for near, right, shown in cases if not any(flag.listed for flag in near)]
    yield _successes("the same, of those that are not known mistakes", unlisted)._replace(faults=[])
    alarms = [f"line {flag.line}: {_shown(flag)}" for flag in flags if flag.span not in used]
    yield _alarms("marked paragraphs", alarms, len(text.split()))


def _is_repaired(text: str, mark: Marked, flags: list[Flag]) -> bool:
    """Whether taking suggestions gives the words that a repair gives, however far each reaches."""
    spans = [(mark.start, mark.end), *(flag.span for flag in flags)]
    start, end = min(span[0] for span in spans), max(span[1] for span in spans)
    versions = [text[start:end]]
    for flag in reversed(flags):
        first, last = (place - start for place in flag.span)
        versions += [old[:first] + new + old[last:] for old in versions for new in flag.suggestions[:TOP]]
    wanted = [text[start : mark.start] + repair + text[mark.end : end] for repair in mark.repairs]
    return any(_words(version) in map(_words, wanted) for version in versions[1:])
