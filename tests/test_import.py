"""From a user's table to a lexicon, and from several lexicons to one."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

import colwordnet
from colwordnet.files import PACKAGE
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.merging import merge
from colwordnet.lexicon.records import Source


def imported(tmp_path, text, **options):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    written = colwordnet.import_list(tmp_path / "list.csv", tmp_path / "mine.cwn", **options)
    return {edge.pattern: edge for edge in read_lexicon(written.path).edges}, list(map(str, written.problems))


def test_every_construction_goes_from_a_table_to_lookup_and_a_valid_dump(run, tmp_path):
    rows = {
        "refuse,flatly,Magn": ("flatly refuse", "adverb-verb"),
        "advice,piece,unit": ("a piece of advice", "noun-of-noun"),
        "ill,seriously,intense": ("seriously ill", "adverb-adjective"),
        "asleep,fall,begin": ("fall asleep", "verb-adjective"),
        "traffic,jam,typical": ("traffic jam", "noun-noun"),
        "phone,ring,Son": ("the phone rings", "noun-verb"),
        "bank,rob,typical": ("rob a bank", "verb-noun"),
        "coffee,black,typical": ("black coffee", "adjective-noun"),
    }
    edges, problems = imported(tmp_path, "base,collocate,category\n" + "\n".join(rows))
    assert ({(pattern, edge.construction) for pattern, edge in edges.items()}, problems) == (set(rows.values()), [])
    run("build", tmp_path / "mine.cwn", "--out", tmp_path / "graph")
    assert "flatly refuse" in run("lookup", "refused", "--graph", tmp_path / "graph").stdout
    assert colwordnet.validate(tmp_path / "graph").conforms


def test_words_as_people_type_them(tmp_path):
    rows = "Promises,kept,fulfil\nmistake,make a,perform\nattention,pay to,perform\nlove,fall in,begin\n"
    edges, problems = imported(tmp_path, "base,collocate,category\n" + rows)
    assert (set(edges), problems) == ({"keep a promise", "make a mistake", "pay attention to", "fall in love"}, [])


def test_repeats_and_contradictions_are_reported(tmp_path):
    text = "base,collocate,category,confidence\nwind,strong,intense,0.4\nwinds,strong,Magn,0.8\nwind,strong,weak\n"
    edges, problems = imported(tmp_path, text)
    assert [edge.confidence for edge in edges.values()] == [0.4]
    assert problems == [
        "line 3: it repeats line 2, whose confidence 0.4 is kept",
        "line 4: it contradicts line 2, which has the pair as intense",
    ]
    with pytest.raises(colwordnet.ColWordNetError, match="line 3"):
        imported(tmp_path, text, strict=True)


def test_an_unlisted_pair_takes_the_sense_and_the_wording_of_similar_ones(tmp_path):
    release = colwordnet.open()
    edges, _ = imported(tmp_path, "base,collocate,category\nallowance,lift,increase\n")
    ended = next(edge.collocate_sense for edge in release.lookup("ban") if edge.collocate == "lift")
    (edge,) = edges.values()
    assert edge.collocate != ended and edge.pattern.startswith("lift ")


def test_another_language(tmp_path):
    edges, _ = imported(tmp_path, "base,collocate,category\nlluvia,torrenciales,intense\n", language="es")
    assert list(edges) == ["lluvia torrencial"] and read_lexicon(tmp_path / "mine.cwn").language == "es"


@pytest.mark.models
def test_words_and_senses_that_wordnet_lacks(tmp_path):
    text = "base,collocate,category,base_sense\n"
    text += "glamping,luxurious,good,\ndownpour,heavy,intense,rain.n.01\nrain,ease,intense,\n"
    edges, problems = imported(tmp_path, text)
    assert [edges[pattern].base for pattern in ("luxurious glamping", "heavy downpour")] == [
        "glamping%glamping-n",
        "downpour%11501381-n",
    ]
    assert problems == ["line 4: there is no adjective 'ease'; to add it, give the row's construction"]
    assert colwordnet.validate(colwordnet.build(tmp_path / "mine.cwn", tmp_path / "graph").folder).conforms


def test_a_users_row_beats_a_more_confident_one(lexicon_path, tmp_path):
    imported(tmp_path, "base,collocate,category,confidence\nrain,heavy,intense,0.3\n")
    both = [read_lexicon(tmp_path / "mine.cwn"), read_lexicon(lexicon_path)]
    for lexicons in (both, both[::-1]):
        assert [edge.confidence for edge in merge(lexicons).edges if edge.pattern == "heavy rain"] == [0.3]


def test_activities_that_share_a_name_keep_their_own_sources(lexicon_path):
    first = read_lexicon(lexicon_path)
    activities = [replace(each, sources=(Source("mine.csv"),)) for each in first.activities]
    merged = merge([first, replace(first, activities=activities, edges=[replace(first.edges[0], confidence=1)])])
    mine = {each.name for each in merged.activities if Source("mine.csv") in each.sources}
    assert [edge.key for edge in merged.edges if edge.activity in mine] == [first.edges[0].key]


def test_a_new_category_touches_only_data(tmp_path):
    """In a copy of the package, whose large files are links."""
    subprocess.run(
        ["cp", "-rs", PACKAGE, PACKAGE.parent / "ontology", PACKAGE.parent / "queries", tmp_path], check=True
    )
    data = tmp_path / "colwordnet/data/categories.toml"
    text = data.read_text()
    data.unlink()
    data.write_text(
        text + '[lend]\nmeaning = "lend it"\nfunctions = ["Conv"]\nconstructions = ["verb-noun"]\nexample = "x"\n'
    )
    (tmp_path / "list.csv").write_text("base,collocate,category\nmoney,lend,Conv\n")
    script = """import colwordnet
colwordnet.build(colwordnet.import_list("list.csv", "mine.cwn").path, "graph")
graph = colwordnet.open("graph")
print(list(graph.entry("money")[0].categories), len(graph.select("by-category", category="lend")))
print(colwordnet.validate("graph").conforms)"""
    environment = {"COLWORDNET_CACHE": str(tmp_path / "cache")}
    printed = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path, env=environment, text=True)
    assert printed == "['lend'] 1\nTrue\n"
