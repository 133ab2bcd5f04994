"""Read the uses of words from a parse, in spaCy's English labels or in Universal Dependencies."""

from collections.abc import Callable, Iterable, Iterator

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


def read_parse(doc: Doc, grammar: Grammar, wanted: Callable[[WordPair], bool] = bool) -> Reading:
    """Only the `wanted` pairs are described, and only their nouns and the uncountable ones."""
    nouns = [token for token in doc if token.pos == NOUN and _is_head(token)]
    candidates = [_beyond_amount(candidate, grammar) for candidate in find_candidates(doc)]
    candidates = [candidate for candidate in (*candidates, *_second_objects(nouns, grammar)) if wanted(candidate.pair)]
    bases = {candidate.base.i for candidate in candidates}
    phrases = {
        noun.i: _noun_phrase(noun, grammar)
        for noun in nouns
        if noun.i in bases or noun.lower_ in grammar.never_counted or noun.lower_ in grammar.false_plurals
    }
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


def _second_objects(nouns: Iterable[Token], grammar: Grammar) -> Iterator[Candidate]:
    """The parser reads "make me a favour" as it does "make me a star"."""
    for noun in nouns:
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
    return noun.head.i < noun.i or noun.dep_ not in ("compound", "nmod", "amod", "poss")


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
    far = article is not None and (noun.i - article.i > _MAX_GAP - 2 or article.i + 1 != opening.i)
    if (
        singled_out
        or (far and determiner in ("a", "the"))
        or (not determiner and measured)
        or (not determiner and _needs_no_article(noun, opening))
    ):
        determiner = OTHER
    compound = any(child.dep_ in ("compound", "nmod") for child in noun.lefts)
    plural = noun.tag_ == "NNS" or "Number=Plur" in noun.morph
    term = _term(noun, grammar.false_plurals.get(noun.lower_) or lemma(noun))
    return NounPhrase(term, determiner, plural, modified, article and _term(article), _term(opening), compound)


def _needs_no_article(noun: Token, opening: Token) -> bool:
    """As in a headline, a name ("cross Tower bridge", "take route 5") or "make trip after trip"."""
    doc = noun.doc
    if noun.i + 1 == len(doc) or opening.text[0].isupper() or not doc[-1].is_punct:
        return True
    following = noun.nbor()
    return following.like_num or following.lower_ in ("after", "by", "upon", "-", "and", "or") or following.pos == NOUN


def _use(candidate: Candidate, phrase: NounPhrase | None) -> Use:
    base, collocate, pair = candidate
    doc, is_verb = base.doc, collocate.pos == VERB and pair.construction != "adjective-noun"
    before = doc[collocate.i - 1] if collocate.i else None
    use = Use(
        pair,
        _whole_term(base, pair.base),
        _whole_term(collocate, pair.collocate),
        phrase,
        direct=base.i < collocate.i if pair.construction == "noun-verb" else _is_direct(base, collocate),
        loose=abs(base.i - collocate.i) > _MAX_GAP or (before is not None and before.text == "-"),
        article=_term(before) if before is not None and before.lower_ in ("a", "an") else None,
    )
    if not is_verb:  # across a compound, an adjective may belong to another noun
        return use._replace(loose=use.loose or any(token.pos == NOUN for token in doc[collocate.i + 1 : base.i]))
    for child in collocate.rights if " " in pair.collocate else ():
        if child.i > collocate.i + 1 and pair.collocate.endswith(f" {child.lower_}"):
            use = use._replace(particle=_term(child), loose=use.loose or child.i != base.i + 1)
    return _with_object(use, base, collocate) if pair.construction == "verb-noun" else use


def _with_object(use: Use, noun: Token, verb: Token) -> Use:
    preposition = use.pair.preposition
    follower = noun.nbor() if noun.i + 1 < len(noun.doc) else None
    if follower is not None and follower.pos == ADP and (governed := _object_of(follower)) is not None:
        use = use._replace(complement=_term(follower, follower.lower_), complement_object=_term(governed))
    cases = [noun.head] if noun.dep_ == "pobj" else [child for child in noun.lefts if child.dep_ == "case"]
    own = noun.head.head if noun.dep_ == "pobj" and not preposition else noun  # the "lot" of "a lot of noise"
    others = any(child.dep_ in (*_OBJECTS, "dative") and child.pos != ADP and child != own for child in verb.rights)
    return use._replace(
        preposition=_term(cases[0], preposition) if preposition and len(cases) == 1 else None,
        other_object=others or noun.dep_ in _SECOND_COMPLEMENTS or (bool(preposition) and _is_passive(verb)),
        loose=use.loose or use.phrase is None or " " in preposition or _may_be_misread(use, noun, verb),
    )


def _may_be_misread(use: Use, noun: Token, verb: Token) -> bool:
    """Whether the noun may not simply be the verb's object."""
    doc, word, plain = verb.doc, use.pair.collocate, not use.pair.preposition
    for child in verb.rights:
        if (
            (child.dep_ == "prep" and not child.n_rights and not use.direct)  # the mistake that I did away with
            or (child.dep_ in _SECOND_COMPLEMENTS and child.pos != VERB and child != noun)  # make the work easier
            or (child.dep_ in _OBJECTS and child.i > noun.i and plain)  # make the party a success
            or (child.lower_ in ("out", "into") and word == "make")
            or (child.dep_ == "prep" and child.i < noun.i and plain and use.direct)
        ):
            return True
    recent = [token.lower_ for token in doc[max(verb.i - 2, 0) : verb.i]]
    if word == "do" and ("as" in recent or "than" in recent or recent[-1:] in (["so"], ["nor"])):
        return True  # as did the others
    reported = word == "say" and any(child.dep_ in ("acl", "relcl") for child in noun.rights)
    return reported or noun.dep_ == "conj"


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
