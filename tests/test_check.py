import json
from contextlib import suppress

import pytest
from colwordnet.api.checking import check
from hypothesis import given
from hypothesis import strategies as st

import colwordnet
from colwordnet import ColWordNetError


@pytest.mark.parametrize(
    ("phrase", "pattern"),
    [
        ("heavy rain", "heavy rain"),
        ("  Heavier RAINS! ", "heavy rain"),
        ("the rain was very heavy", "heavy rain"),
        ("took some photos", "take a photo"),
        ("she has made a mistake", "make a mistake"),
        ("mistakes were made", "make a mistake"),
        ("fell in love", "fall in love"),
        ("the rain let up", "the rain lets up"),
        ("carried the decision out", "carry out a decision"),
        ("broke one’s promise", "break a promise"),
        ("narrow points of view", "narrow point of view"),
    ],
)
def test_known_in_any_inflection(graph, phrase, pattern):
    result = check(phrase, graph=graph)
    assert result.known
    assert {edge.pattern for edge in result.matches} == {pattern}
    assert result.collocate not in [edge.collocate for edge in result.alternatives]


@pytest.mark.parametrize(
    ("phrase", "pair", "first"),
    [
        ("strong rain", ("strong", "rain"), "heavy rain"),
        ("made a photo", ("make", "photo"), "take a photo"),
        ("heavy coffee", ("heavy", "coffee"), "strong coffee"),
        ("the rain died down", ("die down", "rain"), "the rain eases"),
    ],
)
def test_offers_the_same_meaning(graph, phrase, pair, first):
    result = check(phrase, graph=graph)
    assert (result.known, result.same_meaning, (result.collocate, result.base)) == (False, True, pair)
    assert result.alternatives[0].pattern == first


def test_other_meanings_are_not_offered(graph):
    assert {edge.category for edge in check("strong rain", graph=graph).alternatives} == {"intense"}


def test_a_known_adjective_does_not_vouch_for_the_verb(graph):
    result = check("made a blurry photo", graph=graph)
    assert (result.known, result.collocate, result.matches[0].pattern) == (False, "make", "blurry photo")


def test_words_that_the_graph_lacks(graph):
    collocate, noun = check("heavvy rain", graph=graph), check("heavy rian", graph=graph)
    assert (collocate.known, collocate.same_meaning, collocate.spellings[0]) == (False, False, "heavy")
    assert "heavy rain" in [edge.pattern for edge in collocate.alternatives]
    assert (noun.known, noun.base, noun.spellings) == (False, "", ["rain"])


def test_the_confidence_level_counts(graph):
    assert check("pouring rain", graph=graph).known
    assert not check("pouring rain", graph=graph, min_confidence="high").known


@given(
    st.text(max_size=20)
    | st.lists(st.sampled_from(["the", "rain", "love", "was", "up", "let", "make", "of", "1", "i1"])).map(" ".join)
)
def test_any_text_gets_an_answer_or_a_reason(graph, text):
    with suppress(ColWordNetError):
        result = check(text, graph=graph)
        assert all(edge.base == result.base for edge in result.matches + result.alternatives)
        assert result.matches or not result.known


def test_command(run, graph_folder):
    said = run("check", "strong", "rain", "--graph", graph_folder).output
    assert said.startswith('"strong rain" is not known (strong + rain).\nFor that meaning, people say:\n  heavy rain')
    assert "wrong" not in said
    assert '"heavy rains" is known' in run("check", "heavy rains", "--graph", graph_folder).output
    answer = json.loads(run("check", "made a photo", "--graph", graph_folder, "--format", "json").output)
    assert (answer["known"], answer["alternatives"][0]["collocate"]) == (False, "take")
    assert "2 to 12 words" in run("check", "rain", "--graph", graph_folder, status=1).output


@pytest.mark.parametrize(
    ("phrase", "first"), [("strong rain", "heavy"), ("made a photo", "take"), ("do a mistake", "make")]
)
def test_the_release_offers_the_standard_word_first(phrase, first):
    result = colwordnet.check(phrase)
    assert (result.known, result.alternatives[0].collocate) == (False, first)
