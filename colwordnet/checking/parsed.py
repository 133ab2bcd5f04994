"""Read the uses of words from a parse, in spaCy's English labels or in Universal Dependencies."""

from collections.abc import Iterable, Iterator

from spacy.symbols import ADP, NOUN, VERB
from spacy.tokens import Doc, Token

from colwordnet.checking.grammar import Grammar
from colwordnet.checking.uses import OTHER, Link, NounPhrase, Reading, Term, Use
from colwordnet.model.pairs import WordPair
from colwordnet.text.candidates import Candidate, extent, find_candidates, lemma

_PARTS = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r", "PRON": "pronoun", "PROPN": "name"}
_OBJECTS = {"dobj", "obj"}
_PREPOSITIONS = {"prep", "agent", "dative"}
_SECOND_COMPLEMENTS = {"ccomp", "xcomp", "oprd", "acomp"}
_MODIFIERS = {"amod", "compound", "nmod"}
_SINGLING_OUT = {"relcl", "acl", "predet"}  # any noun may have "the" with these
_MAX_GAP = 5  # words from a collocate to its base; the parser errs on longer reaches


def read_parse(doc: Doc, grammar: Grammar) -> Reading:
    phrases = {token.i: _noun_phrase(token, grammar) for token in doc if token.pos == NOUN and _is_head(token)}
    candidates = [_beyond_amount(candidate, grammar) for candidate in find_candidates(doc)]
    candidates += _second_objects(doc, phrases, grammar)
    uses = [_use(candidate, phrases.get(candidate.base.i)) for candidate in candidates]
    links = []
    for token in doc:
        if token.pos == ADP and token.i:
            links += _links(token)
        elif token.pos == VERB and (found := _bare_object(token)):
            links.append(found)
    return Reading(uses, links, list(phrases.values()))


def _beyond_amount(candidate: Candidate, grammar: Grammar) -> Candidate:
    base, collocate, pair = candidate
    if pair.construction == "verb-noun" and pair.base in grammar.amounts:
        of = next((child for child in base.rights if child.lower_ == "of"), None)
        if of is not None and (noun := _object_of(of)) is not None and noun.pos == NOUN:
            return Candidate(noun, collocate, pair._replace(base=lemma(noun)))
    return candidate


def _second_objects(doc: Doc, nouns: Iterable[int], grammar: Grammar) -> Iterator[Candidate]:
    """The parser reads "make me a favour" as it does "make me a star"."""
    for noun in map(doc.__getitem__, nouns):
        verb = noun.head
        if noun.dep_ not in ("ccomp", "oprd") or verb.pos != VERB or verb.i > noun.i:
            continue
        if verb.nbor().lower_ in grammar.classes.get("@person", ()) and lemma(noun) not in grammar.people:
            yield Candidate(noun, verb, WordPair(lemma(noun), "verb-noun", lemma(verb)))


def _term(token: Token, word: str = "") -> Term:
    text, start = token.text, token.idx
    return Term(start, start + len(text), text, word or lemma(token), _PARTS.get(token.pos_, ""), token.tag_)


def _whole_term(token: Token, word: str) -> Term:
    """With its hyphenated first parts, and a particle that follows at once."""
    if " " not in word and "-" not in word:
        return _term(token, word)
    start, end = extent(token)
    return _term(token, word)._replace(start=start, end=end, text=token.doc.char_span(start, end).text)


def _is_head(noun: Token) -> bool:
    return noun.dep_ not in ("compound", "nmod", "amod", "poss") or bool(noun.morph.get("Gender"))


def _noun_phrase(noun: Token, grammar: Grammar) -> NounPhrase:
    determiner, article, modified, opening = "", None, False, noun
    for child in noun.lefts:
        role = child.dep_
        if role in ("poss", "nmod:poss"):
            determiner, article = "one's", child
        elif role == "nummod" or child.lower_ in grammar.quantifiers:
            determiner, article = OTHER, child
        elif role == "det":
            determiner, article = grammar.determiners.get(child.lower_, OTHER), child
        elif role in _MODIFIERS:
            opening, modified = opening if modified else child.left_edge, True
    singled_out = determiner == "the" and any(child.dep_ in _SINGLING_OUT for child in noun.children)
    measured = noun.head.lower_ == "of" and noun.head.head.lower_ in grammar.amounts
    if singled_out or (not determiner and measured) or (not determiner and _needs_no_article(noun, opening)):
        determiner = OTHER
    plural = noun.tag_ == "NNS" or "Number=Plur" in noun.morph
    term = _term(noun, grammar.singular(noun.lower_) or lemma(noun))
    return NounPhrase(term, determiner, plural, modified, article and _term(article), _term(opening))


def _needs_no_article(noun: Token, opening: Token) -> bool:
    """As in a headline, a name ("cross Tower bridge", "take route 5") or "make trip after trip"."""
    doc = noun.doc
    if noun.i + 1 == len(doc) or opening.text[0].isupper() or not doc[-1].is_punct:
        return True
    following = noun.nbor()
    return following.like_num or following.lower_ in ("after", "by", "upon", "-", "and", "or") or following.pos == NOUN


def _use(candidate: Candidate, phrase: NounPhrase | None) -> Use:
    base, collocate, pair = candidate[:3]
    doc, is_verb = base.doc, collocate.pos == VERB and pair.construction != "adjective-noun"
    before = doc[collocate.i - 1] if collocate.i else None
    use = Use(
        pair,
        _whole_term(base, pair.base),
        _whole_term(collocate, pair.collocate),
        phrase,
        direct=base.i < collocate.i if pair.construction == "noun-verb" else _is_direct(base, collocate),
        loose=abs(base.i - collocate.i) > _MAX_GAP or (phrase is None and pair.construction == "verb-noun"),
        article=_term(before) if before is not None and before.lower_ in ("a", "an") else None,
    )
    if not is_verb:  # across a compound, an adjective may belong to another noun
        return use._replace(loose=use.loose or any(token.pos == NOUN for token in doc[collocate.i + 1 : base.i]))
    children = list(collocate.rights)
    particle = next((c for c in children if c.i > collocate.i + 1 and pair.collocate.endswith(f" {c.lower_}")), None)
    use = use._replace(particle=particle and _term(particle))
    if pair.construction != "verb-noun":
        return use
    objects = [child for child in children if child.dep_ in (*_OBJECTS, "dative") and child.pos != ADP]
    own = base if pair.preposition or base.dep_ != "pobj" else base.head.head  # the amount
    follower = doc[base.i + 1] if base.i + 1 < len(doc) else None
    if follower is not None and follower.pos == ADP and (governed := _object_of(follower)) is not None:
        use = use._replace(complement=_term(follower, follower.lower_), complement_object=_term(governed))
    cases = [base.head] if base.dep_ == "pobj" else [child for child in base.lefts if child.dep_ == "case"]
    stranded = not use.direct and any(child.dep_ == "prep" and not child.n_rights for child in children)
    second = any(child.dep_ in _SECOND_COMPLEMENTS and child.pos != VERB and child != base for child in children)
    second |= not pair.preposition and any(child.i > base.i and child.dep_ in _OBJECTS for child in children)
    second |= pair.collocate == "make" and any(child.lower_ in ("out", "into") for child in children)
    recent = [token.lower_ for token in doc[max(collocate.i - 2, 0) : collocate.i]]
    inverted = pair.collocate == "do" and ("as" in recent or "than" in recent or recent[-1:] in (["so"], ["nor"]))
    return use._replace(
        preposition=_term(cases[0], pair.preposition) if pair.preposition and len(cases) == 1 else None,
        other_object=any(child != own for child in objects)
        or base.dep_ in _SECOND_COMPLEMENTS
        or (bool(pair.preposition) and _is_passive(collocate)),
        loose=use.loose or stranded or second or inverted or base.dep_ == "conj" or " " in pair.preposition,
    )


def _is_direct(base: Token, collocate: Token) -> bool:
    """Whether the base follows its collocate, with no punctuation or other verb between them."""
    between = base.doc[collocate.i + 1 : base.i]
    return collocate.i < base.i and not any(
        (token.is_punct and token.text != "-") or (token.pos == VERB and token.dep_ != "amod") for token in between
    )


def _is_passive(verb: Token) -> bool:
    return verb.tag_ == "VBN" and not any(
        child.lemma_ == "have" for child in list(verb.lefts)[-2:] if child.dep_ == "aux"
    )


def _object_of(preposition: Token) -> Token | None:
    if preposition.dep_ in _PREPOSITIONS:
        return next((child for child in preposition.rights if child.dep_ in ("pobj", "pcomp")), None)
    return None


def _between(first: Token, last: Token) -> str:
    return " ".join([token.lower_ for token in first.doc[first.i + 1 : last.i]])


def _links(preposition: Token) -> list[Link]:
    if (governed := _object_of(preposition)) is None:
        return []
    previous, parent = preposition.nbor(-1), preposition.head
    word, target, between = _term(preposition, preposition.lower_), _term(governed), _between(preposition, governed)
    head, qualified = _term(previous), any(child.lower_ == "of" or child.dep_ != "prep" for child in governed.rights)
    if previous.pos == VERB and _is_passive(previous):
        head = head._replace(lemma=previous.lower_, pos="a")
    links = [Link(target, "before", word, _term(parent) if head.pos in ("r", "pronoun") else head, between, qualified)]
    if head.pos in ("v", "a") or (head.pos == "n" and parent.i == previous.i):
        links.append(Link(head, "after", word, target, between))
    verb = parent.head if parent.dep_ in _OBJECTS else parent
    if previous.pos == VERB and head.pos == "a":  # "was accused of"
        links.append(Link(_term(previous), "object", word, target, between))
    elif verb.pos == VERB and any(c.dep_ in _OBJECTS and c.left_edge.i <= previous.i <= c.i for c in verb.rights):
        links.append(Link(_term(verb), "object", word, target, between))
    return links


def _bare_object(verb: Token) -> Link | None:
    """A verb with its object at once after it, and no particle or second object."""
    children = list(verb.rights)
    if not children or children[0].dep_ not in (*_OBJECTS, "dative") or children[0].left_edge.i != verb.i + 1:
        return None
    if children[0].pos == ADP or any(child.dep_ == "prt" or child.lower_ in ("into", "out") for child in children):
        return None
    return Link(_term(verb), "after", None, _term(children[0]), _between(verb, children[0]))
