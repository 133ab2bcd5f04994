"""/v2: the proofreader in LanguageTool's protocol, which editors' plug-ins speak. No text is logged or stored."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

import colwordnet
from colwordnet.checking.judge import judge_of
from colwordnet.checking.records import Flag
from colwordnet.errors import ColWordNetError
from colwordnet.languages import load_language
from colwordnet.web.exchange import graph_of
from colwordnet.web.negotiation import Refusal
from colwordnet.web.text_tools import read_form

CONTEXT = 40  # characters on each side of a mistake
CATEGORY = {"id": "COLLOCATIONS", "name": "Collocations"}
REGIONS = {"en": ("US", "GB", "AU", "CA", "NZ", "ZA")}  # clients accept only the variants that are listed
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*\n")


class Part(msgspec.Struct, rename="camel"):
    text: str | None = None
    markup: str = ""
    interpret_as: str = ""


class Annotated(msgspec.Struct):
    annotation: list[Part] = []
    text: str | None = None


class Submitted(NamedTuple):
    """What the client holds, and what is proofread, part by part."""

    sources: list[str]
    plains: list[str]


async def check(request: Request) -> Response:
    try:
        fields = dict(request.query_params) | await read_form(request)
        submitted, code = _submitted(fields), _language_code(fields)
        language, plain = load_language(code), "".join(submitted.plains)
        flags = await request.app.state.text_tools.run("proofread", plain, graph_of(request), language.code)
    except (Refusal, ColWordNetError) as error:
        return PlainTextResponse(f"Error: {error}", error.status if isinstance(error, Refusal) else 400)
    named = {"name": language.name, "code": code}
    software = {"name": "ColWordNet", "version": colwordnet.__version__, "buildDate": "", "apiVersion": 1}
    answer = {
        "software": software | {"premium": False, "status": ""},
        "warnings": {"incompleteResults": False},
        "language": named | {"detectedLanguage": named | {"confidence": 1.0}},
        "matches": [match for match in _matches(submitted, flags) if _is_enabled(match["rule"]["id"], fields)],
    }
    return JSONResponse(answer, headers={"Cache-Control": "no-store"})


def languages(request: Request) -> Response:
    """Those in which the graph can find a mistake."""
    graph, found = graph_of(request), []
    for code in graph.languages:
        if judge_of(graph.dictionary(code)).has_evidence:
            name = load_language(code).name
            variants = {code: name} | {f"{code}-{region}": f"{name} ({region})" for region in REGIONS.get(code, ())}
            found += [{"name": label, "code": code, "longCode": tag} for tag, label in variants.items()]
    return JSONResponse(found)


def _language_code(fields: dict[str, str]) -> str:
    if not fields.get("language"):
        raise Refusal(400, "Missing 'language' parameter, such as language=en-US.")
    return "en" if fields["language"] == "auto" else fields["language"]


def _submitted(fields: dict[str, str]) -> Submitted:
    if ("text" in fields) == ("data" in fields):
        raise Refusal(400, "Give either a 'text' or a 'data' parameter.")
    try:
        data = (
            msgspec.json.decode(fields["data"], type=Annotated) if "data" in fields else Annotated([], fields["text"])
        )
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal(400, "'data' must be JSON with an 'annotation' list of 'text' and 'markup' parts.") from None
    parts = data.annotation if data.text is None else [Part(data.text)]
    sources = [part.markup if part.text is None else part.text for part in parts]
    plains = [part.interpret_as if part.text is None else part.text for part in parts]
    return Submitted(sources, plains)


def _is_enabled(rule: str, fields: dict[str, str]) -> bool:
    def names(kind: str) -> bool:
        rules, categories = (fields.get(kind + each, "").split(",") for each in ("Rules", "Categories"))
        return rule in rules or CATEGORY["id"] in categories

    return not names("disabled") and (fields.get("enabledOnly") not in ("true", "yes") or names("enabled"))


def _matches(submitted: Submitted, flags: list[Flag]) -> list[dict[str, Any]]:
    source, plain = map("".join, submitted)
    source_starts, plain_starts = ([0, *accumulate(map(len, texts))] for texts in submitted)

    def stretch(offset: int) -> tuple[int, int]:
        """The characters of the source that a character of the plain text stands for."""
        part = bisect_right(plain_starts, offset) - 1
        if submitted.sources[part] != submitted.plains[part]:
            return source_starts[part], source_starts[part + 1]
        start = source_starts[part] + offset - plain_starts[part]
        return start, start + 1

    matches = []
    for flag in flags:
        start, end = stretch(flag.span[0])[0], stretch(flag.span[1] - 1)[1]
        match = _match(flag, source, start, end) | {"sentence": _sentence(plain, flag)}
        if source[start:end].split() != plain[slice(*flag.span)].split():
            match["replacements"] = []  # they would overwrite the markup among the words
        matches.append(match)
    return matches


def _match(flag: Flag, source: str, start: int, end: int) -> dict[str, Any]:
    before, length = source[max(start - CONTEXT, 0) : start], _units(source[start:end])
    context = re.sub(r"\s", " ", before + source[start : end + CONTEXT])
    title = f"Wrong {flag.kind}"
    return {
        "message": flag.reason,
        "shortMessage": title,
        "replacements": [{"value": each} for each in flag.suggestions],
        "offset": _units(source[:start]),
        "length": length,
        "context": {"text": context, "offset": _units(before), "length": length},
        "type": {"typeName": "Other"},
        "rule": {
            "id": f"COLWORDNET_{flag.kind.upper()}",
            "description": title,
            "issueType": "grammar",
            "category": CATEGORY,
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }


def _sentence(text: str, flag: Flag) -> str:
    start, end = flag.span
    before, after = text[max(start - 10 * CONTEXT, 0) : start], text[end : end + 10 * CONTEXT]
    return _SENTENCE_END.split(before)[-1] + text[start:end] + _SENTENCE_END.split(after)[0]


def _units(text: str) -> int:
    """LanguageTool is written in Java, where an emoji has a length of two."""
    return len(text.encode("utf-16-le")) // 2


ROUTES = [Route("/v2/check", check, methods=["GET", "POST"]), Route("/v2/languages", languages)]
