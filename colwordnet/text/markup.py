"""Find the prose of Markdown and HTML, keeping each character where it is in the file."""

import html
import re
from html.parser import HTMLParser
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it.token import Token

HIDDEN = "\0"  # stands for a character of markup
CONTINUED = "\1"  # stands for the rest of something that is written with several characters, such as an entity
_CODE = "X"  # inline code is read as one name

_INLINE_TAGS = """a abbr b bdi bdo big cite data dfn em font i img ins mark q s small span strong sub sup time u wbr"""
_CODE_TAGS = {"code", "kbd", "samp", "tt", "var"}
_UNREAD_TAGS = {"script", "style", "pre", "template", "svg", "math", "del", *_CODE_TAGS}
_ENTITY = re.compile(r"&#?\w{1,32};")
_LINK_END = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?")
_FRONT_MATTER = re.compile(r"---\n\w+:.*?\n(?:---|\.\.\.)$", re.DOTALL | re.MULTILINE)


class Prose(NamedTuple):
    text: str  # as long as the source
    blocks: list[int]  # where paragraphs, headings and cells begin


class _Sheet:
    """A source in which all is hidden until it is shown."""

    def __init__(self, source: str) -> None:
        self.source, self.characters, self.blocks = source, [HIDDEN] * len(source), [0]

    def show(self, start: int, length: int, text: str) -> None:
        self.characters[start : start + length] = text[:length].ljust(length, CONTINUED)

    def prose(self) -> Prose:
        return Prose("".join(self.characters), sorted(set(self.blocks)))


def html_prose(source: str) -> Prose:
    sheet = _Sheet(source)
    _HtmlReader(sheet, 0, len(source))
    return sheet.prose()


def markdown_prose(source: str) -> Prose:
    from markdown_it import MarkdownIt

    sheet, lines = _Sheet(source), _line_starts(source)
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("text_join")
    done = header.end() if (header := _FRONT_MATTER.match(source)) else 0
    for block in parser.parse(source):
        if block.type in ("inline", "html_block") and block.map and lines[block.map[1]] > done:
            start, end = max(done, lines[block.map[0]]), min(lines[block.map[1]], len(source))
            sheet.blocks.append(start)
            if block.type == "html_block":
                _HtmlReader(sheet, start, end)
            else:
                done = _show_inline(sheet, block.children or [], start, end)
    return sheet.prose()


def _show_inline(sheet: _Sheet, tokens: list["Token"], place: int, end: int) -> int:
    """The parser gives no columns, so each token is looked for after the one before it."""
    source, in_address = sheet.source, False
    for token in tokens:
        if token.type in ("link_open", "link_close") and token.markup == "autolink":
            in_address = token.type == "link_open"
        elif token.type in ("link_close", "image"):
            place = found.end() if (found := _LINK_END.search(source, place, end)) else place
        else:
            written, read = _spelling(token)
            if written and (start := source.find(written, place, end)) >= 0:
                if read:
                    sheet.show(start, len(written), _CODE if in_address else read)
                place = start + len(written)
    return place


def _spelling(token: "Token") -> tuple[str, str]:
    """How an inline token is written, and how it is read."""
    match token.type:
        case "text":
            return token.content, token.content
        case "text_special":
            return token.markup, token.content
        case "softbreak" | "hardbreak":
            return "\n", "\n"
        case "code_inline":
            return token.content, _CODE
        case "html_inline":
            return token.content, " " if token.content.lower().startswith("<br") else ""
    return "", ""


class _HtmlReader(HTMLParser):
    """Shows the text between the tags of a stretch of the sheet."""

    def __init__(self, sheet: _Sheet, start: int, end: int) -> None:
        super().__init__()
        self._sheet, self._start, self._lines = sheet, start, _line_starts(sheet.source[start:end])
        self._inline, self._unread = {*_INLINE_TAGS.split(), *_CODE_TAGS, "del"}, ""
        # The parser would lose the places of entities, and some versions fail on "<![".
        self.feed(sheet.source[start:end].replace("&", "+").replace("<![", "<!+"))
        self.close()

    @property
    def _place(self) -> int:
        line, column = self.getpos()
        return self._start + self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if self._unread:
            return
        if tag == "br" or tag in _CODE_TAGS:
            self._sheet.show(self._place, 1, "\n" if tag == "br" else _CODE)
        elif tag not in self._inline:
            self._sheet.blocks.append(self._place)
        self._unread = tag if tag in _UNREAD_TAGS else ""

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unread:
            self._unread = ""
        if not self._unread and tag != "br" and tag not in self._inline:
            self._sheet.blocks.append(self._place)

    def handle_data(self, data: str) -> None:
        if not self._unread:
            start, sheet = self._place, self._sheet
            sheet.show(start, len(data), sheet.source[start : start + len(data)])
            for entity in _ENTITY.finditer(sheet.source, start, start + len(data)):
                sheet.show(entity.start(), len(entity[0]), html.unescape(entity[0]))


def _line_starts(source: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
