import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mistakes import build_with_mistakes

import colwordnet
from colwordnet import ColWordNetError, check, inflect
from colwordnet.checking.judge import judge_of
from colwordnet.checking.verdict import SLIP_THRESHOLD
from colwordnet.model.pairs import WordPair


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return build_with_mistakes(tmp_path_factory.mktemp("mistakes"))


@pytest.mark.parametrize(
    ("phrase", "pattern"),
    [
        ("heavy rain", "heavy rain"),
        ("  Heavier RAINS! ", "heavy rain"),
        ("the rain was very heavy", "heavy rain"),
        ("took some photos", "take a photo"),
        ("she has made a mistake", "make a mistake"),
        ("mistakes were made", "make a mistake"),
        ("the mistake that I made", "make a mistake"),
        ("make + mistake", "make a mistake"),
        ("fell in love", "fall in love"),
        ("the rain let up", "the rain lets up"),
        ("carried the decision out", "carry out a decision"),
        ("broke one’s promise", "break a promise"),
        ("narrow points of view", "narrow point of view"),
    ],
)
def test_known_in_any_inflection(graph, phrase, pattern):
    result = check(phrase, graph=graph)
    assert (result.verdict, result.known, result.suggestions) == ("known", True, [])
    assert {edge.pattern for edge in result.matches} == {pattern}
    assert result.collocate not in [edge.collocate for edge in result.alternatives]


@pytest.mark.parametrize(
    ("phrase", "kind", "repaired"),
    [
        ("I did a mistake", "collocate", "I made a mistake"),
        ("a big mistake was done", "collocate", "a big mistake was made"),
        ("She is making her homework.", "collocate", "She is doing her homework."),
        ("Stronger rain", "collocate", "Heavier rain"),
        ("a glacial wind", "collocate", "an icy wind"),
        ("he opens the light", "collocate", "he turns on the light"),
        ("make a homework", "collocate", "do homework"),
        ("give an advice", "article", "give advice"),
        ("give many advices", "number", "give much advice"),
        ("made big mistake", "article", "made a big mistake"),
        ("tell a truth", "article", "tell the truth"),
        ("pay attention on", "preposition", "pay attention to"),
        ("fell on love", "preposition", "fell in love"),
        ("depend of the wind", "preposition", "depend on the wind"),
        ("discuss about the price", "preposition", "discuss the price"),
        ("in the other hand", "preposition", "on the other hand"),
    ],
)
def test_a_mistake_gets_its_repair(small, phrase, kind, repaired):
    result = check(phrase, graph=small)
    assert (result.verdict, result.known, result.kind, result.suggestions[0]) == ("mistake", False, kind, repaired)


def test_the_repairing_edge_comes_first_and_then_those_of_its_meaning(small):
    result = check("There was strong rain last night", graph=small)
    assert (result.collocate, result.base, result.listed) == ("strong", "rain", True)
    assert [edge.pattern for edge in result.alternatives] == ["heavy rain", "torrential rain"]
    assert result.reason == '"Strong" does not go with "rain". People say "heavy rain".'


@pytest.mark.parametrize(
    "phrase",
    [
        "paint the door",
        "cold rain",
        "open a door in the rain",
        "a strong rain barrel",
        "an advice column",
        "pay attention in class",
    ],
)
def test_good_english_is_not_corrected(small, phrase):
    result = check(phrase, graph=small)
    assert result.verdict != "mistake" and not result.suggestions
    assert result.known or not result.alternatives


def test_sharing_a_category_is_not_sharing_a_meaning(small):
    assert check("close the door", graph=small).alternatives == []
    assert "open" not in [edge.collocate for edge in check("close the door").alternatives]
    assert [edge.collocate for edge in check("heavy rain", graph=small).alternatives] == ["torrential"]


def test_a_known_adjective_does_not_vouch_for_the_verb(small):
    result = check("paint a big mistake", graph=small)
    assert (result.verdict, result.collocate, result.matches[0].pattern) == ("unlisted", "paint", "big mistake")


def test_words_that_the_graph_lacks(graph):
    assert check("heavvy rain", graph=graph).spellings == ["heavy"]
    noun = check("heavy rian", graph=graph)
    assert (noun.verdict, noun.base, noun.spellings, noun.alternatives) == ("unlisted", "", ["rain"], [])


def test_the_confidence_level_counts(graph):
    assert check("pouring rain", graph=graph).known
    assert check("pouring rain", graph=graph, min_confidence="high").verdict == "unlisted"


def test_accepted_corrections_silence_a_mistake(tmp_path):
    table = tmp_path / "mine.csv"
    rows = [
        "base,collocate,category,pattern,verdict",
        "rain,strong,intense,,accept",
        "advice,give,perform,give an advice,accept",
    ]
    table.write_text("\n".join(rows))
    corrected = build_with_mistakes(tmp_path, table)
    verdicts = [check(each, graph=corrected).verdict for each in ("strong rain", "give an advice", "do a mistake")]
    assert verdicts == ["known", "known", "mistake"]


def test_another_language(small):
    assert check("tomó una decisión", graph=small, language="es").matches[0].pattern == "tomar una decisión"
    assert check("lluvias muy intensas", graph=small, language="es").known
    assert check("tomar con una decisión", graph=small, language="es").verdict == "unlisted"
    assert check("hizo una decisión", graph=small, language="es").suggestions == ["tomó una decisión"]
    with pytest.raises(ColWordNetError, match="no language 'xx'"):
        check("heavy rain", graph=small, language="xx")


WORDS = ["the", "a", "rain", "love", "was", "up", "to", "do", "made", "of", "1", "strong", "mistake", "advices", "and"]


@given(st.text(max_size=20) | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gets_an_answer_or_a_reason(small, text):
    with suppress(ColWordNetError):
        result = check(text, graph=small)
        assert result.reason and bool(result.suggestions) == (result.verdict == "mistake")
        assert text not in result.suggestions


def test_command(run, small):
    def said(*arguments, status=0):
        return run("check", *arguments, "--graph", small.folder, status=status).output

    assert said("strong", "rain").startswith('"strong rain" is a mistake (strong + rain).\n')
    assert 'Write: "heavy rain"' in said("strong rain")
    assert '"heavy rains" is known' in said("heavy rains")
    assert "say" not in said("cold rain")
    answer = json.loads(said("did a mistake", "--format", "json"))
    assert (answer["verdict"], answer["known"], answer["alternatives"][0]["collocate"]) == ("mistake", False, "make")
    assert "2 to 12 words" in said("rain", status=1)


def test_inflection(small):
    promise, prices = small.lookup("promise")[0], small.lookup("price")[0]
    assert inflect(promise, tense="past", plural=True, determiner="her", graph=small) == "kept her promises"
    assert inflect(promise, tense="gerund", graph=small) == "keeping a promise"
    assert inflect(promise, tense="present", plural=True, graph=small) == "keeps promises"
    assert inflect(prices, tense="present", graph=small) == "prices rise"
    assert inflect(prices, tense="past", graph=small) == "prices rose"
    decision = small.lookup("decisión", language="es")[0]
    assert inflect(decision, tense="past", plural=True, graph=small) == "tomó unas decisiones"
    assert inflect(decision, tense="gerund", graph=small) == "tomando una decisión"
    with pytest.raises(ColWordNetError, match="tense must be"):
        inflect(promise, tense="pluperfect", graph=small)
    with pytest.raises(ColWordNetError, match="has no edge"):
        inflect(promise._replace(category="fail"), graph=small)


@pytest.mark.parametrize(
    ("phrase", "first"), [("strong rain", "heavy"), ("made a photo", "take"), ("do a mistake", "make")]
)
def test_the_release_offers_the_standard_word_first(phrase, first):
    result = colwordnet.check(phrase)
    assert (result.verdict, result.alternatives[0].collocate) == ("mistake", first)


@pytest.mark.parametrize(
    ("phrase", "repair"),
    [("robbed my phone", "stole my phone"), ("gain knowledges", "gain knowledge"), ("made yoga", "did yoga")],
)
def test_the_written_tables_give_repairs(phrase, repair):
    assert check(phrase).suggestions[0] == repair


def test_a_mistake_that_no_list_has_is_found_from_the_counts():
    lexicon = colwordnet.open().dictionary()
    phrases = ["do a recommendation", "do an assumption", "do a prediction", "do a reservation", "do a donation"]
    judge = judge_of(lexicon)
    for phrase in phrases:
        slip = judge.slips.slip(WordPair(phrase.split()[-1], "verb-noun", "do"), SLIP_THRESHOLD)
        assert lexicon.collocation(slip.edges[0]).collocate == "make"
    assert judge.slips.slip(WordPair("chair", "verb-noun", "make"), SLIP_THRESHOLD) is None


def test_the_reference_phrases(shared):
    for line in (shared / "cases/phrases.tsv").read_text().splitlines()[1:]:
        phrase, verdicts, first = line.split("\t")
        result = check(phrase)
        assert result.verdict in verdicts.split(" or "), phrase
        assert not first or first in (result.alternatives[0].collocate, result.suggestions[0]), phrase
