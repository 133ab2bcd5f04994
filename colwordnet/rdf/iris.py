"""The one owner of identifiers: namespaces, and the local names that we mint."""

import re

from colwordnet.errors import ColWordNetError
from colwordnet.lexicon.records import Source

BASE_IRI = "https://w3id.org/colwordnet/"
CWN = "https://w3id.org/colwordnet/ontology#"  # the vocabulary stays here, whatever the base IRI
LICENCE = "https://creativecommons.org/licenses/by/4.0/"
WN30 = "http://wordnet-rdf.princeton.edu/wn30/"
MINTED = ("edge", "sense", "entry", "form", "activity", "source", "evidence", "lexicon", "concept", "translation")
PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dct": "http://purl.org/dc/terms/",
    "dcmitype": "http://purl.org/dc/dcmitype/",
    "prov": "http://www.w3.org/ns/prov#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "frac": "http://www.w3.org/ns/lemon/frac#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "wn30": WN30,
    "wn31": "http://wordnet-rdf.princeton.edu/id/",
    "cili": "http://globalwordnet.org/ili/",
    "ili": "http://ili.globalwordnet.org/ili/",
    "pwn": "http://lemon-model.net/lexica/pwn/",
    "bn": "http://babelnet.org/rdf/",
    "cwn": CWN,
}
_UNSAFE = re.compile(r"[^A-Za-z0-9 -]|^-| (?= )")


def namespaces(base_iri: str = BASE_IRI) -> dict[str, str]:
    return PREFIXES | {kind: f"{base_iri}{kind}/" for kind in MINTED}


def checked_iri(text: str, role: str) -> str:
    from pyoxigraph import NamedNode

    try:
        return NamedNode(text).value
    except ValueError as error:
        raise ColWordNetError(f"The {role} {text!r} is not an absolute IRI: {error}") from error


def checked_base(text: str) -> str:
    """The base IRI with its closing slash."""
    base = text if text.endswith(("/", "#", ":")) else text + "/"
    checked_iri(checked_iri(base, "base IRI") + "edge/x", "base IRI")
    return base


def slug(text: str) -> str:
    """Text as a name that needs no escape in an IRI or a Turtle prefixed name: "o'clock" gives o__27clock."""
    if text.isascii() and text.isalpha():
        return text
    return _UNSAFE.sub(lambda match: "".join(f"__{byte:02X}" for byte in match[0].encode()), text).replace(" ", "_")


def babelnet_name(babelnet_id: str) -> str:
    """bn:00097467a is s00097467a in BabelNet's RDF."""
    return "s" + babelnet_id.removeprefix("bn:")


def is_synset_id(concept_id: str) -> bool:
    return len(concept_id) == 10 and concept_id[:8].isdecimal()


def graph_iri(base_iri: str, language: str) -> str:
    """The named graph of a language. In the store, English is the default graph instead."""
    return base_iri if language == "en" else f"{base_iri}lexicon/{language}"


def word_name(lemma: str, language: str) -> str:
    """A word of any language but English starts with its code, since "pain" is French too. A slug has no dot."""
    return slug(lemma) if language == "en" else f"{language}.{slug(lemma)}"


def sense_name(lemma: str, concept_id: str, language: str) -> str:
    return f"{word_name(lemma, language)}-{concept_id}"


def entry_name(lemma: str, pos: str, language: str) -> str:
    return f"{word_name(lemma, language)}-{pos}"


def own_concept_id(lemma: str, pos: str, language: str) -> str:
    """The id of a word's meaning that WordNet lacks: comorbidity-n, or es--sobremesa-n."""
    return f"{'' if language == 'en' else language + '--'}{slug(lemma.lower())}-{pos}"


def source_name(source: Source) -> str:
    return slug(f"{source.name} {source.sha256[:12]}".strip()) or "unnamed"


def edge_name(base_sense_name: str, category: str, collocate_sense_name: str) -> str:
    return f"{base_sense_name}--{category}--{collocate_sense_name}"
