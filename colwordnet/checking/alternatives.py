"""Which of a noun's collocates say what some other word says with other nouns."""

from collections import Counter, defaultdict
from math import sqrt

from pyoxigraph import NamedNode

from colwordnet.dictionary.records import Collocation
from colwordnet.rdf.iris import CWN, edge_name
from colwordnet.store.words import Words

MIN_SHARE = 0.25  # of the word's commonest category; rarer uses are not taken for its meaning
SYNONYM_BONUS = 0.05
PRIOR = 0.2  # orders collocates that share no noun with the word


def rank_alternatives(words: Words, lemmas: list[str], edges: list[Collocation]) -> list[Collocation]:
    """The edges in the categories that the lemmas usually have, the most alike first.

    Two collocates are alike as far as the same nouns take both in that category: "make" and "take" share
    "decision" and "turn".
    """
    senses = [sense for lemma in lemmas for sense in words.senses(lemma, reverse=True)]
    synsets = {synset for sense in senses for synset in words.objects(sense, "ontolex:isLexicalizedSenseOf")}
    nouns: dict[str, set[str]] = defaultdict(set)
    for sense in senses:
        for use in words.subjects("vartrans:target", sense):
            category = words.objects(use, "vartrans:category")[0].value.removeprefix(CWN)
            nouns[category].add(_name(words.objects(use, "vartrans:source")[0]))
    commonest = max((len(nouns[edge.category]) for edge in edges), default=0)

    def likeness(edge: Collocation) -> float:
        sense, takers = words.objects(NamedNode(edge.edge), "vartrans:target")[0], nouns[edge.category]
        synonym = words.objects(sense, "ontolex:isLexicalizedSenseOf")[0] in synsets
        if not takers or len(takers) < MIN_SHARE * commonest:
            return SYNONYM_BONUS * synonym
        uses = {_name(use) for use in words.subjects("vartrans:target", sense)}
        shared = len(uses.intersection(edge_name(noun, edge.category, _name(sense)) for noun in takers))
        return shared / sqrt(commonest * len(uses)) + PRIOR * len(takers) / commonest + SYNONYM_BONUS * synonym

    places: Counter[str] = Counter()
    scores = {}
    for edge in edges:  # best first, and a category's first is its standard word
        places[edge.category] += 1
        scores[edge] = likeness(edge) * edge.confidence**2 / places[edge.category]
    return sorted((edge for edge in edges if scores[edge]), key=lambda edge: -scores[edge])


def _name(node: NamedNode) -> str:
    return node.value.rpartition("/")[2]
