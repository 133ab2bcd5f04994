"""The dependency parsers, fetched on first use."""

from functools import cache

import spacy
from spacy.language import Language

from colwordnet.errors import ColWordNetError
from colwordnet.sources.download import spacy_model

PARSERS = {"en": "en_core_web_sm", "es": "es_core_news_md"}


def check_language(language: str) -> None:
    if language not in PARSERS:
        raise ColWordNetError(f"There is no parser for {language!r}. The languages: {', '.join(PARSERS)}.")


@cache
def load_parser(language: str) -> Language:
    """One shared pipeline for each language, without named entities. Add no component to it."""
    check_language(language)
    return spacy.load(spacy_model(PARSERS[language]), exclude=["ner", "senter"])
