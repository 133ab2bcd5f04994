"""The pairs of a parse that have one of the constructions, in Universal Dependencies or in spaCy's English labels."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.symbols import ADJ, ADV, NOUN, PROPN, VERB
from spacy.tokens import Doc, Token

from colwordnet.model.pairs import WordPair

_OBJECTS = {"obj", "dobj"}
_PASSIVE_SUBJECTS = {"nsubjpass", "nsubj:pass"}
_SUBJECTS = {"nsubj", *_PASSIVE_SUBJECTS}
_PASSIVE_MARKS = {"auxpass", "aux:pass", "expl:pass"}
_PARTICLES = {"prt", "compound:prt"}
_CLAUSES = {"acl", "relcl", "acl:relcl"}
_COMPLEMENTS = _OBJECTS | {"ccomp", "xcomp"}
_MODIFIERS = {"amod", "compound", "nmod"}
_RELATIVES = {"that", "which", "que", "qu'", "qui"}
_OBJECT_RELATIVES = {"que", "qu'"}  # in a clause with no subject, they may stand for its object
_REFLEXIVES = {"se", "s'", "me", "m'", "te", "t'", "nos", "os", "nous", "vous"}
_LINKING_VERBS = {"be", "become", "remain", "seem", "prove", "stay", "get", "grow", "look", "turn", "appear"}
_LINKING_VERBS |= {"parecer", "resultar", "quedar", "permanecer", "seguir", "volver"}
_LINKING_VERBS |= {"devenir", "rester", "sembler", "paraître", "demeurer"}
_DIRECTIONS = {"up", "down", "back", "off", "out", "away"}  # the parser often takes these particles for adverbs
_CONTRACTIONS = {"al": "a", "del": "de", "au": "à", "aux": "à", "du": "de", "des": "de", "d'": "de", "d’": "de"}
_OF = {"of", "de"}
_PREDICATIVES = {"acomp", "oprd", "xcomp", "ccomp", "obj"}
_MISLEMMATISED = {"taxes": "tax"} | {w: w for w in ("data", "clothes", "earnings", "politics", "proceeds", "odds")}


class Candidate(NamedTuple):
    base: Token
    collocate: Token
    pair: WordPair


Attachment = tuple[Token, str, str]  # the collocate, the construction and the preposition


def find_candidates(doc: Doc) -> list[Candidate]:
    """Every pair whose syntax a collocation could have, in the order of the bases."""
    return [candidate for token in doc for candidate in candidates_of(token)]


def candidates_of(token: Token) -> Iterator[Candidate]:
    """Those that have the token as their base."""
    if (find_links := _LINKS.get(token.pos)) and (base := _base(token)).replace("-", "").replace(" ", "").isalpha():
        for collocate, construction, preposition in {link[:2]: link for link in find_links(token)}.values():
            if _is_word(collocate):
                yield Candidate(
                    token, collocate, WordPair(base, construction, _word(collocate, construction), preposition)
                )


def doubtful_candidates(doc: Doc) -> Iterator[Candidate]:
    """Pairs that count only if a dictionary lists them: the parser may have erred, or the syntax is seldom theirs."""
    for token in doc:
        role, head = token.dep_, token.head
        if role in _MODIFIERS and head.pos in (NOUN, PROPN) and not head.is_title and not _case(token):
            if token.pos not in (ADJ, VERB) or head.pos == PROPN or role != "amod":
                yield Candidate(head, token, WordPair(lemma(head), "adjective-noun", token.lower_))
                if abs(token.i - head.i) == 1:
                    yield Candidate(token, head, WordPair(lemma(token), "noun-noun", lemma(head)))
            elif token.i + 1 < head.i and (noun := token.nbor()).pos == NOUN:  # heavy rain clouds
                yield Candidate(noun, token, WordPair(lemma(noun), "adjective-noun", _word(token, "adjective-noun")))
        elif role in _CLAUSES and token.pos == VERB and head.pos == NOUN:
            if not any(child.dep_ in _OBJECTS and child.lower_ not in _RELATIVES for child in token.children):
                yield Candidate(head, token, WordPair(_base(head), "verb-noun", _word(token, "verb-noun")))
        elif token.pos == PROPN and role in _OBJECTS and token.left_edge.dep_ == "det":  # run the Program
            yield Candidate(token, head, WordPair(lemma(token), "verb-noun", _word(head, "verb-noun")))
        elif token.pos != NOUN:
            continue
        elif role == "nsubj" and head.pos == VERB and _takes_complement(head):
            yield Candidate(token, head, WordPair(_base(token), "noun-verb", _word(head, "noun-verb")))
        elif role == "pobj" and (governor := head.head).pos == VERB and head.dep_ in ("agent", "dative"):
            yield Candidate(token, governor, WordPair(_base(token), "verb-noun", lemma(governor), head.lower_))
        elif role == "pobj" and governor.pos == NOUN:
            yield Candidate(token, governor, WordPair(_base(token), "noun-noun", lemma(governor), head.lower_))
            yield Candidate(governor, token, WordPair(_base(governor), "noun-noun", lemma(token), head.lower_))


def is_reflexive(verb: Token) -> bool:
    """A Spanish lemma lists the pronouns that are joined to the verb: "darse" is "dar él"."""
    return " " in verb.lemma_ or any(
        child.lower_ in _REFLEXIVES and not child.dep_.startswith("nsubj") for child in verb.children
    )


def _is_word(token: Token) -> bool:
    """Neither the hyphen of "non-free" nor what stands before it is one."""
    joined = not token.whitespace_ and token.i + 2 < len(token.doc) and token.nbor().text == "-"
    return not (token.is_punct or (joined and token.pos != VERB and not token.nbor().whitespace_))


def _base(token: Token) -> str:
    return _word(token, "noun-verb") if token.pos == VERB else _MISLEMMATISED.get(token.lower_) or lemma(token)


def _noun_links(noun: Token) -> Iterator[Attachment]:
    yield from _governors(noun)
    yield from _dependents(noun)
    role, head = noun.dep_, noun.head
    if role == "compound" and head.pos == NOUN and head.i == noun.i + 1:
        yield head, "noun-noun", ""
    elif role == "pobj" and head.lower_ == "of" and head.head.pos == NOUN:
        yield head.head, "noun-of-noun", "of"
    elif role == "nmod" and head.pos == NOUN and (preposition := _case(noun)):
        yield head, "noun-of-noun" if preposition in _OF else "noun-noun", preposition


def _adverbs(word: Token, construction: str) -> Iterator[Attachment]:
    for child in word.children:
        if child.dep_ == "advmod" and child.pos == ADV and child.lower_ not in _DIRECTIONS:
            yield from ((each, construction, "") for each in _with_conjuncts(child) if each.pos == ADV)


def _verb_links(verb: Token) -> Iterator[Attachment]:
    yield from _adverbs(verb, "adverb-verb")


def _adjective_links(adjective: Token) -> Iterator[Attachment]:
    yield from _adverbs(adjective, "adverb-adjective")
    if adjective.dep_ in _PREDICATIVES and adjective.head.pos_ == "VERB" and not _has_copula(adjective):
        yield adjective.head, "verb-adjective", ""


def _has_copula(word: Token) -> bool:
    return any(child.dep_ == "cop" for child in word.children)


def _case(noun: Token) -> str:
    """The preposition of a noun in Universal Dependencies."""
    cases = (case for child in noun.lefts if child.dep_ == "case" for case in (child, *child.rights))
    return " ".join(_CONTRACTIONS.get(case.lower_, case.lower_) for case in cases)


_LINKS = {NOUN: _noun_links, VERB: _verb_links, ADJ: _adjective_links}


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


def _word(collocate: Token, construction: str) -> str:
    if collocate.pos == ADV:
        return collocate.lower_
    if construction != "adjective-noun":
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


def _governors(noun: Token) -> Iterator[Attachment]:
    """What the noun depends on. In "cause pain and grief", grief stands where pain does."""
    while noun.dep_ == "conj" and noun.head.pos_ in ("NOUN", "PROPN"):
        noun = noun.head
    role, head = noun.dep_, noun.head
    if role in _SUBJECTS:
        if not any(noun.i < other.i and other.dep_ in _SUBJECTS for other in head.lefts):  # two subjects: a misparse
            yield from _predicates(head)
    elif role == "pobj":
        if head.dep_ == "prep" and head.head.pos_ == "VERB":
            yield head.head, "verb-noun", head.lower_
        elif head.dep_ == "prep" and head.head.dep_ == "prep" and head.head.head.pos_ == "VERB":
            yield head.head.head, "verb-noun", f"{head.head.lower_} {head.lower_}"  # fall out of love
    elif role in ("iobj", "dislocated") and head.pos == VERB and noun.i < head.i and not _case(noun):
        yield head, "verb-noun", ""  # la decisión la tomó el juez
    elif head.pos_ == "VERB" and (role in _OBJECTS or role in ("obl", "obl:arg")):
        preposition = _case(noun)
        if preposition or role in _OBJECTS:
            yield head, "verb-noun", preposition
        if head.dep_ == "conj" and head.head.pos_ == "VERB" and head.i - head.head.i == 2:
            yield head.head, "verb-noun", preposition  # make and keep a promise


def _predicates(head: Token) -> Iterator[Attachment]:
    """What a clause says of its subject."""
    for word in _with_conjuncts(head):
        if word.pos_ == "ADJ":
            yield word, "adjective-noun", ""
            continue
        children = {child.dep_: child for child in word.children}
        if (adjective := _linked_adjective(word)) is not None:
            yield from ((each, "adjective-noun", "") for each in _with_conjuncts(adjective))
        elif word.pos_ != "VERB":
            continue
        elif _is_passive(word):
            if not children.keys() & _OBJECTS:
                yield word, "verb-noun", ""
        elif "xcomp" in children and (inner := children["xcomp"]).pos_ == "VERB":
            if _is_passive(inner):
                yield inner, "verb-noun", ""
            elif not _takes_complement(inner):
                yield inner, "noun-verb", ""  # prices continued to rise
        elif not _takes_complement(word):
            yield word, "noun-verb", ""


def _linked_adjective(verb: Token) -> Token | None:
    """The "heavy" of "the rain remained heavy"."""
    if lemma(verb) not in _LINKING_VERBS or any(c.dep_ in _OBJECTS and c.pos == NOUN for c in verb.rights):
        return None
    adjectives = (c for c in verb.rights if c.dep_ == "acomp" or (c.dep_ in ("xcomp", "obj", "oprd") and c.pos == ADJ))
    return next(adjectives, None)


def _dependents(noun: Token) -> Iterator[Attachment]:
    for child in noun.children:
        role = child.dep_
        if role == "amod":
            yield from ((each, "adjective-noun", "") for each in _with_conjuncts(child) if each.pos_ in ("ADJ", "VERB"))
        elif role == "compound" and child.pos == NOUN and child.i == noun.i - 1:
            yield child, "noun-noun", ""
        elif role == "nmod" and child.pos == NOUN and child.i > noun.i:
            yield child, "noun-noun", _case(child)
        elif role in _CLAUSES:
            yield from _clause(child)


def _clause(verb: Token) -> Iterator[Attachment]:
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
                yield verb, "verb-noun", ""
            elif any(child.lower_ in _OBJECT_RELATIVES and child.dep_ in _OBJECTS for child in verb.lefts):
                yield verb, "verb-noun", ""  # la decisión que tomó
        elif not _is_passive(verb) and all(child.lower_ in _RELATIVES for child in verb.lefts if child.dep_ == "mark"):
            yield verb, "verb-noun", ""


def _with_conjuncts(first: Token) -> list[Token]:
    """The word and those joined to it that have no subject of their own."""
    words = [first]
    for word in words:
        words += [c for c in word.rights if c.dep_ == "conj" and not any(g.dep_ in _SUBJECTS for g in c.children)]
    return words


def _takes_complement(verb: Token) -> bool:
    """An amount is no object: "sales rose 5 percent"."""
    if any(child.dep_ == "obj" and child.lower_ not in _REFLEXIVES for child in verb.lefts):
        return True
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
