"""What a graph is made from, and what a graph folder keeps so that it can be read and rebuilt from itself."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from colwordnet.dictionary.cache import release_languages
from colwordnet.errors import ColWordNetError
from colwordnet.files import release_file, standing_correction_places
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.merging import merge
from colwordnet.lexicon.records import Activity, Facts, Lexicon
from colwordnet.rdf.iris import BASE_IRI, LICENCE

F = TypeVar("F", bound=Facts)
RECIPE_FORMAT = 2
RELEASE = "release"  # stands for the lexicons that are shipped
PUBLISHED = "published"  # the setting of an activity whose sentences come from open corpora
_OUR_TERMS = ("ccby40", "ccby4", "httpscreativecommonsorglicensesby40")


class Input(Struct, frozen=True):
    """A user's file, of which the folder has a copy."""

    copy: str  # its name beside the recipe
    origin: str  # where it came from
    standing: bool = False  # the standing corrections of whoever built the folder


class Recipe(Struct, frozen=True):
    format: int = RECIPE_FORMAT
    place: str = ""  # where the folder was built; elsewhere, the origins mean nothing
    languages: list[str] = field(default_factory=list)
    lexicons: list[Input | None] = field(default_factory=list)  # None is the release
    corrections: list[Input] = field(default_factory=list)
    base_iri: str = BASE_IRI
    licence: str = ""  # as the user stated it
    definitions: bool = False
    examples: bool = False
    sentences: bool = False  # whether the sentences of the user's corpora may be published


def read_recipe(path: Path) -> Recipe:
    try:
        document = msgspec.json.decode(path.read_bytes(), type=dict)
        if document.get("format", 0) > RECIPE_FORMAT:
            raise ColWordNetError(f"{path} is from a newer ColWordNet. Upgrade to read this graph.")
        recipe = msgspec.convert(document, Recipe)
    except (msgspec.DecodeError, TypeError) as error:
        raise ColWordNetError(f"The graph's recipe {path} is damaged: {error}") from error
    names = [*recipe.languages, *(each.copy for each in (*recipe.lexicons, *recipe.corrections) if each)]
    if any(Path(name).name != name for name in names):
        raise ColWordNetError(f"The graph's recipe {path} is damaged: it names a file outside its folder.")
    return recipe


def standing_corrections() -> list[Path]:
    return [path for path in standing_correction_places() if path.exists()]


def read_lexicons(paths: Sequence[Path | None], language: str | None = None) -> dict[str, Lexicon]:
    """The lexicons merged by language, English first. None is the release, of which `language` picks one."""
    shipped = [release_file(code) for code in release_languages() if language in (None, code)]
    lexicons = [read_lexicon(file) for path in paths for file in ([path] if path else shipped)]
    codes = sorted({each.language for each in lexicons}, key=lambda code: (code != "en", code))
    return {code: merge([each for each in lexicons if each.language == code]) for code in codes}


def without_private_sentences(lexicon: F) -> tuple[F, int]:
    """The lexicon without the sentences of the user's corpora, and how many those were."""
    private = {each.name for each in lexicon.activities if PUBLISHED not in each.settings}
    count = sum(len(seen.sentences) for seen in lexicon.evidence if seen.activity in private)
    evidence = [replace(seen, sentences=()) if seen.activity in private else seen for seen in lexicon.evidence]
    return replace(lexicon, evidence=evidence), count


def licence_of(activities: Iterable[Activity], has_babelnet: bool) -> str:
    """The release's licence, unless an input has other terms. A user's corpus has them until it states ours."""
    for activity in activities:
        if activity.origin in ("imported", "mined") and activity.sources and PUBLISHED not in activity.settings:
            terms = "".join(filter(str.isalnum, activity.sources[0].licence.lower()))
            if terms not in _OUR_TERMS and (terms or activity.origin == "mined"):
                return ""
    return "" if has_babelnet else LICENCE
