"""Builds and readers under faults: kills, races, full disks, damaged files, pipes and locales."""

import gzip
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from graphs import COMMAND, by_oxigraph, unpacked
from msgspec.structs import replace

import colwordnet
from colwordnet import ColWordNetError
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.merging import with_edges
from colwordnet.rdf.dumps import dump_names

DUMP_NAMES = dump_names("en")
OURS = {*DUMP_NAMES, "void.ttl", "store", "builds"}
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


@pytest.fixture(scope="module")
def other_path(lexicon_path, tmp_path_factory):
    """The fixture's high edges, with other patterns."""
    lexicon, path = read_lexicon(lexicon_path), tmp_path_factory.mktemp("other") / "other.cwn"
    edges = [replace(edge, pattern=edge.pattern + " é雨") for edge in lexicon.edges if edge.confidence >= 0.8]
    write_lexicon(with_edges(lexicon, edges), path)
    return path


@pytest.fixture
def folder(graph_folder, tmp_path):
    return shutil.copytree(graph_folder, tmp_path / "graph", symlinks=True)


def names(folder):
    return {path.name for path in folder.iterdir()}


def started_build(lexicon, folder):
    """A build that has begun to write."""
    process = subprocess.Popen([*COMMAND, "build", lexicon, "--out", folder], stderr=subprocess.PIPE)
    assert b"Writing" in process.stderr.readline()
    return process


def test_builds_killed_while_readers_read(lexicon_path, other_path, folder):
    lasting = colwordnet.open(folder)
    answers = [lasting.lookup("love")]
    with started_build(other_path, folder) as process:
        start = time.monotonic()
        process.wait()
    duration, done, chance = time.monotonic() - start, Event(), random.Random(0)
    answers.append(lasting.lookup("love"))
    assert answers[0] != answers[1]

    def read(fresh):
        reads = 0
        while not done.wait(0.05):
            assert (colwordnet.open(folder) if fresh else lasting).lookup("love") in answers
            reads += 1
        return reads

    with ThreadPoolExecutor(2) as pool:
        readers = [pool.submit(read, fresh) for fresh in (False, True)]
        try:
            for turn in range(20):
                with started_build((lexicon_path, other_path)[turn % 2], folder) as process:
                    time.sleep(chance.uniform(0, duration))
                    process.kill()
                assert all(unpacked(folder / name).endswith(b" .\n") for name in DUMP_NAMES)
                assert names(folder) == OURS and len(names(folder / "builds")) <= 4
        finally:
            done.set()
        assert all(reader.result() for reader in readers)
    lasting = None
    colwordnet.build(lexicon_path, folder)
    assert len(names(folder / "builds")) == 1


def test_results_outlive_rebuilds(other_path, folder):
    graph = colwordnet.open(folder)
    size, rows = len(graph.current.store), graph.query("SELECT * { ?s ?p ?o }")
    for _ in range(2):
        colwordnet.build(other_path, folder)
        assert graph.lookup("rain")[0].pattern.endswith("雨")
    assert sum(1 for _ in rows) == size


def test_two_builds_at_once(lexicon_path, other_path, tmp_path):
    builds = [subprocess.Popen([*COMMAND, "build", path, "--out", tmp_path]) for path in (lexicon_path, other_path) * 2]
    assert [build.wait() for build in builds] == [0] * 4
    size = len(colwordnet.open(tmp_path).current.store)
    assert size == len(by_oxigraph(unpacked(tmp_path / "colwordnet.ttl.gz"), "ttl"))
    assert names(tmp_path) == OURS and len(names(tmp_path / "builds")) == 1


@pytest.mark.parametrize("room", [0, 20_000, 150_000])
def test_a_full_disk_keeps_the_previous_graph(other_path, folder, graph, room):
    before = {name: (folder / name).read_bytes() for name in DUMP_NAMES}
    done = subprocess.run(
        [*COMMAND, "build", other_path, "--out", folder],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1 and "could not be written" in done.stderr and "Traceback" not in done.stderr
    assert before == {name: (folder / name).read_bytes() for name in DUMP_NAMES}
    assert colwordnet.open(folder).lookup("rain") == graph.lookup("rain")
    assert len(names(folder / "builds")) == 1


@pytest.mark.parametrize("name", ["colwordnet.nt.gz", "void.ttl", "store", "store/notes.txt", "colwordnet.ttl.gz/a"])
def test_a_users_file_in_the_way_is_left_alone(lexicon_path, tmp_path, run, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert "left alone" in run("build", lexicon_path, "--out", tmp_path, status=1).output
    assert (tmp_path / name).read_text() == "mine" and len(names(tmp_path)) == 1


def test_a_users_other_files_survive(lexicon_path, folder):
    mine = [folder / "notes.txt", folder / "builds/notes.txt"]
    for path in mine:
        path.write_text("mine")
    colwordnet.build(lexicon_path, folder)
    assert [path.read_text() for path in mine] == ["mine"] * 2


def test_a_copy_without_links_is_read_and_rebuilt(graph_folder, other_path, graph, tmp_path):
    copy = shutil.copytree(graph_folder, tmp_path / "a copy é")
    assert colwordnet.open(copy).lookup("rain") == graph.lookup("rain")
    colwordnet.build(other_path, copy)
    assert colwordnet.open(copy).lookup("rain")[0].pattern.endswith("雨")
    assert len(names(copy / "builds")) == 1


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "missing": lambda path: path.unlink(),
    "overwritten": lambda path: path.write_bytes(bytes(len(data := path.read_bytes()) // 2) + data[len(data) // 2 :]),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("files", ["*.sst", "MANIFEST*", "CURRENT", "colwordnet.json"])
def test_a_damaged_store_says_so_and_spares_the_dictionary(folder, run, damage, files):
    for path in list((folder / "store").glob(files)):
        DAMAGE[damage](path)
    assert "heavy rain" in run("lookup", "rain", "--graph", folder).stdout
    if files == "colwordnet.json":  # it may be another version's, so a store is loaded into the cache
        assert "intense" in run("query", "statistics", "--graph", folder).stdout
    else:
        assert "Error" in run("query", "SELECT * { ?s ?p ?o }", "--graph", folder, status=1).output
        run("build", "--out", folder)
        run("query", "statistics", "--graph", folder)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_made_again(folder, graph, damage):
    DAMAGE[damage](folder / "store/en.index")
    assert colwordnet.open(folder).lookup("rain") == graph.lookup("rain")


def test_a_store_of_another_version_still_answers_and_is_rebuilt_over(lexicon_path, folder, run):
    (folder / "store/colwordnet.json").write_text('{"format": "99"}')
    (folder / "colwordnet.nt.gz").write_bytes((folder / "colwordnet.nt.gz").read_bytes()[:5000])
    assert "heavy rain" in run("query", "pair", "--graph", folder).stdout
    run("build", lexicon_path, "--out", folder)
    run("lookup", "rain", "--graph", folder)


def test_a_bad_lexicon_changes_nothing(lexicon_path, folder, graph, run, tmp_path):
    good, path = lexicon_path.read_bytes(), tmp_path / "bad.cwn"
    newer = gzip.compress(gzip.decompress(good).replace(b'"version":1', b'"version":99', 1))
    for data, message in ((good[:-100], "truncated"), (newer, "newer"), (b"", "not a ColWordNet lexicon")):
        path.write_bytes(data)
        assert message in run("build", path, "--out", folder, status=1).output
    assert "No such file" in run("build", tmp_path / "none.cwn", "--out", folder, status=1).output
    assert colwordnet.open(folder).lookup("rain") == graph.lookup("rain")


def test_a_lexicon_that_unpacks_past_the_limit_is_refused_in_little_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("colwordnet.lexicon.file.MAX_BYTES", 200 << 20)
    monkeypatch.setattr("colwordnet.lexicon.file._SURELY_SMALL", 1 << 20)
    header = gzip.compress(b'{"format":"colwordnet-lexicon","version":2}\n')
    (tmp_path / "huge.cwn").write_bytes(header + gzip.compress(b" " * (10 << 20)) * 30)
    tracemalloc.start()
    with pytest.raises(ColWordNetError, match="more than the limit"):
        read_lexicon(tmp_path / "huge.cwn")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80 << 20


def test_no_graph_names_the_remedy(tmp_path):
    with pytest.raises(ColWordNetError, match="colwordnet build --out"):
        colwordnet.open(tmp_path / "none")


def test_ctrl_c_ends_a_long_query(graph_folder):
    with subprocess.Popen([*COMMAND, "query", "-", "--graph", graph_folder], stdin=-1, stderr=-1) as process:
        try:
            process.stdin.write((ENDLESS + " " * 200_000).encode())  # more than a pipe holds, so it has started
            process.stdin.close()
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) != 0 and b"Traceback" not in process.stderr.read()
        finally:
            process.kill()


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_output_piped_to_head(graph_folder, format):
    arguments = ["query", "SELECT * { ?s ?p ?o }", "--graph", graph_folder, "--format", format]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_locale_that_is_not_utf_8(other_path, tmp_path):
    def call(*arguments, **options):
        plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        return subprocess.check_output([*COMMAND, *arguments], env=plain, **options).decode()

    call("build", other_path, "--out", tmp_path)
    assert "heavy rain é雨" in call("lookup", "rain", "--graph", tmp_path)
    ask = "ASK { ?edge cwn:pattern 'heavy rain é雨'@en }"
    assert call("query", "-", "--graph", tmp_path, input=ask.encode()) == "true\n"
