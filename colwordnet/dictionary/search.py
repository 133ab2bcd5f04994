"""Find what a user means by a word or an identifier, and offer near spellings where there is nothing."""

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.errors import UnknownWordError
from colwordnet.languages import load_language
from colwordnet.lexicon.identifiers import Identifier, parse_identifier
from colwordnet.lexicon.records import Sense, Word
from colwordnet.lexicon.spelling import MAX_WORD_LENGTH, checked_word, folded, normal_word

MAX_SUGGESTIONS = 5


def find_words(dictionary: Dictionary, text: str) -> list[Word]:
    """Each word of which the text is a form, the likeliest first. A leading "a", "the" or "to" may be dropped."""
    typed = normal_word(checked_word(text))
    words = dictionary.words(typed)
    if not words and (bare := load_language(dictionary.language).without_leading_word(typed)):
        typed, parts_of_speech = bare
        words = dictionary.words(typed)
        words = [word for word in words if word.pos in parts_of_speech] or words
    return sorted(words, key=dictionary.commonness, reverse=True) if len(words) > 1 else words


def find_senses(dictionary: Dictionary, text: str) -> list[Sense]:
    """The senses that an identifier names, or those of `find_words`."""
    if identifier := parse_identifier(checked_word(text)):
        return _identified(dictionary, identifier)
    words = dict.fromkeys((word.lemma.lower(), word.pos) for word in find_words(dictionary, text))
    return [sense for word in words for sense in dictionary.senses(*word)]


def headword(dictionary: Dictionary, text: str) -> str | None:
    """The dictionary form that the text is, or else the likeliest that it is a form of."""
    lemmas = [word.lemma for word in find_words(dictionary, text)] if len(text) <= MAX_WORD_LENGTH else []
    return next((lemma for lemma in (text, normal_word(text), *lemmas) if lemma in lemmas), None)


def concept_id(dictionary: Dictionary, text: str) -> str | None:
    """The WordNet 3.0 id for an identifier of another scheme, such as rain.n.01."""
    identifier = parse_identifier(text)
    if identifier is None or identifier.scheme == "wn30":
        return None
    return next((sense.concept for sense in _identified(dictionary, identifier)), None)


def has_role(dictionary: Dictionary, sense: Sense, reverse: bool) -> bool:
    """Whether the sense has an entry as a base or, with `reverse`, as a collocate."""
    return dictionary.has_edges(sense.id, reverse=reverse) or bool(sense.prepositions and not reverse)


def is_mostly_collocate(dictionary: Dictionary, text: str) -> bool:
    """Whether the word's commonest role is that of a collocate, as for "heavy" and "take". A noun's never is."""
    word = next(iter(find_words(dictionary, text)), None)
    return word is not None and word.pos != "n" and dictionary.weight(word, reverse=True) > dictionary.weight(word)


def unknown_word(dictionary: Dictionary, text: str, reverse: bool = False) -> UnknownWordError:
    """The error for a word with no entry. A real word is told so, and is not respelt."""
    if identifier := parse_identifier(text):
        unlinked = " BabelNet ids need a graph built with --babelnet and a mapping that has them."
        return UnknownWordError(text, [], unlinked if identifier.scheme == "babelnet" else "")
    if load_language(dictionary.language).is_word(normal_word(checked_word(text))):
        return UnknownWordError(text, [], " It is a word, but it has no entry.")
    return UnknownWordError(text, suggestions(dictionary, text, reverse))


def suggestions(dictionary: Dictionary, text: str, reverse: bool = False) -> list[str]:
    """The lemmas of `near_words` that have the role asked for, if any do."""
    near = near_words(dictionary, text)[: 2 * MAX_SUGGESTIONS]
    in_role = [word for word in near if dictionary.weight(word, reverse=reverse)]
    return list(dict.fromkeys(word.lemma for word in in_role or near))[:MAX_SUGGESTIONS]


def near_words(dictionary: Dictionary, text: str) -> list[Word]:
    """Words with a form that is spelled nearly so: the nearest first, then the commonest."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed = normal_word(checked_word(text))
    typed = folded((load_language(dictionary.language).without_leading_word(typed) or [typed])[0])
    edits = 1 + (len(typed) > 4)
    near = process.extract(typed, dictionary.spellings, scorer=OSA.distance, score_cutoff=edits, limit=50)
    ranks = {
        word: (distance, -dictionary.commonness(word))
        for spelling, distance, _ in reversed(near)
        for word in dictionary.words_like(spelling)
    }
    return sorted(ranks, key=ranks.__getitem__)


def _identified(dictionary: Dictionary, identifier: Identifier) -> list[Sense]:
    if identifier.scheme == "sense":
        return list(filter(None, [dictionary.sense(identifier.value)]))
    return [sense for id in _concept_ids(dictionary, identifier) for sense in dictionary.senses_of_concept(id)]


def _concept_ids(dictionary: Dictionary, identifier: Identifier) -> list[str]:
    scheme, value = identifier
    if scheme == "babelnet":
        return [id for id, links in dictionary.extras.babelnet.items() if f"bn:{value}" in links]
    if scheme == "ili":
        return [concept.id for concept in dictionary.all_concepts if concept.ili == int(value) > 0]
    if scheme == "name":
        word, pos, number = identifier.numbered_sense
        named = [sense.concept for sense in dictionary.senses(word, pos) if sense.number == number]
        return named or [concept.id for concept in dictionary.all_concepts if concept.name == value]
    ids = identifier.synset_ids
    if scheme == "wn30" and (known := [id for id in ids if dictionary.concept(id)]):
        return known
    return [concept.id for concept in dictionary.all_concepts if concept.wn31 in ids]
