"""A round of labelling, from an answer's notation to edges."""

import pytest
from click.testing import CliRunner

pytestmark = pytest.mark.models

ENTRIES = """\
niebla f =fog "en el aire"|A intense: espeso!, denso|S cease: disiparse|V begin: entrar en la ~|P: entre la ~
niebla f =confusion "en la mente"|A typical: mental|N typical: ~ de mucho cuidado
"""
COLLOCATES = "espeso a: =thick\ndenso a: =dense\ndisiparse v: =disperse\nentrar v: =enter\nmental a: none\n"


def test_a_round_in_a_language_with_no_wordnet(tmp_path, monkeypatch):
    from labelling.entries import entries
    from labelling.senses import senses

    from colwordnet.learn.seed_edges import SeedEdges
    from colwordnet.model.seeds import Seeds

    def step(group, name, **answers):
        for file, text in answers.items():
            (tmp_path / "answers").mkdir(exist_ok=True)
            (tmp_path / "answers" / f"{file.replace('_', '-')}-001.txt").write_text(text, encoding="utf-8")
        result = CliRunner().invoke(group, [name, str(tmp_path), "--language", "es"], catch_exceptions=False)
        assert result.exit_code == 0, result.output

    monkeypatch.setattr("colwordnet.model.seeds.DATA", tmp_path / "data")
    step(entries, "merge", es=ENTRIES)
    assert "de mucho cuidado" in (tmp_path / "unread-es.txt").read_text()
    step(senses, "cut-collocates")
    assert "## espeso a @intense niebla" in (tmp_path / "batches/collocates-es-001.txt").read_text()
    step(senses, "merge-collocates", collocates_es=COLLOCATES)
    step(senses, "cut-synsets")
    step(senses, "merge-synsets", synsets_es=" ".join(f"{item}:1" for item in range(1, 7)))
    seeded = SeedEdges(Seeds.read("es"))
    patterns = ["niebla espesa", "niebla densa", "la niebla se disipa", "entrar en la niebla", "niebla mental"]
    assert sorted(edge.pattern for edge in seeded.edges) == sorted(patterns)
    fog = seeded.inventory.sense("niebla%11458314-n")
    assert (fog.number, fog.signpost, fog.prepositions[0].pattern) == (1, "en el aire", "entre la niebla")


def test_an_english_seed_that_is_written_again_moves():
    from labelling.entries import _merged
    from labelling.notation import read_entry

    from colwordnet.languages import load_language
    from colwordnet.model.seeds import Seed

    old = [Seed("vote", "1", "adjective-noun", "intense", word, "1") for word in ("unanimous", "huge", "mighty")]
    entry = read_entry("vote n 1|A typical: unanimous|V perform: give someone a ~!|X: mighty", load_language("en"))
    merged = {seed.collocate: seed for seed in _merged(old, entry.seeds, entry.struck, "1")}
    assert (merged["unanimous"].category, merged["unanimous"].collocate_sense) == ("typical", "1")
    assert (merged["give"].object, merged["give"].determiner, merged["give"].essential) == ("someone", "a", "yes")
    assert merged["huge"].accepted and not merged["mighty"].accepted
