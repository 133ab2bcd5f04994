"""Inflection, wording and translation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import colwordnet
from colwordnet.languages import load_language
from colwordnet.lexicon.categories import CONSTRUCTIONS
from colwordnet.lexicon.records import Wording


@pytest.mark.parametrize(
    ("code", "lemma", "pos", "forms"),
    [
        ("es", "conseguir", "v", "consigo,consigue,consiguió,consiguiendo"),
        ("es", "mantenerse", "v", "me mantengo,se mantuvo,se mantendrá,mantenidas"),
        ("es", "poner fin", "v", "puso fin,puesto fin"),
        ("es", "realizar", "v", "realicé,realice"),
        ("es", "decisión", "n", "decisiones"),
        ("es", "feroz", "a", "feroces"),
        ("es", "grande", "a", "gran,grandes"),
        ("fr", "lever", "v", "lève,levons,lèvera,levées"),
        ("fr", "s'éteindre", "v", "s'éteint,s'éteignent,éteinte"),
        ("fr", "essuyer", "v", "essuie,essuyait"),
        ("fr", "travail", "n", "travaux"),
        ("fr", "vif", "a", "vive,vifs,vives"),
    ],
)
def test_forms(code, lemma, pos, forms):
    assert set(forms.split(",")) <= {text for text, _ in load_language(code).word(lemma, pos).forms}


@pytest.mark.parametrize(
    ("code", "base", "gender", "construction", "collocate", "phrase"),
    [
        ("es", "agua", "feminine", "verb-noun", "beber", "beber el agua"),
        ("es", "conflicto", "masculine", "verb-noun", "poner fin", "poner fin al conflicto"),
        ("es", "precio", "masculine", "noun-verb", "dispararse", "los precios se disparan"),
        ("es", "éxito", "masculine", "adjective-noun", "grande", "gran éxito"),
        ("es", "lluvia", "feminine", "adjective-noun", "intenso", "lluvias intensas"),
        ("fr", "attention", "feminine", "verb-noun", "attirer", "attirer l'attention sur"),
        ("fr", "haine", "feminine", "verb-noun", "attiser", "attiser la haine"),
        ("fr", "sport", "masculine", "verb-noun", "faire", "faire du sport"),
        ("fr", "avis", "masculine", "verb-noun", "changer", "changer d'avis"),
        ("fr", "doute", "masculine", "verb-noun", "ronger", "être rongé par le doute"),
        ("fr", "ami", "masculine", "adjective-noun", "vieux", "vieil ami"),
        ("fr", "carte", "feminine", "noun-noun", "identité", "carte d'identité"),
        ("fr", "eau", "feminine", "noun-of-noun", "goutte", "goutte d'eau"),
    ],
)
def test_a_phrase_comes_back_from_its_wording(code, base, gender, construction, collocate, phrase):
    language = load_language(code)
    words = language.word(base, "n", gender), language.word(collocate, CONSTRUCTIONS[construction].collocate)
    wording = language.read_wording(phrase, words[0], collocate, construction)
    assert language.pattern(*words, construction, wording) == phrase


@given(
    st.sampled_from(["", "in", "out of"]),
    st.sampled_from(["", "a", "the", "no", "one's", "someone's"]),
    st.sampled_from(["", "to"]),
    st.sampled_from(["", "someone"]),
)
def test_an_english_wording_comes_back_from_its_phrase(graph, preposition, determiner, complement, other):
    english, dictionary = load_language("en"), graph.dictionary()
    words, wording = (
        (dictionary.word("attention", "n"), dictionary.word("pay", "v")),
        Wording(preposition, determiner, False, complement, object=other),
    )
    assert english.read_wording(english.pattern(*words, "verb-noun", wording), words[0], "pay", "verb-noun") == wording


@pytest.mark.parametrize(
    ("phrase", "source", "target", "first"),
    [
        ("tomó una decisión", "es", "en", "make a decision"),
        ("decision tomar", "es", "fr", "prendre une décision"),
        ("de fortes pluies", "fr", "en", "heavy rain"),
        ("fortes pluies", "fr", "es", "lluvia intensa"),
        ("made decisions", "en", "fr", "prendre une décision"),
        ("torrential rain", "en", "es", "lluvia intensa"),
    ],
)
def test_translation_goes_by_meaning(three_languages, phrase, source, target, first):
    found = colwordnet.translate(phrase, source=source, target=target, graph=colwordnet.open(three_languages))
    assert (found[0].pattern, found[0].language, found[0].origin != "guess") == (first, target, True)


def test_an_unlisted_pair_is_a_guess(three_languages, run):
    found = colwordnet.translate("lluvia fuerte", source="es", target="en", graph=colwordnet.open(three_languages))
    assert (found[0].pattern, found[0].origin) == ("heavy rain", "guess")
    arguments = "--from", "es", "--to", "en", "--graph", three_languages
    assert "guesses" in run("translate", "lluvia fuerte", *arguments).stdout
    assert "Did you mean lluvia" in run("translate", "lluvio fuerte", *arguments, status=1).output
