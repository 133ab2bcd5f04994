"""/check: one page for a phrase or a text. It marks mistakes and good collocations, and applies a suggestion."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from colwordnet.checking.phrases import MAX_WORDS
from colwordnet.checking.records import Flag
from colwordnet.checking.verdict import check
from colwordnet.errors import ColWordNetError
from colwordnet.languages import load_language
from colwordnet.text.annotation import Annotation
from colwordnet.web import entries
from colwordnet.web.exchange import graph_of, is_private, language_of, level_of, page
from colwordnet.web.negotiation import Refusal
from colwordnet.web.searching import leads
from colwordnet.web.text_tools import MAX_CHARACTERS, megabytes_to_fetch, missing_extra, read_form

PHRASE_WORDS = 5  # with more words, or with a sentence's punctuation, it is a text
_CHANGE = re.compile(r"([0-9]{1,6}) ([0-9]{1,6}) (.*)", re.DOTALL)


class Stretch(NamedTuple):
    text: str
    kind: str = ""  # "mistake" or "good"
    number: int = 0  # its place in the list of that kind


async def writing(request: Request) -> Response:
    form = await read_form(request)
    text = _applied((form.get("text") or form.get("q", "")).replace("\r\n", "\n"), form.get("apply", ""))
    language, missing = form.get("language") or language_of(request), missing_extra()
    language = load_language(language).code
    found: dict[str, Any] = {"phrase": None, "leads": None, "mistakes": [], "good": [], "stretches": []}
    status, problem, words = 200, "", len(text.split())
    is_phrase = words <= MAX_WORDS if missing else words <= PHRASE_WORDS and not re.search(r"[.!?\n]", text.strip())
    try:
        if words and is_phrase:
            await run_in_threadpool(_check_phrase, request, text.strip(), language, found)
        elif words and missing:
            raise Refusal(400, f"Only phrases of up to {MAX_WORDS} words can be checked here.")
        elif words:
            await _check_text(request, text, language, found)
    except (ColWordNetError, Refusal) as error:
        status, problem = getattr(error, "status", 400), str(error)
    graph = graph_of(request)
    return page(
        request,
        "writing",
        status,
        **found,
        text=text,
        typed=form.get("q", ""),
        language=language,
        problem=problem,
        limit=MAX_CHARACTERS,
        phrase_words=MAX_WORDS,
        is_missing=bool(missing),
        remedy=missing if is_private(request) else "",
        to_fetch=0 if missing else megabytes_to_fetch(language),
        pieces=partial(entries.pieces, graph.dictionary(language)),
    )


def _applied(text: str, change: str) -> str:
    """`change` is a suggestion's start, end and words, with spaces between."""
    match = _CHANGE.fullmatch(change)
    return text[: int(match[1])] + match[3] + text[int(match[2]) :] if match else text


def _check_phrase(request: Request, text: str, language: str, found: dict[str, Any]) -> None:
    graph = graph_of(request)
    found["leads"] = leads(graph, language, text)
    found["phrase"] = check(text, graph=graph, min_confidence=level_of(request), language=language)


async def _check_text(request: Request, text: str, language: str, found: dict[str, Any]) -> None:
    """The mistakes are shown even if the good collocations cannot be."""
    run, graph = request.app.state.text_tools.run, graph_of(request)
    found["mistakes"] = mistakes = await run("proofread", text, graph, language)
    found["stretches"] = stretches(text, mistakes, [])
    annotations = await run("annotate", text, graph, language)
    found["good"] = good = [each for each in annotations if each.edge and not _is_flagged(each, mistakes)]
    found["stretches"] = stretches(text, mistakes, good)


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
