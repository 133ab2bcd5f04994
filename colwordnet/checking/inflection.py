"""Turn an edge into words that fit a sentence."""

from typing import Literal

from msgspec.structs import replace

from colwordnet.dictionary.records import Collocation
from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.graph.graph import open as open_graph
from colwordnet.languages import load_language
from colwordnet.lexicon.records import Word

Tense = Literal["infinitive", "present", "past", "participle", "gerund"]
_FEATURES = {
    "infinitive": (),
    "present": ("present", "indicative", "thirdPerson"),
    "past": ("past", "indicative"),
    "participle": ("past", "participle"),
    "gerund": ("present", "participle"),
}


def inflect(
    collocation: Collocation,
    *,
    tense: Tense | None = None,
    plural: bool | None = None,
    determiner: str | None = None,
    graph: Graph | None = None,
) -> str:
    """The edge in words: "keep a promise" with tense="past", plural=True and determiner="her" is "kept her promises".

    `plural` and `determiner` are those of the base. What is left out stays as the edge's pattern has it.
    A finite verb is in the third person: singular, unless the base is its plural subject.
    """
    if tense is not None and tense not in _FEATURES:
        raise ColWordNetError(f"The tense must be one of {', '.join(_FEATURES)}, not {tense!r}.")
    dictionary = (graph or open_graph()).dictionary(collocation.language)
    edge = dictionary.edge((collocation.base_sense, collocation.category, collocation.collocate_sense))
    senses = dictionary.sense(collocation.base_sense), dictionary.sense(collocation.collocate_sense)
    words = [word for sense in senses if sense and (word := dictionary.word(sense.lemma, sense.pos))]
    if edge is None or senses[0] is None or len(words) < 2:
        raise ColWordNetError(f'The graph has no edge "{collocation.pattern}". Give the graph that it came from.')
    base, collocate = replace(words[0], gender=senses[0].gender or words[0].gender), words[1]
    wording = edge.wording if plural is None else replace(edge.wording, plural=plural)
    verb = next((word for word in words if word.pos == "v"), None)
    plural_subject = edge.construction == "noun-verb" and wording.plural
    features = _features(verb, tense, plural_subject) if verb and tense else None
    language = load_language(collocation.language)
    return language.pattern(base, collocate, edge.construction, wording, verb=features, determiner=determiner)


def _features(verb: Word, tense: str, plural_subject: bool) -> tuple[str, ...]:
    """The features of the verb's form. They name a person and a number only where its forms differ in those."""
    features = _FEATURES[tense]
    if tense in ("present", "past"):
        agreeing = (*features, "thirdPerson", "plural" if plural_subject else "singular")
        if tense == "present" or verb.form(*agreeing) != verb.lemma:
            return agreeing
        if verb.form(*features) == verb.lemma and not any("past indicative" in has for _, has in verb.forms):
            raise ColWordNetError(f'The dictionary has no simple past of "{verb.lemma}". Use the participle.')
    return ("gerundive",) if tense == "gerund" and verb.form("gerundive") != verb.lemma else features
