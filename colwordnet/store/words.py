"""Find words, senses and synsets in a store, however the user names them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pyoxigraph import DefaultGraph, Literal, NamedNode, Store

from colwordnet.lexicon.table import normal_word
from colwordnet.rdf.iris import CWN, PREFIXES, WN30, babelnet_name, lemma_in
from colwordnet.store.records import Collocation, CorpusEvidence, SenseInfo

_SYNSET_ID = re.compile(r"(?:.*/wn30/|wn30[:-]|wn:)?(\d{8})-?([nvasr])", re.ASCII)
_ILI = re.compile(r"(?:.*/ili/|c?ili:)?(i\d+)", re.ASCII)
BABELNET_ID = re.compile(r"(?:bn:s?|.*babelnet\.org/rdf/s)(\d{8}[nvar])", re.ASCII)
_SENSE_NAME = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")
_FORMS = ("ontolex:canonicalForm", "ontolex:otherForm")
_GRAPH = DefaultGraph()
_EDGES = (
    "".join(f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in ("vartrans", "wn", "cwn", "prov"))
    + """
SELECT ?edge ?sense ?other ?key ?category ?confidence ?pattern ?activity WHERE {{
  VALUES ?sense {{ {senses} }}
  ?edge vartrans:{near} ?sense ; vartrans:{far} ?other ; vartrans:category ?category ;
    wn:confidenceScore ?confidence ; cwn:pattern ?pattern ; prov:wasGeneratedBy ?activity .
  ?other cwn:senseKey ?key .
  FILTER (?confidence >= {floor:.6f})
}}"""
)


class Anchor(NamedTuple):
    """Where a lookup starts: the senses of a word, or those that a sense key or a synset names."""

    senses: list[NamedNode]
    sense_key: str = ""
    synset: str = ""


@cache
def term(name: str) -> NamedNode:
    prefix, _, local = name.partition(":")
    return NamedNode(PREFIXES[prefix] + local)


def _suits(entry_or_sense: NamedNode, reverse: bool) -> bool:
    return entry_or_sense.value.endswith("n") != reverse


class Words:
    def __init__(self, store: Store) -> None:
        self._store = store

    def objects(self, subject: Any, predicate: str) -> list[Any]:
        return [quad.object for quad in self._store.quads_for_pattern(subject, term(predicate), None, _GRAPH)]

    def subjects(self, predicate: str, value: Any) -> list[Any]:
        return [quad.subject for quad in self._store.quads_for_pattern(None, term(predicate), value, _GRAPH)]

    def anchors(self, text: str, reverse: bool) -> list[Anchor]:
        """What the text names among the bases, or with `reverse` among the collocates. An id names either."""
        lower = text.strip().lower()
        if "%" in lower:
            senses = self.subjects("cwn:senseKey", Literal(lower))
            return [Anchor([sense], sense_key=lower) for sense in senses]
        if synsets := self._synsets(lower):
            return [Anchor(self.subjects("ontolex:isLexicalizedSenseOf", each), synset=each.value) for each in synsets]
        for link in _FORMS:  # a dictionary form hides the words that inflect to it
            if entries := {entry for entry in self._entries(text, link) if _suits(entry, reverse)}:
                return [Anchor(self.subjects("ontolex:isSenseOf", entry)) for entry in entries]
        return []

    def senses(self, text: str, reverse: bool) -> list[NamedNode]:
        return [sense for anchor in self.anchors(text, reverse) for sense in anchor.senses if _suits(sense, reverse)]

    def collocations(self, senses: list[NamedNode], reverse: bool, floor: float) -> list[Collocation]:
        """The edges of these senses, best first: what the templates give, in half the joins."""
        near, far = ("target", "source") if reverse else ("source", "target")
        step = -1 if reverse else 1
        origin = cache(lambda activity: self._values(activity, "cwn:origin")[0])
        own = {sense: (lemma_in(sense.value), self._values(sense, "cwn:senseKey")[0]) for sense in senses}
        rows: Any = self._store.query(_EDGES.format(near=near, far=far, senses=" ".join(map(str, own)), floor=floor))
        found = []
        for edge, sense, other, key, category, confidence, pattern, activity in rows:
            (base, base_key), (collocate, collocate_key) = (own[sense], (lemma_in(other.value), key.value))[::step]
            facts = category.value[len(CWN) :], float(confidence.value), pattern.value, origin(activity)
            found.append(Collocation(base, collocate, *facts, base_key, collocate_key, edge.value))
        return sorted(found, key=lambda edge: (-edge.confidence, edge.edge))

    def lemmas(self, text: str) -> list[tuple[str, str]]:
        """Each lemma, with its part of speech, of which the text is a form."""
        return list(
            dict.fromkeys((lemma_in(e.value), e.value[-1]) for link in _FORMS for e in self._entries(text, link))
        )

    def vocabulary(self, reverse: bool) -> list[str]:
        parts = ("lexinfo:adjective", "lexinfo:verb") if reverse else ("lexinfo:noun",)
        return sorted({lemma_in(e.value) for part in parts for e in self.subjects("lexinfo:partOfSpeech", term(part))})

    def sense(self, key: str) -> SenseInfo | None:
        for sense in self.subjects("cwn:senseKey", Literal(key)):
            (synset,) = self.objects(sense, "ontolex:isLexicalizedSenseOf")
            lemma = lemma_in(sense.value)
            labels = [self.objects(parent, "rdfs:label")[0].value for parent in self.objects(synset, "skos:broader")]
            return SenseInfo(
                key,
                lemma,
                int(self.objects(sense, "cwn:senseNumber")[0].value),
                synset.value.removeprefix(WN30),
                self._values(synset, "cwn:synsetName")[0],
                tuple(word for word in self._values(synset, "rdfs:label")[0].split(", ") if word != lemma),
                tuple(word for label in sorted(labels) for word in label.split(", ")),
                "".join(self._values(synset, "skos:definition")),
                tuple(self._values(synset, "skos:example")),
                (*self._values(synset, "wn:ili"), *self._values(synset, "skos:exactMatch")),
                sense.value,
            )
        return None

    def has_evidence(self) -> bool:
        return any(self._store.quads_for_pattern(None, term("cwn:evidence"), None))

    def evidence(self, edge: str) -> list[CorpusEvidence]:
        found = [self._observed(node) for node in self.objects(NamedNode(edge), "cwn:evidence")]
        return sorted(found, key=lambda seen: (-seen.frequency, seen))

    def _observed(self, node: NamedNode) -> CorpusEvidence:
        attestations = sorted(self.objects(node, "frac:attestation"), key=lambda each: (len(each.value), each.value))
        return CorpusEvidence(
            self._values(self.objects(node, "frac:observedIn")[0], "rdfs:label")[0],
            int(self._values(self.objects(node, "frac:frequency")[0], "rdf:value")[0]),
            float(self._values(node, "cwn:logDice")[0]),
            float(self._values(node, "cwn:pmi")[0]),
            float(self._values(node, "cwn:logLikelihood")[0]),
            tuple(self._values(attestation, "rdf:value")[0] for attestation in attestations),
        )

    def _values(self, subject: NamedNode, predicate: str) -> list[str]:
        return sorted(value.value for value in self.objects(subject, predicate))

    def _entries(self, text: str, link: str) -> Iterator[NamedNode]:
        word = normal_word(text)
        for spelling in dict.fromkeys((word, text.strip(), word.title(), word.upper())):
            for form in self.subjects("ontolex:writtenRep", Literal(spelling, language="en")):
                yield from self.subjects(link, form)

    def _synsets(self, text: str) -> list[NamedNode]:
        if match := _SYNSET_ID.fullmatch(text):
            nodes = [NamedNode(f"{WN30}{match[1]}-{kind}") for kind in ("as" if match[2] in "as" else match[2])]
            return [node for node in nodes if self.objects(node, "cwn:synsetName")]
        if match := BABELNET_ID.fullmatch(text):
            return self.subjects("skos:exactMatch", NamedNode(PREFIXES["bn"] + babelnet_name(match[1])))
        if match := _ILI.fullmatch(text):
            return self.subjects("wn:ili", NamedNode(PREFIXES["cili"] + match[1]))
        if match := _SENSE_NAME.fullmatch(text):  # NLTK takes any word of the synset, not only its first
            return self.subjects("cwn:synsetName", Literal(text)) or [
                synset
                for entry in self._entries(match[1], "ontolex:canonicalForm")
                if entry.value[-1] == match[2].replace("s", "a")
                for sense in self.subjects("ontolex:isSenseOf", entry)
                if int(self.objects(sense, "cwn:senseNumber")[0].value) == int(match[3])
                for synset in self.objects(sense, "ontolex:isLexicalizedSenseOf")
            ]
        return []
