"""What the default classifier takes from a pair: its words, and how they stand to each other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Token

from colwordnet.classifier.examples import Example, parse_pairs
from colwordnet.classifier.functions import syntax_in
from colwordnet.model.pairs import lead_of
from colwordnet.text.candidates import candidates_of, extent, is_reflexive, lemma

_REFLEXIVE = {"es": (r"^(\w*[aeií]r)se\b", r"\1 se"), "fr": (r"^s(?:e |')(\w+)", r"\1 se")}
_ENDINGS = {  # an adjective's, and those of its dictionary form
    "es": (("s", ""), ("es", ""), ("a", "o"), ("as", "o"), ("a", ""), ("as", ""), ("ces", "z")),
    "fr": (("s", ""), ("e", ""), ("es", ""), ("euse", "eux"), ("ive", "if"), ("elle", "el"), ("ère", "er")),
}


class PairReading(NamedTuple):
    base: str
    spellings: tuple[str, ...]  # what the collocate's dictionary form may be, the likeliest first
    tail: str  # its particle, pronoun and preposition: "up", "se de"
    relation: str  # one of relations.RELATIONS


def read_examples(examples: Sequence[Example], language: str) -> list[PairReading]:
    parsed = parse_pairs([example for example in examples if example.in_context], language)
    return [read_tokens(*next(parsed)) if each.in_context else read_words(each, language) for each in examples]


def read_words(example: Example, language: str) -> PairReading:
    collocate = re.sub(*_REFLEXIVE[language], example.collocate) if language in _REFLEXIVE else example.collocate
    head, _, tail = collocate.partition(" ")
    return PairReading(example.base, _spellings(language, head), tail, "unknown")


def read_tokens(base: Token, collocate: Token) -> PairReading:
    language = base.lang_
    if pair := next((each.pair for each in candidates_of(base) if each.collocate.i == collocate.i), None):
        head, _, tail = lead_of(pair.collocate, pair.preposition).partition(" ")
        relation = syntax_in(pair.construction)
    else:
        head, tail, relation = _unlinked(base, collocate)
    if language in _REFLEXIVE and relation != "modifier":
        pronominal = is_reflexive(collocate)
        if language == "es" and relation == "object" and not tail and (pronominal or _may_be_subject(base, collocate)):
            relation = "inverted"
        tail = f"se {tail}".strip() if pronominal else tail
    return PairReading(lemma(base), _spellings(language, head, collocate.lower_, lemma(collocate)), tail, relation)


def _unlinked(base: Token, collocate: Token) -> tuple[str, str, str]:
    """The collocate, its tail and the relation, for a pair that is no candidate."""
    head, _, tail = collocate.doc.text[slice(*extent(collocate))].lower().partition(" ")
    if collocate.pos_ == "ADJ" or (collocate.head.i == base.i and collocate.dep_ in ("amod", "compound", "nmod")):
        return head, "", "modifier"
    head = head if "-" in head else lemma(collocate)
    if base.dep_ == "nsubj" and base.head.i == collocate.i:
        return head, tail, "agent"
    if base.head.dep_ == "agent" and base.head.head.i == collocate.i:
        return head, tail, "agent"
    return head, tail, "verb" if collocate.pos_ in ("VERB", "AUX") else "unknown"


def _may_be_subject(base: Token, verb: Token) -> bool:
    """As in "cuando aumenta el apego": the verb has no other subject, and agrees with the noun."""
    if "Person=3" not in verb.morph or "VerbForm=Fin" not in verb.morph or verb.dep_ == "conj":
        return False
    has_subject = any(child.dep_ in ("nsubj", "csubj") for child in verb.children)
    return not has_subject and verb.morph.get("Number") == base.morph.get("Number")


def _spellings(language: str, *words: str) -> tuple[str, ...]:
    masculine = [words[0].removesuffix(old) + new for old, new in _ENDINGS.get(language, ()) if words[0].endswith(old)]
    return tuple(dict.fromkeys((*words, *masculine)))
