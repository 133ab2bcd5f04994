import gzip
import json
import pickle
import subprocess
import sys

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import colwordnet
from colwordnet import ColWordNetError, annotate, annotate_files
from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.records import Mistake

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
        ("We had heavy rain.", ("rain", "adjective-noun", "heavy", "")),
        ("The rain was very heavy.", ("rain", "adjective-noun", "heavy", "")),
        ("They launched a hard-hitting campaign.", ("campaign", "adjective-noun", "hard-hitting", "")),
        ("She kept her promise.", ("promise", "verb-noun", "keep", "")),
        ("A mistake was made.", ("mistake", "verb-noun", "make", "")),
        ("I regret the promise that she made.", ("promise", "verb-noun", "make", "")),
        ("It caused pain and grief.", ("grief", "verb-noun", "cause", "")),
        ("They carried the attack out.", ("attack", "verb-noun", "carry out", "")),
        ("He fell in love.", ("love", "verb-noun", "fall", "in")),
        ("The storm died down.", ("storm", "noun-verb", "die down", "")),
        ("Prices continued to rise.", ("price", "noun-verb", "rise", "")),
        ("He had a bout of flu.", ("flu", "noun-of-noun", "bout", "of")),
        ("We sat in a traffic jam.", ("traffic", "noun-noun", "jam", "")),
        ("She flatly refused.", ("refuse", "adverb-verb", "flatly", "")),
        ("She is acutely aware.", ("aware", "adverb-adjective", "acutely", "")),
        ("He fell asleep.", ("asleep", "verb-adjective", "fall", "")),
    ],
)
def test_each_construction_gives_its_pair(text, expected):
    from colwordnet.text.candidates import find_candidates
    from colwordnet.text.parsing import load_parser

    assert expected in [candidate.pair for candidate in find_candidates(load_parser("en")(text))]


def with_table(tmp_path, rows, language="en"):
    """A graph of nothing but these rows."""
    (tmp_path / "list.csv").write_text("base,collocate,category,construction,pattern\n" + "\n".join(rows), "utf-8")
    lexicon = colwordnet.import_list(tmp_path / "list.csv", tmp_path / "list.cwn", language=language, strict=True).path
    return colwordnet.open(colwordnet.build(lexicon, tmp_path / "graph").folder)


def test_pairs_that_no_table_holds_are_free_combinations():
    text = "She painted the fence. The purple lorry stopped. They photographed a wooden violin."
    pairs = {(each.base, each.construction, each.collocate) for each in annotate(text, threshold=0)}
    assert {("lorry", "adjective-noun", "purple"), ("violin", "verb-noun", "photograph")} <= pairs
    assert not {"purple", "photograph"} & {each.collocate for each in annotate(text)}


def test_a_listed_pair_has_the_edge_that_check_and_lookup_give(graph):
    rain, promise = annotate(TEXT, graph=graph)
    assert quoted(TEXT, [rain, promise]) == [("Heavy", "rain", "intense"), ("kept", "promise", "fulfil")]
    edge = next(edge for edge in graph.lookup("rain") if edge.edge == rain.edge)
    assert rain[4:] == (
        "Magn",
        "intense",
        edge.confidence,
        edge.base_sense,
        edge.collocate_sense,
        edge.edge,
        "adjective-noun",
    )
    assert colwordnet.check("heavy rain", graph=graph).verdict == "known"


def test_the_scorer_finds_a_pair_that_only_similar_bases_have():
    from colwordnet.dictionary.dictionary import Dictionary
    from colwordnet.lexicon.merging import with_edges
    from colwordnet.text.annotator import Annotator
    from colwordnet.text.parsing import load_parser

    whole = colwordnet.open().dictionary()
    gone, lexicon = whole.pair_edges("pain", "adjective-noun", "severe"), whole.lexicon()
    near = {id for edge in whole.word_edges("severe", "a", reverse=True) for id in [edge.base]}
    edges = [edge for edge in lexicon.edges if edge.base in near and edge not in gone]
    annotator = Annotator(Dictionary.of(with_edges(lexicon, edges, prepositions=False)))
    ((found,),) = annotator.annotate_docs([load_parser("en")("It was a severe pain.")])
    assert (found.category, found.edge, found.base_sense.partition("%")[0]) == ("intense", None, "pain")


def test_rejected_pairs_and_known_mistakes_are_no_collocations(lexicon_path, tmp_path):
    (table := tmp_path / "no.csv").write_text("base,collocate,category,verdict\nrain,heavy,intense,reject\n")
    graph = colwordnet.open(colwordnet.build(lexicon_path, tmp_path / "graph", corrections=table).folder)
    assert [each.collocate for each in annotate("It was heavy rain and light rain.", graph=graph, threshold=0)] == [
        "light"
    ]
    lexicon = read_lexicon(lexicon_path)
    right = next(edge.key for edge in lexicon.edges if edge.pattern == "heavy rain")
    path = write_lexicon(replace(lexicon, mistakes=[Mistake(right, "fat")]), tmp_path / "a.cwn").path
    graph = colwordnet.open(colwordnet.build(path, tmp_path / "other").folder)
    found = annotate("It was fat rain and purple rain.", graph=graph, threshold=0)
    assert [each.collocate for each in found] == ["purple"]


def test_every_construction_and_words_of_several_parts(tmp_path):
    expected = {
        "point of view,entrenched,intense,adjective-noun,": ("They hold an entrenched point of view.", "point of view"),
        "interest rate,punishing,intense,adjective-noun,": ("They pay punishing interest rates.", "interest rates"),
        "climate change,combat,decrease,verb-noun,": ("We must combat climate change.", "climate change"),
        "light,turn on,activate,verb-noun,": ("She turned the light on.", "light"),
        "price,soar,grow,noun-verb,": ("We fear soaring prices.", "prices"),
        "traffic,jam,typical,noun-noun,traffic jam": ("We sat in a traffic jam.", "traffic"),
        "flu,bout,unit,noun-of-noun,": ("It was a bout of flu.", "flu"),
        "refuse,flatly,intense,adverb-verb,": ("She flatly refused.", "refused"),
        "aware,acutely,intense,adverb-adjective,": ("She is acutely aware.", "aware"),
        "asleep,fall,begin,verb-adjective,": ("He fell asleep.", "asleep"),
    }
    graph = with_table(tmp_path, [*expected, "jam,traffic,typical,noun-noun,traffic jam"])
    for row, (text, written) in expected.items():
        (found,) = (each for each in annotate(text, graph=graph) if each.edge)
        if "jam" not in row:  # either of its two rows may win
            assert [found.base, found.collocate, found.category, found.construction] == row.split(",")[:4]
            assert text[slice(*found.base_span)] == written


def test_the_sentence_chooses_the_sense():
    def sense(text):
        return next(each.base_sense for each in annotate(text) if each.base == "program")

    assert sense("To install and debug the software, run the program.") == "program%1:10:02::"
    assert sense("Ministers run a program for the welfare of the poor.") != "program%1:10:02::"


@pytest.mark.parametrize(
    ("language", "rows", "text", "expected"),
    [
        (
            "es",
            [
                "decisión,tomar,perform,verb-noun,",
                "tormenta,desatarse,arise,noun-verb,",
                "rechazar,de plano,intense,adverb-verb,",
            ],
            "La decisión que tomó fue buena. La decisión la tomó el juez. "
            "Se desató una tormenta. Rechazó de plano la oferta.",
            [("tomó", "decisión", "perform")] * 2
            + [("desató", "tormenta", "arise"), ("de plano", "Rechazó", "intense")],
        ),
        (
            "fr",
            [
                "décision,prendre,perform,verb-noun,",
                "vent,se lever,arise,noun-verb,",
                "pluie,fort,intense,adjective-noun,",
            ],
            "La décision qu’il a prise est bonne. Le vent se lève. Une forte pluie tombe.",
            [("prise", "décision", "perform"), ("lève", "vent", "arise"), ("forte", "pluie", "intense")],
        ),
    ],
)
def test_spanish_and_french(tmp_path, language, rows, text, expected):
    found = annotate(text, language=language, graph=with_table(tmp_path, rows, language))
    assert quoted(text, [each for each in found if each.edge]) == expected


def test_english_loads_no_large_model_or_library():
    script = "import sys, colwordnet; colwordnet.annotate('Heavy rain hit a purple lorry.'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"nltk", "sklearn", "lightgbm", "dask", "colwordnet.classifier", "colwordnet.sources.wordnet"}


@given(st.lists(st.sampled_from([" ", "  ", "\t", " \u00a0 ", "\u2003"]), min_size=7, max_size=7))
def test_offsets_survive_any_white_space(graph, gaps):
    text = "".join(
        gap + word for gap, word in zip(gaps, ["Zoë", "😀.", "We", "had", "heavy", "rain", "."], strict=True)
    )
    assert ("heavy", "rain", "intense") in quoted(text, annotate(text, graph=graph))


def test_files_as_users_save_them_give_one_result(graph, tmp_path):
    row = json.dumps({"id": 1, "Text": TEXT})
    files = {
        "windows.TXT": b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode(),
        "unicode.txt": TEXT.encode("utf-16"),
        "western.txt": (TEXT + "Café’s").encode("cp1252"),
        "packed.txt.gz": gzip.compress(TEXT.encode()),
        "rows.jsonl": f'\ufeff\n{row}\r\n\r\n{{"text": null}}\n'.encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        found = [each for passage in annotate_files(tmp_path / name, graph=graph) for each in passage.annotations]
        assert found == annotate(TEXT, graph=graph)


def test_conllu_keeps_its_own_parse_and_offsets(tmp_path):
    (path := tmp_path / "a.conllu").write_text(tabbed(CONLLU))
    (passage,) = annotate_files(path)
    assert passage.text == "Prices  rose, and he fell in love."
    assert quoted(passage.text, passage.annotations) == [("rose", "Prices", "grow"), ("fell", "love", "begin")]
    path.write_text(tabbed(CONLLU.replace("2 nsubj", "2 vocative")))
    assert [each.base for each in next(annotate_files(path)).annotations] == ["love"]


def test_a_linking_verb_in_universal_dependencies(graph, tmp_path):
    rows = "1 Rain rain NOUN _ _ 2 nsubj _ _\n2 stayed stay VERB _ _ 0 root _ _\n3 heavy heavy ADJ _ _ 2 xcomp _ _\n"
    (path := tmp_path / "a.conllu").write_text(tabbed(rows))
    (passage,) = annotate_files(path, graph=graph)
    assert ("heavy", "Rain", "intense") in quoted(passage.text, passage.annotations)


def test_conllu_contractions(tmp_path):
    rows = "1 Llegó llegar VERB _ _ 0 root _ _\n2-3 al _ _ _ _ _ _ _ _\n2 a a ADP _ _ 4 case _ _\n"
    rows += "3 el el DET _ _ 4 det _ _\n4 acuerdo acuerdo NOUN _ _ 1 obl _ _\n"
    (path := tmp_path / "a.conllu").write_text(tabbed(rows), "utf-8")
    (passage,) = annotate_files(path, language="es")
    assert (passage.text, [each.base_span for each in passage.annotations]) == ("Llegó al acuerdo", [(9, 16)])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\0\1\x81\xd8\0", "Save it as"),
        ("a.pdf", b"%PDF-1.4 and no more", "not a PDF file, or is damaged"),
        ("a.docx", b"PK", "not a .docx file, or is damaged"),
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

    from colwordnet.sources.download import spacy_model

    nlp, text = spacy.load(spacy_model("en_core_web_sm")), "We had heavy rain. She kept her promise."
    nlp.add_pipe("colwordnet", config={"graph": str(graph_folder)})
    doc, empty = nlp.pipe([text, ""])
    assert (doc._.collocations, empty._.collocations) == (annotate(text, graph=graph), [])
    assert [span.text for span in doc.spans["collocations"]] == ["heavy rain", "kept her promise"]
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())._.collocations == doc._.collocations
    both = spacy.tokens.Doc.from_docs([doc, nlp(text)])
    assert both._.collocations == annotate(f"{text} {text}", graph=graph)
    assert len(both.spans["collocations"]) == 4
    copy = pickle.loads(pickle.dumps(nlp.get_pipe("colwordnet")))
    assert copy(nlp(text, disable=["colwordnet"]))._.collocations == doc._.collocations
    with pytest.raises(ColWordNetError, match="after a tagger"):
        nlp(text, disable=["parser"])


def test_scores_of_a_users_sample(run, graph_folder, tmp_path):
    labels = [
        {"base_span": [6, 10], "collocate_span": [0, 5], "lexical_function": "Magn"},
        {"base_span": [23, 27], "collocate_span": [11, 18]},
        {"base_span": [23, 27], "collocate_span": [0, 5]},
    ]
    (path := tmp_path / "sample.jsonl").write_text(json.dumps({"text": TEXT, "collocations": labels}))
    ours = json.loads(run("evaluate", "annotator", path, "--graph", graph_folder, "--format", "json").stdout)[0]
    assert list(ours.values()) == ["annotate", 3, 2, 1, 0.5, 1 / 3, 0.4, 1.0]


def test_our_settings_give_spacys_own_parses():
    import spacy

    from colwordnet.sources.download import spacy_model
    from colwordnet.text.parsing import load_parser

    texts = ["The promise that she made was broken, despite the heavy rain.", "Prices rose sharply and then fell."]
    ours, theirs = (
        [(token.tag_, token.dep_, token.head.i) for doc in parser.pipe(texts) for token in doc]
        for parser in (load_parser("en"), spacy.load(spacy_model("en_core_web_sm")))
    )
    assert ours == theirs
