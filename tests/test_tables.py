import logging
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from colwordnet import ColWordNetError
from colwordnet.lexicon.table import read_pairs

FIXTURES = Path(__file__).parent / "fixtures"
CLEAN = "base,collocate,category,confidence\nrain,heavy,intense,0.9\npoint of view,take up,begin,0.25\n"
EXPECTED = [("rain", "heavy", "intense", 0.9), ("point of view", "take up", "begin", 0.25)]


def read(path):
    pairs, problems = read_pairs(path)
    return [(p.base, p.collocate, p.category, p.confidence) for p in pairs], problems


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace("0.", "0,"),
        "My list, draft 2\n\n" + CLEAN.replace("\nrain", "\n,,,\n\nrain"),
        "Confidence, Lexical Function, Collocate, Base\n"
        "90%, MAGN, Heavy, Rain\n0.25, incepoper1, take_up, point_of_view",
        'base,collocate,category,confidence\n"rain","heavy","intense","0,9"\n'
        + CLEAN.replace("rain,heavy,intense,0.9\n", ""),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "list.csv").write_bytes(text.encode())
    assert read(tmp_path / "list.csv") == (EXPECTED, [])


def test_a_workbook_keeps_its_row_numbers(tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in ([], ["My list"], ["Base", "Collocate", "Category", "Confidence"], *EXPECTED, ["rain", "wet", "damp"]):
        sheet.append(row)
    book.save(tmp_path / "list.xlsx")
    pairs, problems = read(tmp_path / "list.xlsx")
    assert (pairs, [str(problem.line) for problem in problems]) == (EXPECTED, ["6 of the sheet 'Sheet1'"])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig", "utf-8"])
def test_a_table_in_any_of_excels_encodings(tmp_path, encoding):
    (tmp_path / "list.txt").write_text(
        "Headword\tCollocate\tMeaning\ndaño\tgrave\tMagn\nœuvre\tgéant\tMagn\n", encoding
    )
    assert read(tmp_path / "list.txt") == (
        [("daño", "grave", "intense", None), ("œuvre", "géant", "intense", None)],
        [],
    )


def test_ids_percentages_and_cells_of_several_lines(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("colwordnet"), "propagate", True)
    caplog.set_level(logging.INFO, "colwordnet")
    (tmp_path / "list.csv").write_text(
        "No.,Noun,Collocate,Category,Confidence (%),Remarks\n"
        '#1,rain,heavy,intense,90,"usual, plain,\nand, of course, wet"\n'
        "# from the second chapter\n"
        "#N/A,point of view,take up,begin,25%\n"
    )
    assert read(tmp_path / "list.csv") == (EXPECTED, [])
    assert "ignored: no, remarks" in caplog.text and "start with #: 1" in caplog.text


def test_every_sheet_is_read_or_reported(tmp_path):
    book, header = Workbook(), ["Base", "Collocate", "Category", "Confidence"]
    sheets = [header, EXPECTED[0]], [header, EXPECTED[1], ["wind", "high", "intense", "#REF!"]], [EXPECTED[0]]
    for rows, name in zip(sheets, "ABC", strict=True):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "list.xlsx")
    pairs, problems = read(tmp_path / "list.xlsx")
    assert pairs == EXPECTED
    assert list(map(str, problems)) == [
        "line 3 of the sheet 'B': the confidence is a spreadsheet's error, #REF!",
        "line 1 of the sheet 'C': its sheet has no header with the columns base, collocate, category",
    ]


def test_an_error_cell_of_libreoffices_files_is_never_read_as_empty():
    assert read(FIXTURES / "list.ods") == (EXPECTED, [])
    assert read(FIXTURES / "list-with-error.xls") == (EXPECTED, [(4, "the confidence is a spreadsheet's error, #N/A")])
    with pytest.raises(ColWordNetError, match="has an error cell"):
        read(FIXTURES / "list-with-error.ods")


@pytest.mark.parametrize("word", ["<b>rain</b>", "**rain**"])
def test_markup_does_not_become_a_new_word(tmp_path, word):
    (tmp_path / "list.csv").write_text(f"{CLEAN}{word},light,weak,\n")
    assert read(tmp_path / "list.csv") == (EXPECTED, [(4, f"the base has markup: {word!r}")])


def test_each_unusable_row_is_reported_with_its_line(tmp_path):
    (tmp_path / "list.csv").write_text(CLEAN + "\nrain,,weak\nrain,wet,damp\nrain,light,weak,7\nrain,fine,weak,0,5\n")
    pairs, problems = read(tmp_path / "list.csv")
    assert pairs == EXPECTED
    causes = {5: "collocate is empty", 6: "unknown category 'damp'", 7: "from 0 to 1", 8: "more cells"}
    assert [problem.line for problem in problems] == list(causes)
    assert all(causes[line] in reason for line, reason in problems)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "header row"),
        ("a.csv", b"rain,heavy,intense\n", "header row"),
        ("a.csv", b"base,collocate,category\n", "no rows"),
        ("a.csv", b"base,base,collocate,category\n", "two columns"),
        ("a.csv", CLEAN.replace("rain", '"rain').encode(), "line 2: a quotation mark"),
        *((f"a.{ending}", b"not a workbook", "not a readable workbook") for ending in ("xlsx", "xls", "ods")),
    ],
)
def test_an_unreadable_table_names_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ColWordNetError, match=cause):
        read_pairs(tmp_path / name)


@given(
    st.lists(st.lists(st.sampled_from(["rain", "Magn", "weak", "0.5", "x y", "é"]), min_size=1, max_size=5), min_size=1)
)
def test_no_row_vanishes(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "rows.tsv"
    path.write_text("base\tcollocate\tcategory\tconfidence\n" + "".join("\t".join(row) + "\n" for row in rows), "utf-8")
    pairs, problems = read_pairs(path)
    assert sorted(each.line for each in pairs + problems) == list(range(2, len(rows) + 2))
