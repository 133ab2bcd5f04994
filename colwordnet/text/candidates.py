"""The noun-adjective and noun-verb pairs of a parse, in Universal Dependencies or in spaCy's English labels."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.symbols import NOUN
from spacy.tokens import Doc, Token

from colwordnet.lexicon.categories import Syntax

_OBJECTS = {"obj", "dobj"}
_PASSIVE_SUBJECTS = {"nsubjpass", "nsubj:pass"}
_SUBJECTS = {"nsubj", *_PASSIVE_SUBJECTS}
_PASSIVE_MARKS = {"auxpass", "aux:pass", "expl:pass"}
_PARTICLES = {"prt", "compound:prt"}
_CLAUSES = {"acl", "relcl", "acl:relcl"}
_COMPLEMENTS = _OBJECTS | {"ccomp", "xcomp"}
_RELATIVES = {"that", "which", "que"}
_LINKING_VERBS = {"be", "become", "remain", "seem", "prove", "stay", "get", "grow", "look"}
_DIRECTIONS = {"up", "down", "back", "off", "out", "away"}  # the parser often takes these particles for adverbs
_CONTRACTIONS = {"al": "a", "del": "de"}
_MISLEMMATISED = {"taxes": "tax"} | {w: w for w in ("data", "clothes", "earnings", "politics", "proceeds", "odds")}


class Words(NamedTuple):
    """A pair's lemmas. The collocate has its particle ("heat up"); `preposition` leads from it to the base."""

    base: str
    syntax: Syntax
    collocate: str
    preposition: str = ""

    @property
    def lead(self) -> str:
        return f"{self.collocate} {self.preposition}".rstrip()


class Candidate(NamedTuple):
    base: Token
    collocate: Token
    words: Words


Link = tuple[Token, Syntax, str]  # the collocate, how the noun stands to it, and the preposition


def find_candidates(doc: Doc) -> list[Candidate]:
    """Every pair whose syntax a collocation could have, in the order of the nouns."""
    found = []
    for noun in doc:
        if noun.pos == NOUN and (base := _MISLEMMATISED.get(noun.lower_) or lemma(noun)).replace("-", "").isalpha():
            links = {link[0].i: link for link in (*_governors(noun), *_dependents(noun))}
            for collocate, syntax, preposition in links.values():
                found.append(Candidate(noun, collocate, Words(base, syntax, _word(collocate, syntax), preposition)))
    return found


def lemma(token: Token) -> str:
    return (token.lemma_ or token.text).lower().partition(" ")[0]  # Spanish lemmas list their clitics: "dar él"


def extent(token: Token) -> tuple[int, int]:
    """The character offsets of a word, with its hyphenated first parts and a particle that follows at once."""
    doc, first, last = token.doc, token.i, token.i
    while first > 1 and doc[first - 1].text == "-" and not (doc[first - 1].whitespace_ or doc[first - 2].whitespace_):
        first -= 2
    if (particle := _particle(token)) is not None and particle.i == last + 1:
        last += 1
    return doc[first].idx, doc[last].idx + len(doc[last])


def _word(collocate: Token, syntax: Syntax) -> str:
    if syntax != "modifier":
        particle = _particle(collocate)
        return lemma(collocate) if particle is None else f"{lemma(collocate)} {particle.lower_}"
    start = extent(collocate)[0]
    if start < collocate.idx:
        return collocate.doc.char_span(start, collocate.idx + len(collocate)).text.lower()
    return lemma(collocate) if collocate.pos_ == "ADJ" else collocate.lower_


def _particle(verb: Token) -> Token | None:
    if verb.pos_ == "VERB":
        for child in verb.rights:
            if child.dep_ in _PARTICLES or (child.dep_ == "advmod" and child.lower_ in _DIRECTIONS):
                return child
    return None


def _governors(noun: Token) -> Iterator[Link]:
    """What the noun depends on. In "cause pain and grief", grief stands where pain does."""
    while noun.dep_ == "conj" and noun.head.pos_ in ("NOUN", "PROPN"):
        noun = noun.head
    role, head = noun.dep_, noun.head
    if role in _SUBJECTS:
        if not any(noun.i < other.i and other.dep_ in _SUBJECTS for other in head.lefts):  # two subjects: a misparse
            yield from _predicates(head)
    elif role == "pobj":
        if head.dep_ == "prep" and head.head.pos_ == "VERB":
            yield head.head, "object", head.lower_
        elif head.dep_ == "prep" and head.head.dep_ == "prep" and head.head.head.pos_ == "VERB":
            yield head.head.head, "object", f"{head.head.lower_} {head.lower_}"  # fall out of love
    elif head.pos_ == "VERB" and (role in _OBJECTS or role in ("obl", "obl:arg")):
        cases = (case for child in noun.lefts if child.dep_ == "case" for case in (child, *child.rights))
        preposition = " ".join(_CONTRACTIONS.get(case.lower_, case.lower_) for case in cases)
        if preposition or role in _OBJECTS:
            yield head, "object", preposition
        if head.dep_ == "conj" and head.head.pos_ == "VERB" and head.i - head.head.i == 2:
            yield head.head, "object", preposition  # make and keep a promise


def _predicates(head: Token) -> Iterator[Link]:
    """What a clause says of its subject."""
    for word in _with_conjuncts(head):
        if word.pos_ == "ADJ":
            yield word, "modifier", ""
            continue
        children = {child.dep_: child for child in word.children}
        if "acomp" in children and lemma(word) in _LINKING_VERBS:
            yield from ((each, "modifier", "") for each in _with_conjuncts(children["acomp"]))
        elif word.pos_ != "VERB":
            continue
        elif _is_passive(word):
            if not children.keys() & _OBJECTS:
                yield word, "object", ""
        elif "xcomp" in children and (inner := children["xcomp"]).pos_ == "VERB":
            if _is_passive(inner):
                yield inner, "object", ""
            elif not _takes_complement(inner):
                yield inner, "subject", ""  # prices continued to rise
        elif not _takes_complement(word):
            yield word, "subject", ""


def _dependents(noun: Token) -> Iterator[Link]:
    for child in noun.children:
        role = child.dep_
        if role == "amod":
            yield from ((each, "modifier", "") for each in _with_conjuncts(child) if each.pos_ in ("ADJ", "VERB"))
        elif role in _CLAUSES:
            yield from _clause(child)


def _clause(verb: Token) -> Iterator[Link]:
    """The noun fills the gap in a clause that hangs on it: "the promise (that) she made", "the damage done"."""
    subject = next((child for child in verb.children if child.dep_ in _SUBJECTS), None)
    if subject is not None and subject.lower_ in _RELATIVES:
        yield from _predicates(verb)
    elif verb.pos_ == "VERB":
        others = [child for child in verb.children if child.lower_ not in _RELATIVES]
        if any(child.dep_ in _COMPLEMENTS for child in others):
            return
        if subject is None:
            if _is_past_participle(verb):
                yield verb, "object", ""
        elif not _is_passive(verb) and all(child.lower_ in _RELATIVES for child in verb.lefts if child.dep_ == "mark"):
            yield verb, "object", ""


def _with_conjuncts(first: Token) -> list[Token]:
    """The word and those joined to it that have no subject of their own."""
    words = [first]
    for word in words:
        words += [c for c in word.rights if c.dep_ == "conj" and not any(g.dep_ in _SUBJECTS for g in c.children)]
    return words


def _takes_complement(verb: Token) -> bool:
    """An amount is no object: "sales rose 5 percent"."""
    return any(child.dep_ in _COMPLEMENTS and not _is_amount(child) for child in verb.rights)


def _is_amount(token: Token) -> bool:
    return token.lower_ in ("%", "percent", "pct", "points") or token.pos_ == "NUM"


def _is_past_participle(verb: Token) -> bool:
    return verb.tag_ == "VBN" or ("VerbForm=Part" in verb.morph and "Tense=Past" in verb.morph)


def _is_passive(verb: Token) -> bool:
    """Spanish parses mark no passive, but there a participle after "ser" is one."""
    for child in verb.lefts:
        if child.dep_ in _PASSIVE_MARKS or child.dep_ in _PASSIVE_SUBJECTS:
            return True
        if child.dep_ == "aux" and child.lemma_ == "ser":
            return _is_past_participle(verb)
    if verb.dep_ != "conj" or not _is_past_participle(verb):
        return False
    return any(child.dep_ in _PASSIVE_MARKS for child in verb.head.lefts)  # was made and broken
