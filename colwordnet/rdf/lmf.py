"""WN-LMF 1.1, the XML format of the Global WordNet Association: as an extension, or as a wordnet of its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.sax.saxutils import quoteattr

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.records import Edge, Sense
from colwordnet.rdf.iris import LICENCE, entry_name
from colwordnet.rdf.mapping import GraphPlan

EXTENDS = "omw-en:1.4"  # WordNet 3.0, as the Open Multilingual Wordnet publishes it
ID = "colwordnet"
_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def extension(plan: GraphPlan, version: str, extends: str = EXTENDS) -> Iterator[str]:
    """Relations between the synsets of a WordNet 3.0 whose ids are spelled like omw-en-04945057-n."""
    if not (base := re.fullmatch(r"([A-Za-z_][A-Za-z0-9_.-]*):(\S+)", extends)):
        raise ColWordNetError(f"Name the wordnet to extend by its id and version, such as {EXTENDS}, not {extends!r}.")
    synset_of = {key: sense.synset for key, sense in plan.senses.items()}
    # A wordnet has one relation of a kind between two synsets, so the edges of synonyms share it.
    relations: dict[str, dict[tuple[str, str], list[Edge]]] = {id: {} for id in sorted(set(synset_of.values()))}
    for edge in sorted(plan.lexicon.edges, key=lambda edge: -edge.confidence):
        relations[synset_of[edge.base]].setdefault((edge.category, synset_of[edge.collocate]), []).append(edge)
    yield _HEAD + _tag("LexiconExtension", _about(plan, ID, version), 1, ">")
    yield _tag("Extends", {"id": base[1], "version": base[2]}, 2)
    origins = _origins(plan)
    for id, targets in relations.items():
        yield _tag("ExternalSynset", {"id": f"{base[1]}-{id}"}, 2, ">" if targets else "/>")
        for (_, target), edges in targets.items():
            senses = {"dc:source": " ".join(e.base for e in edges), "dc:relation": " ".join(e.collocate for e in edges)}
            yield _tag("SynsetRelation", _relation(f"{base[1]}-{target}", edges, origins) | senses, 3)
        if targets:
            yield "    </ExternalSynset>\n"
    yield "  </LexiconExtension>\n</LexicalResource>\n"


def standalone(plan: GraphPlan, version: str) -> Iterator[str]:
    """Relations between senses, in a wordnet that needs no other and joins any through ILI ids."""
    id, origins = f"{ID}-en", _origins(plan)
    entries: dict[tuple[str, str], list[Sense]] = defaultdict(list)
    for sense in sorted(plan.lexicon.senses, key=lambda sense: (sense.lemma, sense.pos, sense.number)):
        entries[sense.lemma, sense.pos].append(sense)
    edges = defaultdict(list)
    for edge in plan.lexicon.edges:
        edges[edge.base].append(edge)
    yield _HEAD + _tag("Lexicon", _about(plan, id, version), 1, ">")
    for (lemma, pos), senses in entries.items():
        yield _tag("LexicalEntry", {"id": f"{id}-{entry_name(lemma, pos)}"}, 2, ">")
        yield _tag("Lemma", {"writtenForm": lemma, "partOfSpeech": pos}, 3)
        yield from (_tag("Form", {"writtenForm": form}, 3) for form in senses[0].forms)
        for sense in senses:
            names = {"id": f"{id}-{plan.names[sense.key]}", "synset": f"{id}-{sense.synset}"}
            yield _tag("Sense", names | {"dc:identifier": sense.key}, 3, ">")
            for edge in edges[sense.key]:
                yield _tag("SenseRelation", _relation(f"{id}-{plan.names[edge.collocate]}", [edge], origins), 4)
            yield "      </Sense>\n"
        yield "    </LexicalEntry>\n"
    used = {sense.synset for sense in plan.lexicon.senses}
    for synset in (synset for synset in plan.lexicon.synsets if synset.id in used):
        yield _tag("Synset", {"id": f"{id}-{synset.id}", "ili": f"i{synset.ili}", "partOfSpeech": synset.id[-1]}, 2)
    yield "  </Lexicon>\n</LexicalResource>\n"


def _origins(plan: GraphPlan) -> dict[str, str]:
    return {activity.name: activity.origin for activity in plan.lexicon.activities}


def _relation(target: str, edges: list[Edge], origins: dict[str, str]) -> dict[str, str]:
    return {
        "relType": "other",
        "target": target,
        "dc:type": edges[0].category,
        "confidenceScore": f"{edges[0].confidence:f}".rstrip("0").rstrip("."),
        "status": origins[edges[0].activity],
        "dc:description": "; ".join(edge.pattern for edge in edges),
    }


def _about(plan: GraphPlan, id: str, version: str) -> dict[str, str]:
    sources = (f"{source.name} ({source.licence or 'terms not stated'})" for _, source in plan.sources().values())
    return {
        "id": id,
        "label": "ColWordNet",
        "language": "en",
        "email": "",
        "license": LICENCE,
        "version": version,
        "dc:source": "; ".join(sources),
        "dc:rights": "WordNet 3.0 is Copyright 2006 by Princeton University. Each source keeps its own terms.",
    }


def _tag(name: str, attributes: dict[str, str], depth: int, end: str = "/>") -> str:
    spelled = " ".join(f"{key}={quoteattr(value)}" for key, value in attributes.items())
    return _NOT_XML.sub(" ", f"{'  ' * depth}<{name} {spelled}{end}\n")
