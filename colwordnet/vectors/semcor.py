"""Read the sense tags of SemCor's files, in NLTK's XML or the original SGML."""

import re
from collections.abc import Iterator
from pathlib import Path

from colwordnet.sources.wordnet import load_wordnet
from colwordnet.vectors.tagging import Token

_WORD_OR_END = re.compile(r"<wf ([^<>]*)>([^<]*)</wf>|</s>")
_ATTRIBUTE = re.compile(r'(?:^| )(lemma|lexsn|pn)="?([^" ;]+)')


def semcor_files(path: Path) -> list[Path]:
    """The file itself or those below the folder, if they are SemCor's."""
    files = sorted({*path.rglob("*.xml"), *path.rglob("br-*")}) if path.is_dir() else [path]
    return [file for file in files if file.is_file() and _is_tagged(file)]


def read_semcor(path: Path) -> Iterator[list[Token]]:
    known, sentence = load_wordnet().by_key, list[Token]()
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for match in (match for line in lines for match in _WORD_OR_END.finditer(line)):
            if match[1] is None:
                yield sentence
                sentence = []
            elif word := "_".join(match[2].lower().split()):
                tags = dict(_ATTRIBUTE.findall(match[1]))
                key = f"{tags.get('lemma')}%{tags.get('lexsn')}"
                # A proper name (pn) is tagged as "person" or "group", which says nothing of how those words are used.
                sentence.append(Token(word, key if key in known and "pn" not in tags else ""))


def _is_tagged(path: Path) -> bool:
    with path.open("rb") as stream:
        return b"<contextfile" in stream.read(300)
