"""The engine on real WordNet, real vectors and the real language model."""

from statistics import fmean

import pytest

import colwordnet
from colwordnet.files import release_file
from colwordnet.lexicon.file import read_lexicon
from colwordnet.lexicon.records import lemma_of

pytestmark = pytest.mark.models

SEEDS = "base,collocate,category\nrain,heavy,Magn\nfear,deep,Magn\npain,ease,CausPredMinus\n"


def words(edges):
    return {(lemma_of(edge.base), edge.category, lemma_of(edge.collocate)) for edge in edges}


def test_a_synset_a_new_word_and_a_users_seeds_and_corpus_in_one_run(tmp_path):
    (tmp_path / "own.csv").write_text(
        "base,collocate,category,verdict,confidence\nwind,relentless,intense,,0.7\nwind,light,weak,no\n"
    )
    (tmp_path / "notes.txt").write_text("We saw a severe comorbidity, and had to treat the comorbidity. " * 30)
    options = {"seeds": tmp_path / "own.csv", "corpus": tmp_path / "notes.txt"}
    colwordnet.learn_lexicon(tmp_path / "own.cwn", bases=["wind", "comorbidity", "drizzle.n.01"], **options)
    edges = read_lexicon(tmp_path / "own.cwn").edges
    seeded = [edge for edge in edges if edge.activity == "seeds" and edge.base.startswith("wind%1:19")]
    assert [(edge.pattern, edge.confidence) for edge in seeded if edge.category == "intense"] == [
        ("relentless wind", 0.7)
    ]
    assert ("wind", "weak", "light") not in words(edges) and ("wind", "weak", "gentle") in words(edges)
    assert {edge.base for edge in edges if edge.base.startswith("drizzle%")} == {"drizzle%1:19:00::"}
    severe = next(edge for edge in edges if edge.pattern == "severe comorbidity")
    assert (severe.base, severe.attested_in, severe.count) == ("comorbidity%comorbidity-n", ("notes.txt",), 30)


def test_learning_a_few_bases_gives_the_releases_edges(run, tmp_path):
    run("learn", "--bases", "drizzle.n.01,remorse,refuse", "--out", tmp_path / "few.cwn")
    learned = {edge.key: edge for edge in read_lexicon(tmp_path / "few.cwn").edges}
    bases = {edge.base for edge in learned.values()}
    released = {edge.key: edge for edge in read_lexicon(release_file("en")).edges if edge.base in bases}
    assert {edge.activity for edge in released.values()} == {"seeds", "ranker"}
    # Processors round differently, which can tip a tree at a few of its splits.
    both = learned.keys() & released.keys()
    assert len(both) >= 0.95 * len(learned.keys() | released.keys())
    assert all(learned[key].pattern == released[key].pattern for key in both)
    for score in ("confidence", "salience"):
        assert fmean(abs(getattr(learned[key], score) - getattr(released[key], score)) for key in both) < 0.01


def test_another_language_runs_on_the_same_engine(tmp_path):
    colwordnet.learn_lexicon(tmp_path / "es.cwn", language="es", bases=["lluvia"])
    assert "lluvia torrencial" in {edge.pattern for edge in read_lexicon(tmp_path / "es.cwn").edges}


def test_trees_find_their_features_by_name():
    import numpy as np

    from colwordnet.learn.trees import Trees

    signal, noise = np.random.default_rng(0).random((2, 2000))
    trees = Trees.fit([{"signal": signal, "noise": noise}], signal > 0.5)
    later = trees.probabilities({"added": noise[:2], "noise": noise[:2], "signal": np.array([0.1, 0.9])})
    assert later.round().tolist() == [0, 1]


def test_silence_in_a_category_that_nobody_looked_for_is_no_vote_against_it():
    import numpy as np

    from colwordnet.learn.regression import Column, Fold, SeedTable

    class SameViews:
        def of_bases(self, words, pos):
            return {"concepts": np.full((len(words), 4), 0.5, np.float32)}

    old, new = Column("verb-noun", "perform", "make"), Column("verb-noun", "keep", "maintain")
    seeds = {f"noun{number}": {old, new} if number < 15 else {old} for number in range(60)}

    def predicted(looked_for_by_all):
        covered = {
            word: {c.category for c in ((old, new) if looked_for_by_all else own)} for word, own in seeds.items()
        }
        table = SeedTable("n", seeds, covered, SameViews())
        return Fold(table, -1).predict(["unseen"])[0]["regression"][0, table.column_of[new]]

    assert predicted(True) == pytest.approx(0.25, abs=0.01) and predicted(False) == pytest.approx(1, abs=0.01)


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
    (tmp_path / "seeds.csv").write_text(SEEDS + "rain,ease,intense\n")
    out = tmp_path / "out.cwn"
    assert (
        "line 5: there is no adjective"
        in run("learn", "--seeds", tmp_path / "seeds.csv", "--out", out, status=1).output
    )
    assert "no synset or sense" in run("learn", "--bases", "qwzx.n.01", "--out", out, status=1).output
    assert "left alone" in run("learn", "--out", tmp_path / "seeds.csv", status=1).output
    assert not out.exists()
