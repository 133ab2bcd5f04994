"""Read the uses of words from a short phrase whose parts of speech are given. No pair reaches across another noun."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from colwordnet.checking.grammar import Grammar
from colwordnet.checking.uses import OTHER, Link, NounPhrase, Reading, Term, Use
from colwordnet.model.pairs import WordPair

_NOTHING = Term(0, 0, "", "")
_HELPERS = ("be", "aux", "modal", "r")


class Chunk(NamedTuple):
    """A word, or a noun with all that leads up to it."""

    head: Term
    terms: tuple[Term, ...] = ()
    phrase: NounPhrase | None = None

    @property
    def pos(self) -> str:
        return self.head.pos

    @property
    def is_nominal(self) -> bool:
        return self.pos in ("n", "pronoun", "name")

    @property
    def lead(self) -> str:
        return " ".join(term.text.lower() for term in self.terms if term.start < self.head.start)


_END = Chunk(_NOTHING)


def read_terms(terms: list[Term], grammar: Grammar) -> Reading:
    chunks = list(_chunks(terms, grammar))
    uses = [use for chunk in chunks for use in _inside(chunk)]
    for place, chunk in enumerate(chunks):
        before, after = chunks[:place][::-1], chunks[place + 1 :]
        if chunk.pos == "v":
            uses += _verb_uses(chunk.head, before, after, grammar)
        elif chunk.pos == "a":
            uses += _adjective_uses(chunk.head, before)
        elif chunk.phrase:
            uses += _noun_uses(chunk, after, grammar)
    articles = {second.start: first for first, second in pairwise(terms) if first.lemma in ("a", "an")}
    uses = [use._replace(article=articles.get(use.collocate.start)) for use in uses]
    return Reading(uses, list(_links(chunks)), [chunk.phrase for chunk in chunks if chunk.phrase])


def _chunks(terms: list[Term], grammar: Grammar) -> Iterator[Chunk]:
    start = 0
    while start < len(terms):
        end = start
        for kinds in (("det",), ("r", "a"), ("n",)):
            while end < len(terms) and (terms[end].pos in kinds or _joins_adjectives(terms, end, start)):
                end += 1
        if end == start or terms[end - 1].pos != "n" or (terms[start].pos == "r" and terms[start + 1].pos == "n"):
            yield Chunk(terms[start])
            start += 1
            continue
        head = terms[end - 1]
        while (
            grammar.is_romance and "a" in [term.pos for term in terms[end : end + 2]] and terms[end].pos in ("a", "r")
        ):
            end += 1
        yield Chunk(head, tuple(terms[start:end]), _noun_phrase(head, terms[start:end], grammar))
        start = end


def _joins_adjectives(terms: list[Term], place: int, start: int) -> bool:
    neighbours = [term.pos for term in terms[place - 1 : place + 2 : 2]]
    return place > start and terms[place].pos == "other" and neighbours == ["a", "a"]


def _noun_phrase(head: Term, terms: list[Term], grammar: Grammar) -> NounPhrase:
    articles = [term for term in terms if term.pos == "det"]
    article, opening = articles[-1] if articles else None, terms[len(articles)]
    unnamed = "one's" if article and article.lemma.endswith("'s") else OTHER
    determiner = grammar.determiners.get(article.lemma, unnamed) if article else ""
    compound = sum(term.pos == "n" for term in terms) > 1
    if opening.lemma in grammar.quantifiers:
        determiner = OTHER
    return NounPhrase(head, determiner, head.tag == "NNS", opening != head, article, opening, compound)


def _use(construction: str, base: Chunk, collocate: Term, preposition: Term | None = None) -> Use:
    pair = WordPair(base.head.lemma, construction, collocate.lemma, preposition.lemma if preposition else "")
    return Use(pair, base.head, collocate, base.phrase, preposition=preposition)


def _inside(chunk: Chunk) -> Iterator[Use]:
    """Before a compound, an adjective may belong to either noun."""
    nouns = [term for term in chunk.terms if term.pos == "n"]
    for adjective in (term for term in chunk.terms if term.pos == "a"):
        for noun in nouns:
            use = _use("adjective-noun", chunk if noun == chunk.head else Chunk(noun), adjective)
            yield use._replace(loose=len(nouns) > 1)
    for first, second in pairwise(chunk.terms):
        if (first.pos, second.pos) == ("r", "a"):
            yield _use("adverb-adjective", Chunk(second), first)
        elif first.pos == second.pos == "n":
            yield from (_use("noun-noun", Chunk(second), first), _use("noun-noun", Chunk(first), second))


def _noun_uses(noun: Chunk, after: list[Chunk], grammar: Grammar) -> Iterator[Use]:
    preposition, rest = _preposition(after, grammar)
    if preposition and rest and rest[0].phrase:
        if preposition.lemma == grammar.language.settings["of"]:
            yield _use("noun-of-noun", rest[0], noun.head, preposition)
        if grammar.is_romance:  # where English has a compound
            yield _use("noun-noun", rest[0], noun.head, preposition)
            yield _use("noun-noun", noun, rest[0].head, preposition)


def _adjective_uses(adjective: Term, before: list[Chunk]) -> Iterator[Use]:
    if before and before[0].pos == "r":
        yield _use("adverb-adjective", Chunk(adjective), before[0].head)
    first, second, *_ = [*_without(before, ("r",)), _END, _END]
    if first.pos == "v" or (first.is_nominal and second.pos == "v"):
        yield _use("verb-adjective", Chunk(adjective), (first if first.pos == "v" else second).head)
    elif (subject := [*_without(before, _HELPERS), _END][0]).phrase:
        yield _use("adjective-noun", subject, adjective)._replace(direct=False)


def _verb_uses(verb: Term, before: list[Chunk], after: list[Chunk], grammar: Grammar) -> Iterator[Use]:
    adverbs = [*before[:1], *after[:1], *(after[1:2] if after and after[0].is_nominal else ())]
    yield from (_use("adverb-verb", Chunk(verb), chunk.head) for chunk in adverbs if chunk.pos == "r")
    after = _without(after, ("r",))
    yield from _objects(verb, after, grammar)
    subject, antecedent, third, *_ = [*_without(before, _HELPERS), _END, _END, _END]
    passive = verb.tag == "VBN" and [*_without(before, ("r",)), _END][0].pos == "be"
    if after and after[0].is_nominal:
        if after[0].phrase and not subject.is_nominal and grammar.is_romance:  # estalló la guerra
            yield _use("noun-verb", after[0], verb)
        return
    if subject.phrase and passive:
        yield _use("verb-noun", subject, verb)._replace(direct=False)
    elif subject.phrase:
        yield _use("noun-verb", subject, verb)
    elif subject.pos == "pronoun" and (noun := third if antecedent.pos in ("det", "pronoun") else antecedent).phrase:
        stranded = [chunk.pos for chunk in after] == ["prep"]
        yield _use("verb-noun", noun, verb)._replace(direct=False, loose=stranded)  # the mistake that I made


def _objects(verb: Term, after: list[Chunk], grammar: Grammar) -> Iterator[Use]:
    """The verb's object, and the noun of the preposition that follows the verb or its object."""
    objects = 0
    while objects < min(2, len(after)) and after[objects].is_nominal:
        objects += 1
    if objects == 2 and not after[1].phrase:  # the pronoun begins another clause
        objects = 1
    rest = after[objects:]
    if objects and after[objects - 1].phrase:
        use = _use("verb-noun", after[objects - 1], verb)._replace(other_object=objects > 1)
        if [chunk.pos for chunk in rest] == ["prep"] and rest[0].head.lemma in grammar.particles:
            parted = use.pair._replace(collocate=f"{verb.lemma} {rest[0].head.lemma}")
            yield use._replace(pair=parted, particle=rest[0].head, loose=True)
        thing = objects > 1 and after[0].phrase is not None and after[0].head.lemma not in grammar.people
        yield _with_complement(use, rest)._replace(loose=thing or (bool(rest) and rest[0].pos in ("a", "v")))
    preposition, rest = _preposition(rest, grammar)
    if preposition and rest and rest[0].phrase:
        use = _use("verb-noun", rest[0], verb, preposition)._replace(other_object=objects > 0)
        yield _with_complement(use, rest[1:])


def _with_complement(use: Use, rest: list[Chunk]) -> Use:
    if not rest or rest[0].pos != "prep":
        return use
    return use._replace(complement=rest[0].head, complement_object=rest[1].head if rest[1:] else None)


def _preposition(chunks: list[Chunk], grammar: Grammar) -> tuple[Term | None, list[Chunk]]:
    """The prepositions that the chunks begin with, as one, and the chunks after them. Spanish "al" holds one."""
    rest = _without(chunks, ("prep",))
    if words := [chunk.head for chunk in chunks[: len(chunks) - len(rest)]]:
        text = " ".join(word.text for word in words)
        lemma = " ".join(grammar.language.articles.get(word.lemma, [""])[0] or word.lemma for word in words)
        return Term(words[0].start, words[-1].end, text, lemma), rest
    article = chunks[0].phrase.article if chunks and chunks[0].phrase else None
    if article and (contracted := grammar.language.articles.get(article.lemma, ("", ""))[0]):
        return article._replace(lemma=contracted), rest
    return None, rest


def _without(chunks: list[Chunk], kinds: tuple[str, ...]) -> list[Chunk]:
    """The chunks from the first that is of none of the kinds."""
    return next((chunks[place:] for place, chunk in enumerate(chunks) if chunk.pos not in kinds), [])


def _links(chunks: list[Chunk]) -> Iterator[Link]:
    padded = [_END, _END, *chunks, _END, _END]
    for place in range(len(chunks)):
        earlier, previous, chunk, following, later = padded[place : place + 5]
        head = previous.head
        if chunk.pos == "v" and chunk.head.tag != "VBN" and following.is_nominal:
            yield Link(chunk.head, "after", None, following.head, following.lead)
        if chunk.pos != "prep" or not (following.is_nominal or following.head.tag == "VBG" or following == _END):
            continue
        target = following.head if following != _END else None
        if head.pos == "v" and earlier == _END and head.text.endswith("ed"):  # a participle, or else a past tense
            yield Link(head._replace(lemma=head.text.lower(), pos="a"), "after", chunk.head, target, following.lead)
        elif head.tag == "VBN" and earlier.pos != "aux":
            yield Link(head, "object", chunk.head, target, following.lead)
            head = head._replace(lemma=head.text.lower(), pos="a")
        if head.pos in ("n", "v", "a"):
            yield Link(head, "after", chunk.head, target, following.lead)
        if previous.is_nominal and earlier.pos == "v":
            yield Link(earlier.head, "object", chunk.head, target, following.lead)
        if target:
            governor = earlier.head if previous.is_nominal and earlier.pos == "v" else head
            yield Link(
                target,
                "before",
                chunk.head,
                governor if governor.text else None,
                following.lead,
                later.head.lemma == "of",
            )
