"""Find words, senses and synsets in a store, however the user names them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from colwordnet.lexicon.table import normal_word
from colwordnet.rdf.iris import PREFIXES, WN30, babelnet_name
from colwordnet.store.records import CorpusEvidence, SenseInfo

_SYNSET_ID = re.compile(r"(?:.*/wn30/|wn30[:-]|wn:)?(\d{8})-?([nvasr])")
_ILI = re.compile(r"(?:.*/ili/|c?ili:)?(i\d+)")
BABELNET_ID = re.compile(r"(?:bn:s?|.*babelnet\.org/rdf/s)(\d{8}[nvar])")
_SENSE_NAME = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")


class Anchor(NamedTuple):
    """Where a lookup starts: a lemma, perhaps just one sense of it, or a synset."""

    word: str = ""
    sense_key: str = ""
    synset: str = ""


@cache
def term(name: str) -> NamedNode:
    prefix, _, local = name.partition(":")
    return NamedNode(PREFIXES[prefix] + local)


class Words:
    def __init__(self, store: Store) -> None:
        self._store = store

    def objects(self, subject: Any, predicate: str) -> list[Any]:
        return [quad.object for quad in self._store.quads_for_pattern(subject, term(predicate), None)]

    def subjects(self, predicate: str, value: Any) -> list[Any]:
        return [quad.subject for quad in self._store.quads_for_pattern(None, term(predicate), value)]

    def anchors(self, text: str, reverse: bool) -> list[Anchor]:
        """What the text names among the bases, or with `reverse` among the collocates."""
        lower = text.strip().lower()
        if "%" in lower:
            senses = self.subjects("cwn:senseKey", Literal(lower))
            return [Anchor(self._lemma(entry), lower) for s in senses for entry in self.objects(s, "ontolex:isSenseOf")]
        if synsets := self._synsets(lower):
            return [Anchor(synset=synset.value) for synset in synsets]
        wanted = ("a", "v") if reverse else ("n",)
        for link in ("ontolex:canonicalForm", "ontolex:otherForm"):
            if found := {self._lemma(entry) for entry in self._entries(text, link) if entry.value[-1] in wanted}:
                return [Anchor(word) for word in sorted(found)]
        return []

    def lemmas(self, text: str) -> list[tuple[str, str]]:
        """Each lemma, with its part of speech, of which the text is a form."""
        links = ("ontolex:canonicalForm", "ontolex:otherForm")
        return list(dict.fromkeys((self._lemma(e), e.value[-1]) for link in links for e in self._entries(text, link)))

    def vocabulary(self, reverse: bool) -> list[str]:
        parts = ("lexinfo:adjective", "lexinfo:verb") if reverse else ("lexinfo:noun",)
        return sorted({self._lemma(e) for part in parts for e in self.subjects("lexinfo:partOfSpeech", term(part))})

    def sense(self, key: str) -> SenseInfo | None:
        for sense in self.subjects("cwn:senseKey", Literal(key)):
            (synset,) = self.objects(sense, "ontolex:isLexicalizedSenseOf")
            lemma = self._lemma(self.objects(sense, "ontolex:isSenseOf")[0])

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

    def _lemma(self, entry: NamedNode) -> str:
        return self.objects(self.objects(entry, "ontolex:canonicalForm")[0], "ontolex:writtenRep")[0].value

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
