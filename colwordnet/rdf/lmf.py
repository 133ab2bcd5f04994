"""WN-LMF 1.1, the XML format of the Global WordNet Association: as an extension, or as a wordnet of its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.sax.saxutils import quoteattr

from colwordnet.errors import ColWordNetError
from colwordnet.files import wordnet_notice
from colwordnet.lexicon.columns import to_edges
from colwordnet.lexicon.records import Edge, Sense
from colwordnet.rdf.iris import entry_name, is_synset_id
from colwordnet.rdf.plan import GraphPlan

EXTENDS = "omw-en:1.4"  # WordNet 3.0, as the Open Multilingual Wordnet publishes it
ID = "colwordnet"
_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def extension(plan: GraphPlan, version: str, licence: str, extends: str = EXTENDS) -> Iterator[str]:
    """Relations between the synsets of a WordNet 3.0 whose ids are spelled like omw-en-04945057-n."""
    if not (base := re.fullmatch(r"([A-Za-z_][A-Za-z0-9_.-]*):(\S+)", extends)):
        raise ColWordNetError(f"Name the wordnet to extend by its id and version, such as {EXTENDS}, not {extends!r}.")
    synset_of = {sense.id: sense.concept for sense in plan.lexicon.senses}
    own_id = ID if plan.language == "en" else f"{ID}-{plan.language}-extension"
    ids = {id: f"{base[1] if is_synset_id(id) else own_id}-{id}" for id in synset_of.values()}
    # A wordnet has one relation of a kind between two synsets, so the edges of synonyms share it.
    relations: dict[str, dict[tuple[str, str], list[Edge]]] = {id: {} for id in sorted(set(synset_of.values()))}
    for edge in sorted(to_edges(plan.lexicon.edges, plan.lexicon.senses), key=lambda edge: -edge.salience):
        relations[synset_of[edge.base]].setdefault((edge.category, synset_of[edge.collocate]), []).append(edge)
    yield _HEAD + _tag("LexiconExtension", _about(plan, own_id, version, licence), 1, ">")
    yield _tag("Extends", {"id": base[1], "version": base[2]}, 2)
    origins = _origins(plan)
    for id, targets in relations.items():
        element, facts = ("ExternalSynset", {}) if is_synset_id(id) else ("Synset", {"ili": "", "partOfSpeech": id[-1]})
        yield _tag(element, {"id": ids[id]} | facts, 2, ">" if targets else "/>")
        for (_, target), edges in targets.items():
            senses = {"dc:source": " ".join(e.base for e in edges), "dc:relation": " ".join(e.collocate for e in edges)}
            yield _tag("SynsetRelation", _relation(ids[target], edges, origins) | senses, 3)
        if targets:
            yield f"    </{element}>\n"
    yield "  </LexiconExtension>\n</LexicalResource>\n"


def standalone(plan: GraphPlan, version: str, licence: str) -> Iterator[str]:
    """Relations between senses, in a wordnet that needs no other and joins any through ILI ids."""
    id, origins = f"{ID}-{plan.language}", _origins(plan)
    entries: dict[tuple[str, str], list[Sense]] = defaultdict(list)
    for sense in sorted(plan.lexicon.senses, key=lambda sense: (sense.lemma, sense.pos, sense.number)):
        entries[sense.lemma, sense.pos].append(sense)
    forms = {(word.lemma, word.pos): dict(word.forms) for word in plan.lexicon.words}
    edges = defaultdict(list)
    for edge in to_edges(plan.lexicon.edges, plan.lexicon.senses):
        edges[edge.base].append(edge)
    yield _HEAD + _tag("Lexicon", _about(plan, id, version, licence), 1, ">")
    for (lemma, pos), senses in entries.items():
        yield _tag("LexicalEntry", {"id": f"{id}-{entry_name(lemma, pos, plan.language)}"}, 2, ">")
        yield _tag("Lemma", {"writtenForm": lemma, "partOfSpeech": pos}, 3)
        yield from (_tag("Form", {"writtenForm": form}, 3) for form in forms[lemma, pos] if form != lemma)
        for sense in senses:
            names = {"id": f"{id}-{plan.names[sense.id]}", "synset": f"{id}-{sense.concept}"}
            yield _tag("Sense", names | {"dc:identifier": sense.id}, 3, ">")
            for edge in edges[sense.id]:
                yield _tag("SenseRelation", _relation(f"{id}-{plan.names[edge.collocate]}", [edge], origins), 4)
            yield "      </Sense>\n"
        yield "    </LexicalEntry>\n"
    used = {sense.concept for sense in plan.lexicon.senses}
    for concept in (concept for concept in plan.lexicon.concepts if concept.id in used):
        ili = f"i{concept.ili}" if concept.is_synset else ""
        yield _tag("Synset", {"id": f"{id}-{concept.id}", "ili": ili, "partOfSpeech": concept.id[-1]}, 2)
    yield "  </Lexicon>\n</LexicalResource>\n"


def _origins(plan: GraphPlan) -> dict[str, str]:
    return {activity.name: activity.origin for activity in plan.lexicon.activities}


def _relation(target: str, edges: list[Edge], origins: dict[str, str]) -> dict[str, str]:
    return {
        "relType": "other",
        "target": target,
        "dc:type": edges[0].category,
        "confidenceScore": f"{max(edge.confidence for edge in edges):f}".rstrip("0").rstrip("."),
        "status": origins[edges[0].activity],
        "dc:description": "; ".join(edge.pattern for edge in edges),
    }


def _about(plan: GraphPlan, id: str, version: str, licence: str) -> dict[str, str]:
    sources = (f"{source.name} ({source.licence or 'terms not stated'})" for _, source in plan.sources().values())
    return {
        "id": id,
        "label": "ColWordNet",
        "language": plan.language,
        "email": "",
        "license": licence,
        "version": version,
        "dc:source": "; ".join(sources),
        "dc:rights": " ".join(f"Each source keeps its own terms. {wordnet_notice()}".split()),
    }


def _tag(name: str, attributes: dict[str, str], depth: int, end: str = "/>") -> str:
    spelled = " ".join(f"{key}={quoteattr(value)}" for key, value in attributes.items())
    return _NOT_XML.sub(" ", f"{'  ' * depth}<{name} {spelled}{end}\n")
