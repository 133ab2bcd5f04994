"""/check: one page for a phrase or a text. It marks mistakes and good collocations, and applies a suggestion."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from colwordnet.checking.judge import judge_of
from colwordnet.checking.phrases import MAX_WORDS
from colwordnet.checking.records import Check, Flag
from colwordnet.checking.verdict import check
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.languages import load_language
from colwordnet.text.annotation import Annotation
from colwordnet.web import entries
from colwordnet.web.exchange import graph_of, is_private, language_of, level_of, page
from colwordnet.web.negotiation import Refusal
from colwordnet.web.searching import Leads, leads
from colwordnet.web.text_tools import MAX_CHARACTERS, megabytes_to_fetch, missing_extra, read_form

PHRASE_WORDS = 5  # with more words, or with a sentence's punctuation, it is a text
_CHANGE = re.compile(r"([0-9]{1,6}) ([0-9]{1,6}) (.*)", re.DOTALL)


class Stretch(NamedTuple):
    text: str
    kind: str = ""  # "mistake" or "good"
    number: int = 0  # its place in the list of that kind


@dataclass
class Findings:
    """Filled in step by step, so that the page shows what was found before a step failed."""

    phrase: Check | None = None
    leads: Leads | None = None
    is_text: bool = False
    mistakes: list[Flag] | None = None  # None where the language has no known mistakes to look for
    good: list[Annotation] = field(default_factory=list)


async def writing(request: Request) -> Response:
    form, graph, missing = await read_form(request), graph_of(request), missing_extra()
    text = _applied((form.get("text") or form.get("q", "")).replace("\r\n", "\n"), form.get("apply", ""))
    language = load_language(form.get("language") or language_of(request)).code
    dictionary = await run_in_threadpool(graph.dictionary, language)
    found, status, problem, words = Findings(), 200, "", len(text.split())
    is_phrase = words <= MAX_WORDS if missing else words <= PHRASE_WORDS and not re.search(r"[.!?\n]", text.strip())
    try:
        if words and is_phrase:
            await run_in_threadpool(_check_phrase, request, text.strip(), language, found)
        elif words and missing:
            raise Refusal(400, f"Only phrases of up to {MAX_WORDS} words can be checked here.")
        elif words:
            await _check_text(request, text, dictionary, found)
    except (ColWordNetError, Refusal) as error:
        status, problem = getattr(error, "status", 400), str(error)
    return page(
        request,
        "writing",
        status,
        **vars(found),
        stretches=stretches(text, found.mistakes or [], found.good) if found.is_text else [],
        text=text,
        typed=form.get("q", ""),
        language=language,
        problem=problem,
        limit=MAX_CHARACTERS,
        phrase_words=MAX_WORDS,
        is_missing=bool(missing),
        remedy=missing if is_private(request) else "",
        to_fetch=0 if missing else megabytes_to_fetch(language),
        pieces=partial(entries.pieces, dictionary),
    )


def _applied(text: str, change: str) -> str:
    """`change` is a suggestion's start, end and words, with spaces between."""
    match = _CHANGE.fullmatch(change)
    return text[: int(match[1])] + match[3] + text[int(match[2]) :] if match else text


def _check_phrase(request: Request, text: str, language: str, found: Findings) -> None:
    graph = graph_of(request)
    found.leads = leads(graph, language, text)
    found.phrase = check(text, graph=graph, min_confidence=level_of(request), language=language)


async def _check_text(request: Request, text: str, dictionary: Dictionary, found: Findings) -> None:
    run, graph = request.app.state.text_tools.run, graph_of(request)
    if await run_in_threadpool(lambda: judge_of(dictionary).has_evidence):
        found.mistakes = await run("proofread", text, graph, dictionary.language)
        found.is_text = True
    annotations = await run("annotate", text, graph, dictionary.language)
    found.good = [each for each in annotations if each.edge and not _is_flagged(each, found.mistakes or [])]
    found.is_text = True


def _is_flagged(pair: Annotation, mistakes: Sequence[Flag]) -> bool:
    """Whether a mistake lies within the pair, as a wrong preposition between its words does."""
    start, *_, end = sorted((*pair.base_span, *pair.collocate_span))
    return any(start < each.span[1] and each.span[0] < end for each in mistakes)


def stretches(text: str, mistakes: Sequence[Flag], good: Sequence[Annotation]) -> list[Stretch]:
    """The whole text, cut where a mark starts or ends. A word of two collocations shows the first."""
    spans = [(each.span, "mistake", number) for number, each in enumerate(mistakes)]
    spans += [(span, "good", n) for n, each in enumerate(good) for span in (each.base_span, each.collocate_span)]
    marks = {place: (kind, number) for span, kind, number in reversed(spans) for place in range(*span)}
    cuts = sorted({0, len(text), *(end for span, _, _ in spans for end in span)})
    return [Stretch(text[start:end], *marks.get(start, ())) for start, end in pairwise(cuts)]
