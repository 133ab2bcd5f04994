"""The languages. Each is a folder of data with a `language.toml`, and the small class that it names."""

import tomllib
from functools import cache
from importlib import import_module

from colwordnet.errors import ColWordNetError
from colwordnet.files import DATA
from colwordnet.languages.language import Language


@cache
def language_codes() -> tuple[str, ...]:
    """English first."""
    return tuple(sorted((path.parent.name for path in DATA.glob("*/language.toml")), key=lambda c: (c != "en", c)))


@cache
def load_language(code: str) -> Language:
    """The language with this code. A region, as in en-GB, and the letter case make no difference."""
    plain = code.strip().lower().replace("_", "-").partition("-")[0]
    if plain not in language_codes():
        raise ColWordNetError(f"There is no language {code!r}. The languages: {', '.join(language_codes())}.")
    if plain != code:
        return load_language(plain)
    settings = tomllib.loads((DATA / code / "language.toml").read_text(encoding="utf-8"))
    module, _, name = settings["adapter"].rpartition(".")
    return getattr(import_module(module), name)(code, settings)
