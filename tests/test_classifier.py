"""The classifier: its typologies, its two methods, and `classify`, `train` and `evaluate classifier`."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import colwordnet
from colwordnet import CATEGORIES, ColWordNetError
from colwordnet.classifier.functions import CATEGORY_OF, GENERAL, class_of, function_named, syntax_of

models = pytest.mark.models
TEN = "Oper1 Oper2 Real1 Func1 Fact1 IncepOper1 IncepFunc1 IncepPredPlus CausPredMinus CausPredPlus".split()  # noqa: SIM905
NOUNS = ("pain", "tension", "fear", "anger", "pressure", "anxiety")
FRAMES = {
    "CausPredMinus": [(f"The news {verb} the {{}}.", verb) for verb in ("eased", "reduced")],
    "IncepPredPlus": [(f"Slowly the {{}} {verb}.", verb) for verb in ("grew", "mounted")],
    "Oper1": [(f"She {verb} some {{}}.", verb) for verb in ("felt", "had")],
}


def marked(text, base, collocate, **fields):
    spans = {
        f"{role}_span": [text.index(word), text.index(word) + len(word)]
        for role, word in (("base", base), ("collocate", collocate))
    }
    return {"text": text, **spans, **fields}


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def predicted(rows, **options):
    return [row["predicted"] for row in colwordnet.classify(rows, **options)]


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    rows = [
        marked(frame.format(noun), noun, verb, lexical_function=function)
        for function, frames in FRAMES.items()
        for frame, verb in frames
        for noun in NOUNS
    ]
    return write_rows(tmp_path_factory.mktemp("labelled") / "rows.jsonl", rows)


def test_the_general_typology_has_five_categories_and_covers_the_ten_functions():
    assert {general for general, _ in GENERAL.values()} == {"Intensity", "Phase", "Manifest", "Cause", "Experimenter"}
    assert len(set(GENERAL.values())) == 11
    assert [class_of(function, "general")[0] for function in TEN] == list("ECMEMPPIII")
    assert class_of("FinOper1", "subcategories") == "termination"
    assert class_of("Magn", "general") is None


def test_labels_are_read_in_any_spelling_and_unknown_ones_are_kept():
    labels = ["oper1", "Magn + Oper1", "Intense", "my own"]
    assert list(map(function_named, labels)) == ["Oper1", "Magn+Oper1", "Magn", "my own"]
    assert list(map(syntax_of, ["Ver", "CausManif", "IncepFunc1", "my own"])) == ["modifier", "object", "subject", None]


@models
@pytest.mark.parametrize(
    ("language", "text", "base", "collocate", "function"),
    [
        ("en", "his admiration grew", "admiration", "grew", "IncepPredPlus"),
        ("en", "it increased his admiration", "admiration", "increased", "CausPredPlus"),
        ("en", "His admiration increased.", "admiration", "increased", "IncepPredPlus"),
        ("en", "His admiration was increased by the news.", "admiration", "increased", "CausPredPlus"),
        ("en", "The quarrel heats up again.", "quarrel", "heats up", "IncepPredPlus"),
        ("en", "The convoy came under fire.", "fire", "came", "Oper2"),
        ("en", "Dread seized the crowd.", "Dread", "seized", "IncepFunc1"),
        ("en", "😀 It is a well-founded fear.", "fear", "well-founded", "Ver"),
        ("es", "Su admiración aumenta al recordar aquel día.", "admiración", "aumenta", "IncepPredPlus"),
        ("es", "Hizo de todo para aumentar su admiración por ella.", "admiración", "aumentar", "CausPredPlus"),
        ("es", "A medida que aumenta el apego, sufrimos más.", "apego", "aumenta", "IncepPredPlus"),
        ("es", "El miedo se apoderó de ella.", "miedo", "apoderó", "IncepFunc1"),
        ("fr", "Elle a tenu sa promesse.", "promesse", "tenu", "Real1"),
        ("fr", "Une pluie torrentielle tombait.", "pluie", "torrentielle", "Magn"),
        ("en", "They apologized profusely.", "apologized", "profusely", "Magn"),
    ],
)
def test_the_context_decides(language, text, base, collocate, function):
    assert predicted([marked(text, base, collocate)], language=language) == [function]


@models
def test_pairs_need_no_sentence():
    pairs = [("nevada", "copiosa"), ("desesperanza", "caer en"), ("malestar", "agravarse")]
    rows = [{"base": base, "collocate": collocate} for base, collocate in pairs]
    assert predicted(rows, language="es") == ["Magn", "IncepOper1", "IncepPredPlus"]


@models
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_shipped_classifiers_cover_both_sets_of_functions(language):
    from colwordnet.classifier.classifier import load_classifier

    classifier = load_classifier(language)
    assert set(TEN) <= set(classifier.model.classes)
    assert {CATEGORY_OF.get(function) for function in classifier.model.classes} >= set(CATEGORIES) - {"typical"}
    assert classifier.predict([]) == []


@models
@pytest.mark.parametrize(
    ("seed", "function"),
    [
        (("promise", "fulfil", "keep"), "Real1"),
        (("advice", "fulfil", "follow"), "Real2"),
        (("offer", "fail", "reject"), "AntiReal2"),
        (("demand", "good", "legitimate"), "Ver"),
        (("opinion", "create", "form"), "Caus1Func0"),
        (("rain", "intense", "heavy"), "Magn"),
    ],
)
def test_a_seed_s_category_is_refined_to_a_function(seed, function):
    from colwordnet.classifier.training_data import seed_function

    base, category, collocate = seed
    assert seed_function([base], category, [collocate]) == function


@models
def test_classify_keeps_each_row_and_adds_its_prediction(run, tmp_path):
    rows = [marked("Heavy rain fell.", "rain", "Heavy", id=7), marked("She kept her promise.", "promise", "kept")]
    clean = write_rows(tmp_path / "clean.jsonl", rows)
    output = run("classify", clean).stdout
    first, second = map(json.loads, output.splitlines())
    assert first.items() >= (rows[0] | {"predicted": "Magn", "predicted_category": "intense"}).items()
    assert (second["predicted"], second["predicted_general"]) == ("Real1", "Manifest")
    assert 0.5 < first["predicted_confidence"] <= 1
    saved_on_windows = b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n\r\n")
    assert run("classify", "-", input=saved_on_windows).stdout == output
    table = tmp_path / "rows.csv"
    table.write_text("Text;Base;Collocate\nHeavy rain fell.;rain;heavy\nShe kept her promise.;promise;kept\n")
    assert predicted(table) == ["Magn", "Real1"]


@models
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not a JSON object"),
        ("[1]", "not a JSON object"),
        ("{}", "needs text"),
        ('{"text": 5}', "text must be text"),
        ('{"text": "heavy rain", "base_span": [6, 99], "collocate_span": [0, 5]}', "marks no word"),
        ('{"text": "heavy rain", "base_span": [5, 6], "collocate_span": [0, 5]}', "marks no word"),
        ('{"text": "heavy rain", "base_span": [6], "collocate_span": [0, 5]}', "two character offsets"),
        ('{"text": "heavy rain", "base_span": [0, 10], "collocate_span": [0, 5]}', "overlap"),
        ('{"text": "rain, heavy rain", "base": "rain", "collocate": "heavy"}', "exactly once"),
        pytest.param(json.dumps({"text": "a" * 10_001}), "limit of 10,000", id="long"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(run, tmp_path, line, cause):
    (path := tmp_path / "rows.jsonl").write_text('{"base": "rain", "collocate": "heavy"}\n' + line)
    message = run("classify", path, status=1).stderr
    assert "line 2" in message and cause in message


@models
def test_offsets_that_cut_a_word_get_a_warning(run):
    row = '{"text": "heavy rain", "base_span": [7, 10], "collocate_span": [1, 5]}'
    assert "line 1: a span begins inside a word" in run("classify", "-", input=row).stderr


@models
@given(st.text("ab -.\né", max_size=12), *[st.lists(st.integers(-1, 12), min_size=2, max_size=2).map(sorted)] * 2)
def test_any_spans_give_a_prediction_or_a_message(text, base, collocate):
    try:
        (row,) = colwordnet.classify([{"text": f"up {text}", "base_span": base, "collocate_span": collocate}])
    except ColWordNetError as error:
        assert str(error).startswith("Row 1: ")
    else:
        assert 0 < row["predicted_confidence"] <= 1


@models
def test_the_paper_s_features_have_all_four_families():
    from colwordnet.classifier.svm import Svms, paper_features
    from colwordnet.text.parsing import load_parser

    doc = load_parser("en")("She kept her promises.")
    features = paper_features(doc[3], doc[1])
    assert set(features) >= {
        *("word=she", "base=promise", "collocate=keep", "pair=promise keep"),
        *("base pos-2=VERB", "collocate trigram=PRON VERB PRON"),
        *("base Number=Plur", "collocate Tense=Past", "base dependent pos=NOUN PRON"),
        *("relation=base is dobj", "collocate dependent=nsubj", "base dependent=poss"),
    }
    assert not any("promise" in feature for feature in Svms.without_base(features))


@models
@given(st.lists(st.booleans(), min_size=2).filter(lambda sides: len(set(sides)) == 2))
def test_undersampling_keeps_the_smaller_side_and_balances_it(sides):
    import numpy as np

    from colwordnet.classifier.svm import undersample

    chosen = undersample(np.array(sides), np.random.default_rng(0))
    smaller = min(sides.count(True), sides.count(False))
    assert len(set(chosen)) == 2 * smaller == 2 * sum(sides[row] for row in chosen)


@models
@given(
    st.lists(st.sets(st.tuples(st.sampled_from("abcd"), st.sampled_from("wxyz")), min_size=1, max_size=2), min_size=1)
)
def test_no_pair_is_in_two_folds(keys):
    import numpy as np

    from colwordnet.evaluate.classifier_scores import deal_folds, pair_groups

    groups = pair_groups(keys)
    folds = deal_folds(groups, np.array([min(spellings)[0] for spellings in keys]), 3)
    assert len(set(folds)) == min(3, len(set(groups)))
    assert all(folds[i] == folds[j] for i, one in enumerate(keys) for j, other in enumerate(keys) if one & other)


@models
@pytest.mark.parametrize("method", ["network", "paper"])
def test_a_trained_model_labels_new_sentences(run, labelled, tmp_path, method):
    out = tmp_path / "mine.npz"
    assert "3 classes from 36 rows" in run("train", labelled, "--out", out, "--method", method).stdout
    rows = [marked("Then the panic grew.", "panic", "grew"), marked("A pill eased the ache.", "ache", "eased")]
    assert predicted(rows, model=out) == ["IncepPredPlus", "CausPredMinus"]
    assert "for 'en'" in run("classify", labelled, "--model", out, "--language", "es", status=1).stderr
    trained = colwordnet.train_classifier(labelled, out, method=method, typology="general")
    assert trained.classes == ("Experimenter", "Intensity")
    assert predicted([*rows, marked("He felt grief.", "grief", "felt")], model=out) == [
        *("Intensity", "Intensity", "Experimenter")
    ]
    assert colwordnet.evaluate_classifier(labelled, model=out, typology="general")[0].accuracy == 1


@models
@pytest.mark.parametrize("method", ["network", "paper"])
def test_a_model_of_format_1_still_labels(method):
    rows = [marked("Then the panic grew.", "panic", "grew"), marked("A pill eased the ache.", "ache", "eased")]
    model = Path(__file__).parent / "fixtures" / f"classifier-1-{method}.npz"
    assert predicted(rows, model=model) == ["IncepPredPlus", "CausPredMinus"]


@models
def test_annotate_can_ask_the_classifier():
    (found,) = colwordnet.annotate("They followed her advice.", classifier="shipped")
    assert (found.base, found.function) == ("advice", "Real2")


@models
def test_a_lexicon_is_training_data(lexicon_path, tmp_path):
    out = colwordnet.train_classifier(lexicon_path, tmp_path / "mine.npz").path
    assert predicted([{"base": "rain", "collocate": "heavy"}], model=out) == ["Magn"]


@models
def test_other_files_are_neither_replaced_nor_loaded(run, labelled, tmp_path):
    import numpy as np

    before = labelled.read_bytes()
    assert "left alone" in run("train", labelled, "--out", labelled, status=1).stderr
    assert labelled.read_bytes() == before
    (photo := tmp_path / "photo.png").write_bytes(b"mine")
    assert "left alone" in run("evaluate", "classifier", labelled, "--picture", photo, status=1).stderr
    assert "not a ColWordNet classifier" in run("classify", labelled, "--model", labelled, status=1).stderr
    np.savez(model := tmp_path / "model.npz", colwordnet_classifier=2)
    assert "format 2" in run("classify", labelled, "--model", model, status=1).stderr
    np.savez(model, colwordnet_classifier=1, classes=np.array([{}], object))
    assert "damaged" in run("classify", labelled, "--model", model, status=1).stderr


@models
def test_training_needs_two_classes(run, tmp_path):
    path = write_rows(tmp_path / "rows.jsonl", [{"base": "rain", "collocate": "heavy", "lexical_function": "Magn"}])
    assert "two different classes" in run("train", path, "--out", tmp_path / "mine.npz", status=1).stderr


@models
def test_random_folds_reward_memory_and_folds_without_shared_pairs_come_first(run, tmp_path):
    import random

    pairs = [(f"She {verb} the {noun}.", noun, verb) for verb in ("saw", "felt", "hid", "had") for noun in NOUNS]
    labels = random.Random(0).sample(["Oper1", "Oper2", "Real1"] * 8, 24)  # so only memory helps
    rows = [marked(*pair, lexical_function=label) for pair, label in zip(pairs, labels, strict=True)] * 6
    path, picture = write_rows(tmp_path / "rows.jsonl", rows), tmp_path / "matrices.png"
    runs = json.loads(run("evaluate", "classifier", path, "--picture", picture, "--format", "json").stdout)
    unseen, _, remembered, without_base = runs
    assert "share no pair" in unseen["name"]
    assert unseen["macro_f1"] < 0.6 and without_base["macro_f1"] < 0.8 and remembered["macro_f1"] > 0.95
    assert all([sum(row) for row in each["confusion"]] == [48, 48, 48] for each in runs)
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert "F+" in run("evaluate", "classifier", path, "--folds", 2).stdout
    assert "from 2 to 24" in run("evaluate", "classifier", path, "--folds", 25, status=1).stderr


@models
def test_scores_are_those_worked_out_on_paper():
    from colwordnet.evaluate.classifier_scores import score

    scores = score("", list("aaabbc"), list("aabbzc"), min_rows=2)
    assert [(each.name, each.precision, each.f1) for each in scores.classes] == [("a", 1, 0.8), ("b", 0.5, 0.5)]
    assert (scores.macro_f1, scores.accuracy) == pytest.approx((0.65, 4 / 6))
    assert scores.confusion == [[2, 1, 0, 0], [0, 1, 0, 1], [0, 0, 1, 0]]


@models
def test_the_comparison_really_leaves_the_file_s_pairs_out(labelled):
    from colwordnet.classifier.examples import bare_pair, read_labelled
    from colwordnet.evaluate.classifier_scores import compare_methods

    odd = [bare_pair("joy", "conceal", "Son")] * 8
    training = [*read_labelled([labelled]), *odd]
    runs = compare_methods(training, odd[:1], "en", "functions", 1)
    assert [(run.name.endswith("left out"), run.accuracy) for run in runs] == [(True, 0), (False, 1)] * 2


@models
@pytest.mark.parametrize(
    ("name", "language", "min_rows", "floor"), [("sentences-en.jsonl", "en", 1, 0.6), ("pairs-es.tsv", "es", 15, 0.45)]
)
def test_the_shipped_classifiers_keep_their_scores(shared, name, language, min_rows, floor):
    (scores,) = colwordnet.evaluate_classifier(
        shared / "gold" / name, language=language, shipped=True, min_rows=min_rows
    )
    assert scores.macro_f1 >= floor
