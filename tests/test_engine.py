"""The engine on real WordNet, real vectors and the real language model."""

import pytest

import colwordnet
from colwordnet.files import RELEASE
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import lemma_of

pytestmark = pytest.mark.models

SEEDS = "base,collocate,category\nrain,heavy,Magn\nfear,deep,Magn\npain,ease,CausPredMinus\n"


def words(edges):
    return {(lemma_of(edge.base), edge.category, lemma_of(edge.collocate)) for edge in edges}


def test_learning_a_few_bases_gives_the_releases_edges(run, tmp_path):
    bases = ["drizzle", "remorse", "spoon"]
    run("learn", "--bases", ",".join(bases), "--out", tmp_path / "few.cwn")
    learned = {edge.key: edge for edge in read_lexicon(tmp_path / "few.cwn").edges}
    released = {edge.key: edge for edge in read_lexicon(RELEASE).edges if lemma_of(edge.base) in bases}
    assert {edge.activity for edge in released.values()} == {"seeds", "ranker"}
    # Processors round differently, which can tip a tree at a few of its splits.
    both = learned.keys() & released.keys()
    assert len(both) >= 0.95 * len(learned.keys() | released.keys())
    assert all(learned[key].pattern == released[key].pattern for key in both)
    assert sum(abs(learned[key].confidence - released[key].confidence) for key in both) / len(both) < 0.01


def test_the_release_was_learned_from_the_shipped_seeds_and_models():
    from colwordnet.senses.seeds import SEEDS, file_source

    from colwordnet.learn.engine import fitted_sources

    (ranker,) = (activity for activity in read_lexicon(RELEASE).activities if activity.name == "ranker")
    assert {file_source(SEEDS), *fitted_sources()} <= set(ranker.sources)


def test_a_users_seeds_go_over_the_shipped_ones(tmp_path):
    from colwordnet.senses.seeds import laid_over, read_seeds, shipped_seeds

    (tmp_path / "own.csv").write_text("base,collocate,category,verdict\nrain,relentless,intense\nrain,light,weak,no\n")
    rain = [row for row in laid_over(shipped_seeds(), read_seeds(tmp_path / "own.csv")) if row.base == "rain"]
    assert [row.collocate for row in rain if row.category == "intense"] == ["relentless"]
    weak = {row.collocate for row in rain if row.category == "weak" and row.accepted}
    assert "fine" in weak
    assert "light" not in weak


@pytest.mark.parametrize("method", ["paper", "analogy"])
def test_the_baselines_keep_each_category_to_its_part_of_speech(tmp_path, method):
    (tmp_path / "seeds.csv").write_text(SEEDS)
    colwordnet.learn_lexicon(tmp_path / "out.cwn", method=method, seeds=tmp_path / "seeds.csv", bases=["sorrow"])
    edges = read_lexicon(tmp_path / "out.cwn").edges
    assert {lemma_of(edge.base) for edge in edges} == {"sorrow"}
    assert {edge.collocate.split("%")[1][0] for edge in edges if edge.category == "decrease"} == {"2"}
    assert {edge.collocate.split("%")[1][0] for edge in edges if edge.category == "intense"} <= {"3", "5"}
    if method == "paper":
        assert ("sorrow", "intense", "deep") in words(edges)


def test_the_paper_method_reads_sensembed_and_sw2v_names(tmp_path):
    files = {
        "seeds": "base,collocate,category\ndesire,ardent,intense\n",
        "babelnet": "bn:00026551n\twn:04945057n\nbn:00097467a\twn:01726235a\nbn:00066032n\twn:11501381n\n",
        "sense_vectors": "3 2\ndesire_bn:00026551n 1 0\nardent_bn:00097467a 1 1\nrain_bn:00066032n 1 0.2\n",
        "shared_vectors": "3 3\nardent 0 1 0\nbn:00097467a 0 1 0\ndesire 1 0 0\n",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.txt").write_text(text)
    paths = {name: tmp_path / f"{name}.txt" for name in files}
    colwordnet.learn_lexicon(tmp_path / "out.cwn", method="paper", bases=["rain"], **paths)
    (edge,) = read_lexicon(tmp_path / "out.cwn").edges
    assert (edge.base, edge.collocate, edge.confidence) == ("rain%1:19:00::", "ardent%5:00:00:passionate:00", 1)
    with pytest.raises(colwordnet.ColWordNetError, match="names no WordNet sense"):
        colwordnet.learn_lexicon(tmp_path / "out.cwn", method="paper", **paths | {"babelnet": None})


def test_bad_input_stops_learn_before_it_writes(run, tmp_path):
    (tmp_path / "seeds.csv").write_text(SEEDS + "rain,blorpish,intense\n")
    out = tmp_path / "out.cwn"
    assert "line 5: 'blorpish'" in run("learn", "--seeds", tmp_path / "seeds.csv", "--out", out, status=1).output
    assert "'qwzx' is neither" in run("learn", "--bases", "qwzx", "--out", out, status=1).output
    assert "left alone" in run("learn", "--out", tmp_path / "seeds.csv", status=1).output
    assert not out.exists()


def test_import_links_senses_and_reports_the_other_rows(run, tmp_path):
    (tmp_path / "list.csv").write_text(
        "base;collocate;category;confidence;base_sense\n"
        "Sanction;lift;LiquFunc0;0,7\nlove;fall;begin\nrain;heavy;Magn;;rain.n.02\nblorp;heavy;Magn\nrain;wet;damp\n"
        "heat;searing;intense\nlove;fall;begin\n"
    )
    result = run("import", tmp_path / "list.csv", "--out", tmp_path / "mine.cwn")
    for report in (
        "line 5: 'blorp' is not a noun",
        "line 6: unknown category",
        "line 7: WordNet has no",
        "line 8: it repeats",
    ):
        assert report in result.stderr
    edges = {lemma_of(edge.base): edge for edge in read_lexicon(tmp_path / "mine.cwn").edges}
    assert (edges["sanction"].confidence, edges["love"].pattern) == (0.7, "fall in love")
    assert edges["rain"].base == "rain%1:27:00::"
    run("import", tmp_path / "list.csv", "--out", tmp_path / "strict.cwn", "--strict", status=1)
    assert not (tmp_path / "strict.cwn").exists()


def test_senses_and_patterns_follow_the_pair_without_its_seeds():
    from colwordnet.senses.chooser import Chooser, shipped_trees
    from colwordnet.senses.patterns import Patterns
    from colwordnet.senses.seeds import Triple, shipped_seeds

    others = [seed for seed in shipped_seeds() if seed.base not in ("ban", "price", "apology")]
    pairs = [Triple("ban", "end", "lift"), Triple("price", "increase", "lift"), Triple("apology", "perform", "make")]
    ban, price, apology = Chooser(others, shipped_trees()).choose(pairs)
    assert ban.collocate_sense == "lift%2:30:02::"  # put an end to
    assert price.collocate_sense != ban.collocate_sense
    assert Patterns(others).pattern(pairs[2], apology.base_sense) == "make an apology"
