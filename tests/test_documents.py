"""Each kind of document gives the pairs of its plain text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from colwordnet import annotate, annotate_files

pytestmark = pytest.mark.models
PLAIN = "They made a decision during the heavy rain. Nobody kept the promise."
PAIRS = [("make", "decision"), ("heavy", "rain"), ("keep", "promise")]
FORMS = {
    "title.txt": "They Made a Decision During the Heavy Rain. Nobody Kept the Promise.",
    "capitals.txt": PLAIN.upper(),
    "stressed.txt": PLAIN.replace("heavy rain", "HEAVY RAIN"),
    "hyphens.txt": PLAIN.replace("decision", "deci-\n  sion").replace("promise", "pro\u00admise"),
    "double.txt": PLAIN.replace(" decision", "\n\ndecision").replace(" rain", "\n\nrain"),
    "notes.md": "# Notes\n\n> They *made* a [decision](rain.html) during the **heavy**\n> rain.\n\n"
    "```\nlight rain\n```\n\n| a | b |\n|---|---|\n| `strong wind` | Nobody kept the pro&#109;ise. |",
    "page.html": "<script>light rain</script><h1>Strong</h1><p>Wind<p>They made a <a href='#'>decision</a> during the "
    "heavy&nbsp;rain.<![if x]><li>Nobody<br>kept the <i>pro</i>mise.",
}


def found(path, graph):
    return [each for passage in annotate_files(path, graph=graph) for each in passage.annotations]


@pytest.mark.parametrize("name", FORMS)
def test_text_formats_give_offsets_into_the_file(graph, tmp_path, name):
    (tmp_path / name).write_text(text := FORMS[name], "utf-8")
    annotations = found(tmp_path / name, graph)
    assert [(each.collocate, each.base) for each in annotations] == PAIRS
    written = [text[slice(*each.base_span)].lower().replace("&#109;", "m") for each in annotations]
    assert [re.sub(r"</i>|\W", "", word) for word in written] == [base for _, base in PAIRS]
    assert "".join(passage.text for passage in annotate_files(tmp_path / name, graph=graph)) == text


def test_word_with_a_table_and_tracked_changes(graph, tmp_path):
    from docx import Document
    from docx.oxml import OxmlElement

    document = Document()
    paragraph = document.add_paragraph("They made a decision during the ")
    for change, word in (("w:del", "light"), ("w:ins", "heavy")):
        paragraph._p.append(wrapper := OxmlElement(change))
        wrapper.append(paragraph.add_run(word)._r)
    paragraph.add_run(" rain.")
    document.add_table(1, 1).cell(0, 0).text = "Nobody kept the promise."
    document.save(tmp_path / "a.docx")
    assert [(each.collocate, each.base) for each in found(tmp_path / "a.docx", graph)] == PAIRS


def write_pdf(path, pages):
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, font = PdfWriter(), named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for lines in pages:
        page, content = writer.add_blank_page(600, 800), StreamObject()
        content.set_data(f"BT /F 12 Tf 14 TL 50 700 Td {''.join(f'({line}) Tj T* ' for line in lines)} ET".encode())
        page[NameObject("/Resources")] = named(Font=named(F=font))
        page.replace_contents(content)
    writer.write(path)


def test_pdf_across_lines_and_pages(run, graph, tmp_path):
    write_pdf(tmp_path / "a.pdf", [["They made a deci-", "sion during the heavy"], ["rain. Nobody kept the promise."]])
    assert [(each.collocate, each.base) for each in found(tmp_path / "a.pdf", graph)] == PAIRS
    write_pdf(tmp_path / "scan.pdf", [[]])
    assert "has no text" in run("annotate", tmp_path / "scan.pdf", status=1).output


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("a hard-\nhitting agree-\nment", "a hard-hitting agreement"),
        ("  the \ufb01nal  cafe\u0301 ", "the final café"),
        ("I met John Smith at NATO. WHAT I SAID", "I met John Smith at NATO. What I said"),
    ],
)
def test_what_the_parser_sees(written, clean):
    from colwordnet.text.cleaning import CleanText

    assert CleanText(written, "en").text == clean


@given(
    st.lists(st.sampled_from([*"<>&;[]()`*#|!\\\n- é", "<p>", "&amp;", "rain", "<b>", "<code>", "\n\n"]), max_size=40)
)
def test_any_markup_keeps_its_length(pieces):
    from colwordnet.text.markup import html_prose, markdown_prose

    source = "".join(pieces)
    assert len(html_prose(source).text) == len(markdown_prose(source).text) == len(source)


@given(st.text(st.sampled_from("aB. -\n\r\u00ad\u0301İ"), max_size=30))
def test_any_text_before_a_pair_leaves_its_offsets_right(graph, noise):
    text = noise + "\n\n\nWe had heavy rain."
    assert text[slice(*annotate(text, graph=graph)[-1].base_span)] == "rain"


@given(st.text(st.sampled_from("aB. \n\r"), max_size=60), st.integers(1, 1000))
def test_passages_are_bounded_and_join_to_the_text(piece, times):
    from colwordnet.text.corpus import PASSAGE_CHARACTERS, split_text

    text = piece * times
    passages = list(split_text(text))
    assert "".join(passage.text for passage in passages) == text
    assert all(text.startswith(p.text, p.start) and len(p.text) <= PASSAGE_CHARACTERS for p in passages)


def test_a_wrapped_line_is_joined_and_a_heading_is_not():
    from colwordnet.text.corpus import split_text

    passages = [passage.text for passage in split_text("News\nWe had heavy\nrain.\nIt stopped.")]
    assert passages == ["News\n", "We had heavy\nrain.\n", "It stopped."]
