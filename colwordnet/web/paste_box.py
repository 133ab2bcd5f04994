"""/annotate: mark the collocations of a pasted text."""

import asyncio
from itertools import pairwise
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from colwordnet.api.annotating import Annotation, annotate
from colwordnet.errors import ColWordNetError
from colwordnet.web.exchange import graph_of, page, read_body, read_fields

MAX_CHARACTERS = 20_000
LANGUAGES = {"en": "English", "es": "Spanish"}


class Stretch(NamedTuple):
    text: str
    role: str = ""  # base or collocate
    annotation: Annotation | None = None


async def paste_box(request: Request) -> Response:
    fields = read_fields(await read_body(request) if request.method == "POST" else request.scope["query_string"])
    text, language = fields.get("text", [""])[0].replace("\r\n", "\n"), fields.get("language", ["en"])[0]
    found, problem = [], ""
    if len(text) > MAX_CHARACTERS:
        problem = f"This box takes {MAX_CHARACTERS:,} characters. For more, use the command: colwordnet annotate"
    elif language not in LANGUAGES:
        problem = f"The language must be {' or '.join(LANGUAGES)}."
    elif text.strip():
        lock: asyncio.Lock = request.app.state.annotating  # waiting here leaves the threads to the other pages
        try:
            async with lock:
                found = await run_in_threadpool(annotate, text, language=language, graph=graph_of(request))
        except ColWordNetError as error:
            problem = f"The text could not be annotated. {error}"
    values = {"text": text, "language": language, "languages": LANGUAGES, "limit": MAX_CHARACTERS, "problem": problem}
    return page(request, "annotate", 400 if problem else 200, found=found, stretches=stretches(text, found), **values)


def stretches(text: str, found: list[Annotation]) -> list[Stretch]:
    """The whole text, cut where a marked word starts or ends. A word of two collocations shows the first."""
    marks: dict[int, tuple[str, Annotation]] = {}
    for each in reversed(found):
        marks |= dict.fromkeys(range(*each.base_span), ("base", each))
        marks |= dict.fromkeys(range(*each.collocate_span), ("collocate", each))
    cuts = sorted({0, len(text), *(end for each in found for end in (*each.base_span, *each.collocate_span))})
    return [Stretch(text[start:end], *marks.get(start, ())) for start, end in pairwise(cuts)]
