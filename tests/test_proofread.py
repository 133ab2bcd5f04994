import json

import pytest
from mistakes import build_with_mistakes

import colwordnet

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return build_with_mistakes(tmp_path_factory.mktemp("mistakes"))


def repaired(text, flags):
    for flag in reversed(list(flags)):
        assert text[slice(*flag.span)] == flag.text
        text = text[: flag.span[0]] + flag.suggestions[0] + text[flag.span[1] :]
    return text


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Yesterday I did a big mistake.", "Yesterday I made a big mistake."),
        ("Many mistakes were done by the team.", "Many mistakes were made by the team."),
        ("She never says the truth.", "She never tells the truth."),
        ("Strong rain fell, and a glacial wind blew.", "Heavy rain fell, and an icy wind blew."),
        ("THEY DID A MISTAKE AGAIN.", "THEY MADE A MISTAKE AGAIN."),
        ("He opened the light and gave me an advice.", "He turned on the light and gave me advice."),
        ("I deeply recommend this book.", "I highly recommend this book."),
        ("You must pay attention on the road.", "You must pay attention to the road."),
        ("It depends of the weather.", "It depends on the weather."),
        ("We discussed about the plan.", "We discussed the plan."),
        ("I often listen music.", "I often listen to music."),
        ("He was accused for theft.", "He was accused of theft."),
        ("They sent us many informations.", "They sent us much information."),
        ("I think that he made mistake.", "I think that he made a mistake."),
        ("😀 We  did a\nmistake.", "😀 We  made a\nmistake."),
    ],
)
def test_a_suggestion_fits_its_place(small, text, right):
    assert repaired(text, colwordnet.proofread(text, graph=small)) == right


@pytest.mark.parametrize(
    "text",
    [
        "She made the homework easier for us.",
        "What did the mistake cost?",
        "He says the truth is out there.",
        "The funds arrived on the morning of the wedding.",
        "She has a good knowledge of French, and writes an advice column.",
        "They did not pay attention in class.",
        "Minister Makes Mistake",
        "",
    ],
)
def test_good_english_is_left_alone(small, text):
    assert colwordnet.proofread(text, graph=small) == []


def test_a_record_says_where_and_why(small):
    (flag,) = colwordnet.proofread("A title\n\nIt was late,\nand I did a mistake.", graph=small)
    assert (flag.span, flag.text, flag.suggestions, flag.line, flag.column) == ((28, 31), "did", ["made"], 4, 7)
    assert (flag.kind, flag.listed, flag.edge) == (
        "collocate",
        True,
        small.lookup("mistake", category="perform")[0].edge,
    )
    assert "make a mistake" in flag.reason and 0.5 < flag.confidence <= 1


@pytest.mark.parametrize(
    ("name", "text", "right"),
    [
        (
            "a.md",
            "# Notes\n\nI *did* a mistake, so give me an **advice**.\n",
            "# Notes\n\nI *made* a mistake, so give me **advice**.\n",
        ),
        (
            "a.html",
            "<p>We <b>discussed</b> about it.</p>\n<pre>I did a mistake.</pre>",
            "<p>We <b>discussed</b> it.</p>\n<pre>I did a mistake.</pre>",
        ),
    ],
)
def test_markup_survives_a_repair(small, tmp_path, name, text, right):
    (tmp_path / name).write_text(text)
    assert repaired(text, colwordnet.proofread_files(tmp_path / name, graph=small)) == right


def test_accepted_corrections_silence_a_flag(tmp_path):
    (tmp_path / "mine.csv").write_text("base,collocate,category,verdict\nrain,strong,intense,accept\n")
    graph = build_with_mistakes(tmp_path, tmp_path / "mine.csv")
    flags = colwordnet.proofread("In the strong rain I did a mistake.", graph=graph)
    assert [flag.text for flag in flags] == ["did"]


def test_command(run, small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("All is well.\n\nThen I did a mistake.\n")
    (tmp_path / "good.txt").write_text("Then I made a mistake.\n")
    options = "--graph", small.folder
    assert run("proofread", "good.txt", "bad.txt", *options).stdout.startswith('bad.txt:3:8: "did" -> "made". ')
    assert run("proofread", "good.txt", "--strict", *options).stdout == ""
    record = json.loads(run("proofread", "bad.txt", "--strict", "--format", "jsonl", *options, status=1).stdout)
    assert (record["span"], record["suggestions"], record["document"]) == ([21, 24], ["made"], "bad.txt")
    assert run("proofread", *options, input="We had strong rain.").stdout.startswith("-:1:8: ")


def test_evaluation(run, small, tmp_path):
    phrases, marked, prose = (tmp_path / name for name in ("phrases.tsv", "marked.txt", "prose.txt"))
    phrases.write_text(
        "phrase\tverdict\trepair\nheavy rain\tgood\t\nstrong rain\tgood\t\ndid a mistake\tmistake\tcommit|make\n"
        "fell on love\tmistake\tfall in love\ncold promise\tmistake\tempty\n"
    )
    marked.write_text("I [did=>made] a mistake. We [fell on love=>fell in love] in the [cold=>icy] and strong rain.\n")
    prose.write_text("We had strong rain. It was a long day for everyone here.\n")
    options = "--phrases", phrases, "--marked", marked, "--prose", prose, "--graph", small.folder
    scores = json.loads(run("evaluate", "checker", *options, "--format", "json").stdout)
    counts = [(score["count"], score["of"]) for score in scores]
    assert counts == [(1, 2), (1, 2), (2, 3), (1, 2), (2, 3), (2, 3), (1, 2), (1, 14), (1, 12)]
    phrases.write_text("words\nheavy rain\n")
    assert "verdict good or mistake" in run("evaluate", "checker", "--phrases", phrases, status=1).output


def test_the_reference_text(shared):
    flags = colwordnet.proofread((shared / "cases/text/learner.txt").read_text())
    firsts = [flag.suggestions[0].replace("threw", "had") for flag in flags]
    assert firsts == ["heavy", "did", "made", "had", "told"]


def test_a_language_with_no_known_mistakes_does_not_pass(run, three_languages, tmp_path):
    (text := tmp_path / "text.txt").write_text("Hice una decisión.", encoding="utf-8")
    output = run("proofread", text, "--language", "es", "--graph", three_languages, status=1).output
    assert "Spanish cannot be proofread" in output and "No mistakes" not in output
