import random
import subprocess

import pytest
from graphs import COMMAND

from colwordnet import embed
from colwordnet.lexicon.file import read_lexicon

pytestmark = [pytest.mark.models]
SMALL = {"dimensions": 20, "min_count": 2, "workers": 1}


def senses(text):
    from colwordnet.vectors.tagging import load_tagger

    return {word: sense for sentence in load_tagger().sentences(text) for word, sense in sentence}


def test_a_word_gets_its_commonest_sense():
    assert senses("We sat on the banks.")["banks"] == "bank%1:17:01::"


def test_inflections_and_phrases_are_found_and_function_words_are_not_tagged():
    found = senses("It heats up in the primary elections")
    assert {word: sense.partition("%")[0] for word, sense in found.items()} == {
        "it": "",
        "heats_up": "heat_up",
        "in": "",
        "the": "",
        "primary_elections": "primary_election",
    }


@pytest.mark.parametrize("quote", ['"', ""])
def test_semcors_own_tags_are_read(tmp_path, quote):
    from colwordnet.vectors.semcor import read_semcor, semcor_files

    text = """<contextfile concordance=|brown|>\n<s snum=|1|>
    <wf cmd=|done| lemma=|person| lexsn=|1:03:00::| pn=|person|>Ann</wf>
    <wf cmd=|done| lemma=|bank| lexsn=|2:40:00::|>banks</wf>\n<wf cmd=|ignore|>There</wf>\n<punc>.</punc>\n</s>"""
    (tmp_path / "br-x01").write_text(text.replace("|", quote))
    (tmp_path / "README").write_text("Not tagged.")
    (path,) = semcor_files(tmp_path)
    assert list(read_semcor(path)) == [[("ann", ""), ("banks", "bank%2:40:00::"), ("there", "")]]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    topics = ["heavy torrential rain storm wind cloud thunder", "large small debt loan money payment tax"]
    chance, path = random.Random(0), tmp_path_factory.mktemp("corpus") / "corpus.txt"
    sentences = (" and ".join(chance.sample(chance.choice(topics).split(), 5)) for _ in range(3000))
    path.write_text("".join(f"The {sentence}.\n" for sentence in sentences))
    return path


def test_both_spaces_learn_the_corpus_and_feed_the_papers_method(run, corpus, tmp_path):
    from gensim.models import KeyedVectors

    done = embed(corpus, tmp_path, **SMALL)
    sense, shared = (KeyedVectors.load_word2vec_format(path, binary=True) for path in done[:2])
    assert all("%" in name for name in sense.index_to_key)
    assert sense.similarity("rain%1:19:00::", "storm%1:19:00::") > sense.similarity("rain%1:19:00::", "tax%1:21:00::")
    assert shared.similarity("rain", "11501381-n") > shared.similarity("tax", "11501381-n") + 0.5
    seeds = [f"{base},heavy,intense" for base in ("rain", "storm", "cloud", "thunder", "debt", "tax", "loan")]
    (tmp_path / "seeds.csv").write_text("\n".join(["base,collocate,category", *seeds]))
    files = ("--sense-vectors", done.sense_vectors, "--shared-vectors", done.shared_vectors)
    options = ("--method", "paper", "--seeds", tmp_path / "seeds.csv", "--bases", "wind", *files)
    run("learn", *options, "--out", tmp_path / "mine.cwn")
    learned = {edge.collocate for edge in read_lexicon(tmp_path / "mine.cwn").edges if edge.base.startswith("wind%")}
    assert {key.partition("%")[0] for key in learned} & {"heavy", "torrential", "large", "small"}


def test_one_worker_repeats_its_result(corpus, tmp_path):
    first = embed(corpus, tmp_path, epochs=1, **SMALL).shared_vectors.read_bytes()
    assert embed([corpus.parent], tmp_path, epochs=1, **SMALL).shared_vectors.read_bytes() == first


@pytest.mark.slow
def test_several_workers_tag_as_one_does(tmp_path):
    from colwordnet.vectors.training import BATCHES_WORTH_A_POOL, tag_corpus

    work = [[f"Heavy rain fell{' again' * number}."] for number in range(BATCHES_WORTH_A_POOL + 1)]
    for workers in (1, 2):
        tag_corpus(iter(work), tmp_path / "senses", tmp_path / f"shared{workers}", workers)
    assert (tmp_path / "shared1").read_text() == (tmp_path / "shared2").read_text() != ""


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "no word that WordNet knows"), (b"Heavy rain.", "too small"), (b"heavy\0 rain", "NUL characters")],
)
def test_an_unusable_corpus_names_the_cause_and_leaves_nothing(run, tmp_path, content, message):
    (tmp_path / "corpus.txt").write_bytes(content)
    assert message in run("embed", tmp_path / "corpus.txt", "--out", tmp_path / "out", status=1).output
    assert not list((tmp_path / "out").iterdir())


def test_it_needs_nothing_of_the_text_extra(corpus, tmp_path):
    for package in ("spacy", "sklearn", "dask"):  # found first, since the working folder leads the path
        (tmp_path / f"{package}.py").write_text(f"raise ModuleNotFoundError(name={package!r})")
    arguments = ["embed", corpus, "--out", tmp_path, "--epochs", "1", "--dimensions", "8"]
    subprocess.run([*COMMAND, *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / "senses.bin").stat().st_size
