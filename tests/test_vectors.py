"""Vector files, retrofitting, neighbours and their evaluation."""

import gzip
import json
import os
import pickle
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

gensim = pytest.importorskip("gensim")

import numpy as np  # noqa: E402
from gensim.models import FastText, KeyedVectors, Word2Vec  # noqa: E402
from retrofit import plain_loop  # noqa: E402

from colwordnet import evaluate_retrofit, neighbours, retrofit  # noqa: E402
from colwordnet.errors import ColWordNetError  # noqa: E402
from colwordnet.lexicon.file import read_lexicon  # noqa: E402
from colwordnet.vectors import retrofit as fitting  # noqa: E402
from colwordnet.vectors.reading import read_vectors  # noqa: E402
from colwordnet.vectors.settings import VECTOR_FORMATS  # noqa: E402
from colwordnet.vectors.table import VectorTable  # noqa: E402
from colwordnet.vectors.writing import write_vectors  # noqa: E402

pytestmark = [pytest.mark.models]


@pytest.fixture(scope="module")
def original(lexicon_path):
    words = sorted({sense.lemma.replace(" ", "_") for sense in read_lexicon(lexicon_path).senses})
    words += ["café", "#", "42", "no\u00a0break"]
    vectors = KeyedVectors(50)
    vectors.add_vectors(words, np.random.default_rng(0).standard_normal((len(words), 50), np.float32))
    return vectors


@pytest.fixture
def source(original, tmp_path):
    original.save_word2vec_format(tmp_path / "in.txt")
    return tmp_path / "in.txt"


def assert_same(table, vectors):
    assert table.words == vectors.index_to_key
    np.testing.assert_array_equal(table.matrix, vectors.vectors)
    assert table.matrix.flags.writeable


SAVERS = {
    "text.vec": lambda vectors, path: vectors.save_word2vec_format(path),
    "text.txt.bz2": lambda vectors, path: vectors.save_word2vec_format(path),
    "binary.bin.gz": lambda vectors, path: vectors.save_word2vec_format(path, binary=True),
    "binary-in-disguise.txt": lambda vectors, path: vectors.save_word2vec_format(path, binary=True),
    "glove.txt": lambda vectors, path: vectors.save_word2vec_format(path, write_header=False),
    "inline.kv": lambda vectors, path: vectors.save(path),
    "protocol2.kv": lambda vectors, path: vectors.save(path, pickle_protocol=2),
    "protocol5.kv": lambda vectors, path: vectors.save(path, pickle_protocol=5),
    "beside.kv": lambda vectors, path: vectors.save(path, sep_limit=1),
    "beside.kv.gz": lambda vectors, path: vectors.save(path, sep_limit=1),
}


@pytest.mark.parametrize("name", SAVERS)
def test_reads_what_gensim_writes(original, tmp_path, name):
    SAVERS[name](original, str(tmp_path / name))
    assert_same(read_vectors(tmp_path / name), original)


@pytest.mark.parametrize("options", [{}, {"sep_limit": 1}, {"pickle_protocol": 2}])
def test_reads_the_vectors_of_a_whole_model(tmp_path, options):
    model = Word2Vec([["heavy", "rain"]], vector_size=4, min_count=1)
    model.save(str(tmp_path / "w.model"), **options)
    assert_same(read_vectors(tmp_path / "w.model"), model.wv)


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("out.txt", KeyedVectors.load_word2vec_format),
        ("out.bin.gz", lambda path: KeyedVectors.load_word2vec_format(path, binary=True)),
        ("out.glove", lambda path: KeyedVectors.load_word2vec_format(path, no_header=True)),
        ("out.kv", KeyedVectors.load),
    ],
)
def test_retrofit_moves_the_top_three_and_keeps_every_other_word(
    run, original, source, graph, lexicon_path, name, load
):
    out = source.with_name(name)
    for _ in range(2):
        run("retrofit", source, "--category", "Magn", "--lexicon", lexicon_path, "--out", out)
    after = load(str(out))
    assert after.index_to_key == original.index_to_key
    best, *_ = graph.lookup("rain", category="intense")
    assert after.similarity("rain", best.collocate) > original.similarity("rain", best.collocate) + 0.2
    assert after.most_similar("rain")
    for word in ("café", "42", "abate"):
        np.testing.assert_array_equal(after[word], original[word])


def test_links_are_the_best_collocates_that_have_vectors(lexicon_path, graph):
    ranked = list(dict.fromkeys(edge.collocate for edge in graph.lookup("rain", category="Magn", min_confidence=0)))
    table = VectorTable(["rain", *ranked[1:]], np.empty(0))
    assert len(ranked) > 4
    assert fitting.top_links(table, read_lexicon(lexicon_path), ["intense"], 3) == {(0, 1), (0, 2), (0, 3)}


@given(st.sets(st.tuples(st.integers(0, 12), st.integers(0, 12)).filter(lambda link: link[0] != link[1]), min_size=1))
def test_sparse_products_agree_with_a_plain_loop(links):
    matrix = np.random.default_rng(0).standard_normal((13, fitting.STRIP + 7), np.float32)
    np.testing.assert_allclose(fitting.retrofit(matrix, links, 10).vectors, plain_loop(matrix, links, 10), atol=1e-5)


@given(
    rows=st.lists(st.tuples(*[st.floats(width=32, allow_nan=False, allow_infinity=False)] * 3), min_size=1, max_size=5),
    format=st.sampled_from(list(VECTOR_FORMATS)),
)
def test_every_float_and_every_word_comes_back(tmp_path_factory, rows, format):
    words = ["twice", "cut\udcc3", "twice", "</s>", "1"][: len(rows)]
    path, matrix = tmp_path_factory.getbasetemp() / "round-trip", np.array(rows, np.float32)
    write_vectors(VectorTable(words, matrix), path, format)
    table = read_vectors(path)
    assert table.words == words
    np.testing.assert_array_equal(table.matrix, matrix)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf2 2\r\nrain 1 2 \r\n\r\n. . . 3e0 4\r\n\r\n",
        b"rain\t1\t2\n. . . 3 4",
        b"\n2 2\n rain  1.0  +2\n. . . 3 4\n",
    ],
)
def test_text_as_people_save_it(tmp_path, content):
    (tmp_path / "v.txt").write_bytes(content)
    table = read_vectors(tmp_path / "v.txt")
    assert (table.words, table.matrix.tolist()) == (["rain", ". . ."], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no vector"),
        (b"3 2\na 1 2\nb 3 4\n", "truncated: the header promises 3"),
        (b"999999999999 2\na 1 2\n", "truncated"),
        (b"1 2\na 1 2\nb 3 4\n", "header is wrong"),
        (b"a 1 2 3\nb 3", "truncated: line 2"),
        (b"2 2\na 1 2\nb 3 4 5\n", "mixes dimensions: line 3 has 3 numbers, not 2"),
        (b"2 3\na 1 2\nb 3 4\n", "mixes dimensions: line 2"),
        (b"a 1 2\nb 3\n", "mixes dimensions"),
        (b"1 2\na 1,5 2\n", "'1,5' where a number"),
        (b"a 1 nan\n", "'a' holds NaN"),
        (b"1 99999\n", "limit"),
        (b"2 2\na " + bytes(8) + b"\nb " + bytes(5), "truncated after 1"),
        ("a 1 2\n".encode("utf-16"), "not UTF-8"),
        (b"a " + b"1" * 2_000_000, "limit"),
        (pickle.dumps({"a": [1.0]}), "not of gensim's"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_file_names_the_cause(tmp_path, content, message):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(ColWordNetError, match=message):
        read_vectors(tmp_path / "v")


@pytest.mark.parametrize("name", [name for name in SAVERS if name != "glove.txt"])
def test_a_file_cut_in_half_is_called_truncated(original, tmp_path, name):
    SAVERS[name](original, str(tmp_path / name))
    largest = max(tmp_path.iterdir(), key=lambda path: path.stat().st_size)
    largest.write_bytes(largest.read_bytes()[: largest.stat().st_size // 2])
    with pytest.raises(ColWordNetError, match="truncated"):
        read_vectors(tmp_path / name)


@pytest.mark.parametrize("function", [os.mkdir, np.save, gensim.utils.pickle])
def test_nothing_in_a_pickle_runs(tmp_path, function):
    class Call:
        def __reduce__(self):
            made = str(tmp_path / "made")
            return function, {os.mkdir: (made,), np.save: (made, 1), gensim.utils.pickle: (1, made)}[function]

    (tmp_path / "v.kv.gz").write_bytes(gzip.compress(pickle.dumps(Call())))
    with pytest.raises(ColWordNetError, match="it is a pickle"):
        read_vectors(tmp_path / "v.kv.gz")
    assert [path.name for path in tmp_path.iterdir()] == ["v.kv.gz"]


def test_fasttext_models_are_refused_with_the_remedy(tmp_path):
    FastText([["heavy", "rain"]], vector_size=4, min_count=1, bucket=10).save(str(tmp_path / "f.model"))
    with pytest.raises(ColWordNetError, match="save_word2vec_format"):
        read_vectors(tmp_path / "f.model")


def test_a_foreign_vocabulary_and_the_input_as_output_are_refused(run, source, lexicon_path):
    options, before = ("--category", "all", "--lexicon", lexicon_path, "--out"), source.read_bytes()
    assert "is an input" in run("retrofit", source, *options, source, status=1).output
    assert source.read_bytes() == before
    source.write_text("lluvia 1 2\nfuerte 3 4\n")
    assert "shares no pair of words" in run("retrofit", source, *options, source.with_name("out"), status=1).output
    assert not source.with_name("out").exists()


@pytest.mark.parametrize("name", ["v.bin", "v.kv"])
def test_retrofitting_holds_one_copy_of_the_matrix(lexicon_path, tmp_path, monkeypatch, name):
    matrix = np.ones((100_000, 300), np.float32)
    words = ["rain", "heavy", *map(str, range(len(matrix) - 2))]
    write_vectors(VectorTable(words, matrix), tmp_path / name, "gensim" if name == "v.kv" else "word2vec-binary")
    lexicon = read_lexicon(lexicon_path)
    monkeypatch.setattr("colwordnet.lexicon.file.read_lexicon", lambda _: lexicon)  # it reserves memory it never uses
    tracemalloc.start()
    retrofit(tmp_path / name, tmp_path / f"out-{name}", category="intense", lexicons=lexicon_path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert matrix.nbytes < peak < 1.5 * matrix.nbytes


def test_neighbours_are_gensims(run, original, source, lexicon_path, graph_folder):
    out = retrofit(source, source.with_name("out.txt"), category="intense", lexicons=lexicon_path).path
    found = neighbours("rain", "heavy", vectors=source, category="intense", graph=graph_folder)
    for ours, vectors in zip(found, (original, KeyedVectors.load_word2vec_format(out)), strict=True):
        assert dict(ours) == pytest.approx(dict(vectors.most_similar(["rain", "heavy"], topn=5)), abs=1e-5)
    options = ("--vectors", source, "--retrofitted", out)
    printed = json.loads(run("neighbours", "Rain", "heavy", *options, "--format", "json").stdout)
    assert [each["word"] for each in printed["retrofitted"]] == [word for word, _ in found.retrofitted]
    assert "no vector for 'rian'" in run("neighbours", "rian", "heavy", *options, status=1).output
    assert "torrential" in run("neighbours", "rain", "heavy", *options, "--pos", "a").stdout


def test_evaluation_reports_true_cosines_and_leaves_bases_out(run, original, source, lexicon_path):
    gold = source.with_name("gold.csv")
    gold.write_text("base,collocate,category\nrain,torrential,Magn\nunheard,heavy,Magn\n")
    before, after, left_out = evaluate_retrofit(gold, category="intense", vectors=source, lexicons=lexicon_path)
    assert (before.pairs, before.correct) == (1, pytest.approx(original.similarity("rain", "torrential"), abs=1e-6))
    assert after.gap > before.gap + 0.3
    assert left_out.correct == pytest.approx(before.correct, abs=0.1)
    options = ("--category", "intense", "--vectors", source, "--lexicon", lexicon_path)
    assert f"{after.gap - before.gap:+.3f} on average" in run("evaluate", "retrofit", gold, *options).stdout


@pytest.mark.slow
def test_the_release_meets_the_targets_of_table_3(shared):
    rows = evaluate_retrofit(shared / "gold/pairs-en.tsv")
    pairs = list(zip(rows[::3], rows[1::3], strict=True))
    assert np.mean([after.gap - before.gap for before, after in pairs]) >= 0.15
    assert all(after.simlex >= before.simlex - 0.02 for before, after in pairs)


def test_a_word_with_a_space_is_not_renamed(tmp_path):
    table = VectorTable(["rain", "at home"], np.ones((2, 2), np.float32))
    with pytest.raises(ColWordNetError, match="'at home' has a space"):
        write_vectors(table, tmp_path / "a.txt", "word2vec")
    write_vectors(table, tmp_path / "a.glove", "glove")
    assert read_vectors(tmp_path / "a.glove").words == table.words
