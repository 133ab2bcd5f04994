import gzip
import json

import pytest
import rdflib
from colwordnet.api.annotating import annotate, annotate_files, evaluate_annotator
from hypothesis import given
from hypothesis import strategies as st

import colwordnet
from colwordnet import ColWordNetError

pytestmark = pytest.mark.models
OA = rdflib.Namespace("http://www.w3.org/ns/oa#")
TEXT = "Heavy rain flooded the town.\n\nShe kept her promise, and wanted to buy a table and a red car.\n"
CONLLU = """\
# text = Prices  rose, and he fell in love.
1 Prices price NOUN NNS Number=Plur 2 nsubj _ _
2 rose rise VERB VBD _ 0 root _ SpaceAfter=No
3 , , PUNCT , _ 6 punct _ _
4 and and CCONJ CC _ 6 cc _ _
5 he he PRON PRP _ 6 nsubj _ _
6 fell fall VERB VBD _ 2 conj _ _
6.1 fell fall VERB VBD _ _ _ 2:conj _
7 in in ADP IN _ 8 case _ _
8 love love NOUN NN _ 6 obl _ SpaceAfter=No
9 . . PUNCT . _ 2 punct _ _
"""


def tabbed(conllu):
    return "".join(line if line.startswith("#") else line.replace(" ", "\t") for line in conllu.splitlines(True))


def quoted(text, annotations):
    return [(text[slice(*a.collocate_span)], text[slice(*a.base_span)], a.category) for a in annotations]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We had heavy rain.", ("rain", "modifier", "heavy", "")),
        ("The rain was very heavy.", ("rain", "modifier", "heavy", "")),
        ("They launched a hard-hitting campaign.", ("campaign", "modifier", "hard-hitting", "")),
        ("She kept her promise.", ("promise", "object", "keep", "")),
        ("A mistake was made.", ("mistake", "object", "make", "")),
        ("I regret the promise that she made.", ("promise", "object", "make", "")),
        ("It caused pain and grief.", ("grief", "object", "cause", "")),
        ("They carried the attack out.", ("attack", "object", "carry out", "")),
        ("He fell in love.", ("love", "object", "fall", "in")),
        ("The storm died down.", ("storm", "subject", "die down", "")),
        ("Prices continued to rise.", ("price", "subject", "rise", "")),
    ],
)
def test_each_construction_gives_its_pair(text, expected):
    from colwordnet.text.candidates import find_candidates
    from colwordnet.text.parsing import load_parser

    assert expected in [candidate.words for candidate in find_candidates(load_parser("en")(text))]


def test_free_combinations_are_rejected(graph):
    assert quoted(TEXT, annotate(TEXT, graph=graph)) == [("Heavy", "rain", "intense"), ("kept", "promise", "fulfil")]
    assert {"table", "car"} < {each.base for each in annotate(TEXT, graph=graph, threshold=0)}


def test_context_decides_the_function(graph):
    found = annotate("His admiration grew. The news increased his admiration.", graph=graph)
    assert [each.function for each in found] == ["IncepPredPlus", "CausPredPlus"]


def test_senses_and_edge_are_the_graphs(graph):
    known, unknown = annotate("We had heavy rain. They lifted the embargo.", graph=graph)
    edges = [(e.base_sense, e.collocate_sense, e.edge) for e in graph.lookup("rain", min_confidence="all")]
    assert (known.base_sense, known.collocate_sense, known.edge) in edges
    assert (unknown.base_sense.partition("%")[0], unknown.edge) == ("embargo", None)


def test_an_imported_pair_counts_as_a_collocation(graph, run, tmp_path):
    text = "She annealed the wafer."
    (tmp_path / "list.csv").write_text("base,collocate,category,collocate_sense\nwafer,anneal,fulfil,1\n")
    run("import", tmp_path / "list.csv", "--out", tmp_path / "list.cwn")
    mine = colwordnet.open(colwordnet.build(tmp_path / "list.cwn", tmp_path / "graph").folder)
    assert annotate(text, graph=graph) == []
    assert [(each.collocate, each.category, bool(each.edge)) for each in annotate(text, graph=mine)] == [
        ("anneal", "fulfil", True)
    ]


def test_spanish():
    text = "El gobierno tomó una decisión. Mi hermana compró una mesa roja. Es un fuerte dolor."
    found = annotate(text, language="es")
    assert quoted(text, found) == [("tomó", "decisión", "perform"), ("fuerte", "dolor", "intense")]
    assert not any(each.base_sense or each.edge for each in found)


@given(st.lists(st.sampled_from([" ", "  ", "\t", " \u00a0 ", "\u2003"]), min_size=7, max_size=7))
def test_offsets_survive_any_white_space(graph, gaps):
    text = "".join(
        gap + word for gap, word in zip(gaps, ["Zoë", "😀.", "We", "had", "heavy", "rain", "."], strict=True)
    )
    assert ("heavy", "rain", "intense") in quoted(text, annotate(text, graph=graph))


@given(st.text(st.sampled_from("aB. \n\r"), max_size=60), st.integers(1, 1000))
def test_passages_are_bounded_and_join_to_the_text(piece, times):
    from colwordnet.text.corpus import PASSAGE_CHARACTERS, split_text

    text = piece * times
    passages = list(split_text(text))
    assert "".join(passage.text for passage in passages) == text
    assert all(text.startswith(p.text, p.start) and len(p.text) <= PASSAGE_CHARACTERS for p in passages)


def test_a_wrapped_line_is_joined_and_a_heading_is_not():
    from colwordnet.text.corpus import split_text

    assert [p.text for p in split_text("News\nWe had heavy\nrain.\nIt stopped.")] == [
        "News\n",
        "We had heavy\nrain.\n",
        "It stopped.",
    ]


def test_files_as_users_save_them_give_one_result(graph, tmp_path):
    row = json.dumps({"id": 1, "Text": TEXT})
    files = {
        "windows.TXT": b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode(),
        "packed.txt.gz": gzip.compress(TEXT.encode()),
        "rows.jsonl": f'\ufeff\n{row}\r\n\r\n{{"text": null}}\n'.encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        found = [each for passage in annotate_files(tmp_path / name, graph=graph) for each in passage.annotations]
        assert found == annotate(TEXT, graph=graph)


def test_conllu_keeps_its_own_parse_and_offsets(graph, tmp_path):
    (path := tmp_path / "a.conllu").write_text(tabbed(CONLLU))
    (passage,) = annotate_files(path, graph=graph)
    assert passage.text == "Prices  rose, and he fell in love."
    assert quoted(passage.text, passage.annotations) == [("rose", "Prices", "grow"), ("fell", "love", "begin")]
    path.write_text(tabbed(CONLLU.replace("2 nsubj", "2 vocative")))
    assert [each.base for each in next(annotate_files(path, graph=graph)).annotations] == ["love"]


def test_conllu_contractions(tmp_path):
    rows = "1 Llegó llegar VERB _ _ 0 root _ _\n2-3 al _ _ _ _ _ _ _ _\n2 a a ADP _ _ 4 case _ _\n"
    rows += "3 el el DET _ _ 4 det _ _\n4 acuerdo acuerdo NOUN _ _ 1 obl _ _\n"
    (path := tmp_path / "a.conllu").write_text(tabbed(rows), "utf-8")
    (passage,) = annotate_files(path, language="es")
    assert (passage.text, [each.base_span for each in passage.annotations]) == ("Llegó al acuerdo", [(9, 16)])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "café".encode("latin-1"), "not UTF-8"),
        ("a.txt", "rain".encode("utf-16-le"), "NUL"),
        ("a.txt.gz", gzip.compress(b"rain " * 99)[:-9], "truncated"),
        ("a.jsonl", b'{"text": "a"}\n{"body": "b"}', "line 2: there is no field 'text'"),
        ("a.jsonl", b'{"text": 3}', "line 1: not a JSON object"),
        ("a.jsonl", b'{"a": ' + b"[" * 200_000, "line 1: not a JSON object"),
        ("a.conllu", CONLLU.encode(), "line 2: a CoNLL-U word has ten columns"),
        ("a.conllu", tabbed(CONLLU.replace("2 nsubj", "22 nsubj")).encode(), "line 2: the head '22'"),
        ("a.conllu", tabbed(CONLLU.replace("0 root", "1 root")).encode(), "cycle"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(run, graph_folder, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in run("annotate", tmp_path / name, "--graph", graph_folder, status=1).output


def test_highlighted_text_obeys_no_control_characters(run, graph_folder):
    output = run("annotate", "--graph", graph_folder, input=TEXT + "\x07Bell").stdout
    assert output.startswith("<Heavy> [rain] flooded the town.\n    heavy + rain")
    assert "\x07" not in output


def test_json_lines_and_rdf_agree(run, graph_folder):
    def output(format):
        return run("annotate", "--graph", graph_folder, "--format", format, input=TEXT).stdout

    rows = [json.loads(line) for line in output("jsonl").splitlines()]
    assert [row["phrase"] for row in rows] == ["Heavy rain", "kept her promise"]
    turtle, triples = (rdflib.Graph().parse(data=output(name), format=name) for name in ("turtle", "ntriples"))
    assert set(turtle) == set(triples)
    spans = {(start.value, turtle.value(node, OA.end).value) for node, start in turtle.subject_objects(OA.start)}
    assert spans == {tuple(row[name]) for row in rows for name in ("base_span", "collocate_span")}
    assert rdflib.URIRef(rows[0]["edge"]) in turtle.objects(None, OA.hasBody)


def test_spacy_component(graph, graph_folder):
    import spacy
    from colwordnet.api import spacy_component  # noqa: F401  # an installed package registers it by an entry point

    from colwordnet.sources.download import spacy_model

    nlp, text = spacy.load(spacy_model("en_core_web_sm")), "We had heavy rain. She kept her promise."
    nlp.add_pipe("colwordnet", config={"graph": str(graph_folder)})
    doc, empty = nlp.pipe([text, ""])
    assert (doc._.collocations, empty._.collocations) == (annotate(text, graph=graph), [])
    assert [span.text for span in doc.spans["collocations"]] == ["heavy rain", "kept her promise"]
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())._.collocations == doc._.collocations
    with pytest.raises(ColWordNetError, match="after a tagger"):
        nlp(text, disable=["parser"])


def test_precision_on_the_shipped_sample():
    ours, *_, listed, every = evaluate_annotator()
    assert ours.precision >= 0.8
    assert ours.f1 > listed.f1 > every.f1


def test_scores_of_a_users_sample(run, tmp_path):
    labels = [
        {"base_span": [6, 10], "collocate_span": [0, 5], "category": "Magn"},
        {"base_span": [23, 27], "collocate_span": [11, 18]},
        {"base_span": [23, 27], "collocate_span": [0, 5]},
    ]
    (path := tmp_path / "sample.jsonl").write_text(json.dumps({"text": TEXT, "collocations": labels}))
    ours = json.loads(run("evaluate", "annotator", path, "--format", "json").stdout)[0]
    assert list(ours.values()) == ["annotate", 3, 2, 1, 0.5, 1 / 3, 0.4, 1.0]


@pytest.mark.parametrize("language", ["en", "es"])
def test_shipped_weights_follow_from_the_labelled_pairs(language):
    import numpy as np
    from colwordnet.text.detector import FOLDER, Detector, fit_weights, labelled_pairs

    pairs = labelled_pairs(language, "text")
    weights = np.load(FOLDER / f"weights-1-{language}.npy"), fit_weights(language, pairs)
    shipped, fitted = (np.array(Detector(language, each, {}).probabilities(list(pairs))) for each in weights)
    assert abs(shipped - fitted).mean() < 0.01, "run python -m colwordnet.text.detector"
