import csv
import gzip
import json
import math
import os
import signal
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from colwordnet import ColWordNetError, mine
from colwordnet.lexicon.file import read_lexicon

pytestmark = pytest.mark.models
MODIFIERS = {
    ("heavy", "rain"): 5,
    ("light", "rain"): 2,
    ("heavy", "traffic"): 3,
    ("purple", "lorry"): 2,
    ("heavy", "box"): 1,
}
SENTENCES = [f"They saw the {a} {n} on day {day}." for (a, n), count in MODIFIERS.items() for day in range(count)]
SENTENCES += ["She kept her promise.", "The promise was kept.", "He fell in love.", "They fell in love."]


def table(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return {(row["collocate"], row["base"]): row for row in csv.DictReader(stream)}


@pytest.fixture
def corpus(tmp_path):
    (path := tmp_path / "weather.txt").write_text("\n".join(SENTENCES) + "\n")
    return path


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr("colwordnet.text.mine.chunks.CHUNK_CHARACTERS", 50)


def test_measures_agree_with_nltk_and_scipy(corpus, tmp_path):
    from nltk import BigramAssocMeasures, BigramCollocationFinder, FreqDist
    from scipy.stats import chi2_contingency

    mine(corpus, pairs=tmp_path / "pairs.csv", min_frequency=1)
    rows = table(tmp_path / "pairs.csv")
    words = FreqDist(word for pair, count in MODIFIERS.items() for word in pair * count)
    finder = BigramCollocationFinder(words, FreqDist(MODIFIERS))
    finder.N = sum(MODIFIERS.values())
    for pair, count in MODIFIERS.items():
        expected = [
            count,
            14 + math.log2(finder.score_ngram(BigramAssocMeasures.dice, *pair)),
            finder.score_ngram(BigramAssocMeasures.pmi, *pair),
            finder.score_ngram(BigramAssocMeasures.likelihood_ratio, *pair),
        ]
        found = [float(rows[pair][name]) for name in ("frequency", "log_dice", "pmi", "log_likelihood")]
        assert found == pytest.approx(expected, abs=1e-6)
    g_test = chi2_contingency([[5, 4], [2, 2]], correction=False, lambda_="log-likelihood")
    assert float(rows["heavy", "rain"]["log_likelihood"]) == pytest.approx(g_test.statistic, abs=1e-6)
    assert (rows["heavy", "rain"]["label"], rows["purple", "lorry"]["label"]) == ("intense", "")


def test_a_mined_lexicon_builds_and_answers(run, corpus, tmp_path):
    run("mine", corpus, "--out", tmp_path / "mined.cwn", "--licence", "CC0")
    lexicon = read_lexicon(tmp_path / "mined.cwn")
    (activity,) = lexicon.activities
    assert (activity.origin, activity.sources[0].name, activity.sources[0].licence) == ("mined", "weather", "CC0")
    patterns = {edge.key: edge.pattern for edge in lexicon.edges}
    seen = {patterns[each.edge]: each for each in lexicon.evidence}
    assert set(seen) >= {"heavy rain", "light rain", "heavy traffic", "keep a promise", "fall in love"}
    assert (seen["heavy rain"].frequency, len(seen["heavy rain"].sentences)) == (5, 3)
    assert set(seen["keep a promise"].sentences) == {"She kept her promise.", "The promise was kept."}
    run("build", tmp_path / "mined.cwn", "--out", tmp_path / "graph")
    rows = json.loads(run("lookup", "rain", "--graph", tmp_path / "graph", "--format", "json").stdout)
    assert {(row["collocate"], row["origin"]) for row in rows} == {("heavy", "mined"), ("light", "mined")}
    assert not list(tmp_path.glob("*.progress"))


def test_a_folder_of_mixed_files_counts_as_their_text(corpus, tmp_path):
    (folder := tmp_path / "folder" / "below").mkdir(parents=True)
    (folder / "a.txt.gz").write_bytes(gzip.compress("\n".join(SENTENCES[:7]).encode()))
    (folder.parent / "b.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in SENTENCES[7:]))
    (folder / "picture.png").write_bytes(b"\x89PNG\0")
    (folder / ".DS_Store").write_bytes(b"\0")
    mine([folder.parent, folder], pairs=tmp_path / "folder.csv")
    mine(corpus, pairs=tmp_path / "file.csv")
    assert table(tmp_path / "folder.csv") == table(tmp_path / "file.csv")


def test_a_stopped_run_resumes(corpus, tmp_path, small_chunks, monkeypatch):
    from distributed import LocalCluster

    from colwordnet.text.mine.checkpoint import Checkpoint

    put, saved = Checkpoint.put, []

    def stop_after_three(self, key, counts):
        put(self, key, counts)
        saved.append(key)
        if len(saved) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "put", stop_after_three)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp", "memory_limit": 0}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as cluster:
        with pytest.raises(KeyboardInterrupt):
            mine(corpus, tmp_path / "resumed.cwn", scheduler=cluster.scheduler_address)
        assert not (tmp_path / "resumed.cwn").exists()
        assert mine(corpus, tmp_path / "resumed.cwn", scheduler=cluster.scheduler_address).resumed_chunks == 3
        assert len(saved) == len(set(saved)) > 3
        assert mine(corpus, tmp_path / "whole.cwn", scheduler=cluster.scheduler_address).resumed_chunks == 0
    assert (tmp_path / "resumed.cwn").read_bytes() == (tmp_path / "whole.cwn").read_bytes()


def test_results_are_the_same_for_any_workers_and_after_a_kill(corpus, tmp_path, small_chunks):
    from distributed import Client, LocalCluster

    def outputs(name, **where):
        mine(corpus, tmp_path / f"{name}.cwn", pairs=tmp_path / f"{name}.csv", **where)
        return [(tmp_path / f"{name}.{suffix}").read_bytes() for suffix in ("cwn", "csv")]

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        pids = client.run(os.getpid)
        with ThreadPoolExecutor() as pool:
            running = pool.submit(outputs, "killed", scheduler=cluster.scheduler_address)
            while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
                assert not running.done(), running.result()
                time.sleep(0.05)
            os.kill(pids[busy[0]], signal.SIGKILL)
            killed = running.result(timeout=900)
    assert killed == outputs("one", workers=1)
    assert len(read_lexicon(tmp_path / "one.cwn").edges) >= 5


def test_memory_follows_the_pairs_and_not_the_corpus(corpus):
    import msgspec

    from colwordnet.text.corpus import read_passages
    from colwordnet.text.mine.counts import CorpusCounts, Settings, count_chunk

    counted = count_chunk(msgspec.msgpack.encode(list(read_passages(corpus))), Settings("en", None))

    def peak(times):
        tracemalloc.start()
        counts = CorpusCounts()
        for _ in range(times):
            counts.add(counted)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert counts.tallies[("rain", "adjective-noun", "heavy", ""), ""].frequency == 5 * times
        return most

    assert peak(1000) < 2 * peak(50)


def test_a_fields_terms_stay_and_free_pairs_go(tmp_path):
    sentences = [f"They sold {count} sintered flanges. It is a good way." for count in range(2, 7)]
    nouns = ["table", "door", "river", "horse", "window", "garden", "letter", "bottle", "street", "island"]
    sentences += [f"It was a {adjective} {noun}." for adjective in ("small", "large", "new", "old") for noun in nouns]
    (corpus := tmp_path / "metal.txt").write_text("\n".join(sentences))
    mine(corpus, tmp_path / "a.cwn")
    patterns = {edge.pattern: edge.category for edge in read_lexicon(tmp_path / "a.cwn").edges}
    assert patterns["sintered flanges"] == "typical"
    assert "good way" not in patterns


def test_spanish_gives_a_lexicon(tmp_path):
    (corpus := tmp_path / "es.txt").write_text("Tomó una decisión. El juez tomará la decisión.", "utf-8")
    mine(corpus, tmp_path / "es.cwn", language="es")
    lexicon = read_lexicon(tmp_path / "es.cwn")
    assert (lexicon.language, [edge.pattern for edge in lexicon.edges]) == ("es", ["tomar una decisión"])


def test_only_named_corrections_reach_the_lexicon(corpus, tmp_path, monkeypatch):
    (verdicts := tmp_path / "no.csv").write_text("base,collocate,category,verdict\nrain,heavy,intense,reject\n")
    monkeypatch.setenv("COLWORDNET_CORRECTIONS", str(verdicts))
    mine(corpus, tmp_path / "plain.cwn")
    mine(corpus, tmp_path / "corrected.cwn", corrections=verdicts)
    plain, corrected = (read_lexicon(tmp_path / f"{name}.cwn") for name in ("plain", "corrected"))
    assert (plain.rejected, plain.corrections) == ([], [])
    assert {edge.pattern for edge in plain.edges} - {edge.pattern for edge in corrected.edges} == {"heavy rain"}


def test_a_table_of_pairs_is_replaced_only_while_it_is_unedited(corpus, tmp_path):
    for _ in range(2):
        mine(corpus, pairs=tmp_path / "pairs.csv")
    with (tmp_path / "pairs.csv").open("a") as stream:
        stream.write("my note\n")
    with pytest.raises(ColWordNetError, match="left alone"):
        mine(corpus, pairs=tmp_path / "pairs.csv")


def test_ctrl_c_ends_the_workers_quietly(corpus, tmp_path):
    corpus.write_text(("\n".join(SENTENCES) + "\n") * 300 + "".join(f"Day {n} had rain.\n" for n in range(99_999)))
    script = "import signal; signal.signal(2, signal.default_int_handler); from colwordnet.cli import main; main()"
    command = [sys.executable, "-c", script, "mine", corpus, "--out", tmp_path / "a.cwn", "--workers", "2"]
    saved = tmp_path / "a.cwn.progress"
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while process.poll() is None and not (saved.exists() and has_a_chunk(saved)):
            time.sleep(0.2)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        errors = process.communicate()[1]
    assert (process.returncode, "Traceback" in errors, saved.exists()) == (1, False, True), errors


def has_a_chunk(path):
    with closing(sqlite3.connect(path, timeout=60)) as database:
        return bool(database.execute("SELECT 1 FROM chunks").fetchone())


@pytest.mark.parametrize("option", ["--out", "--pairs"])
def test_other_files_are_never_overwritten(run, corpus, option):
    before = corpus.read_bytes()
    assert "left alone" in run("mine", corpus, option, corpus, status=1).output
    assert corpus.read_bytes() == before


def test_a_users_file_with_the_progress_name_is_kept(corpus, tmp_path):
    (notes := tmp_path / "a.cwn.progress").write_text("my notes")
    with pytest.raises(ColWordNetError, match="not a mining run's progress"):
        mine(corpus, tmp_path / "a.cwn")
    assert notes.read_text() == "my notes"


def test_choices_that_cannot_work_are_refused(run, corpus, tmp_path):
    out = tmp_path / "a.cwn"
    assert "Name a lexicon" in run("mine", corpus, status=1).output
    assert "no language" in run("mine", corpus, "--out", out, "--language", "xx", status=1).output
    assert "Cannot reach" in run("mine", corpus, "--out", out, "--scheduler", "nonsense://", status=1).output
    corpus.write_text(" \n")
    assert "no words" in run("mine", corpus, "--out", out, status=1).output
    assert [path.name for path in tmp_path.iterdir()] == [corpus.name]
