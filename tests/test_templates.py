"""The templates, their parameters, the limits on a query, and the `query` command."""

import csv
import io
import json
import subprocess
from itertools import permutations

import pyoxigraph as ox
import pytest
import rdflib
from graphs import COMMAND, oxigraph_answer, publishers, rdflib_answer, synset, with_evidence
from hypothesis import example, given
from hypothesis import strategies as st

import colwordnet
from colwordnet import ColWordNetError
from colwordnet.lexicon.file import read_lexicon, read_stored, stored
from colwordnet.lexicon.records import Extras
from colwordnet.rdf.dumps import document
from colwordnet.rdf.plan import GraphPlan
from colwordnet.rdf.syntax import Turtle
from colwordnet.store.limits import MAX_DEPTH, MAX_OPERATORS, MAX_QUERY_LENGTH, check_query
from colwordnet.store.templates import parse_template, template, template_names
from colwordnet.tabular import csv_lines


@pytest.fixture(scope="module")
def engines(lexicon_path):
    """The fixture, beside what other publishers say, in both engines."""
    lexicon = with_evidence(read_lexicon(lexicon_path))
    extras = Extras(babelnet={synset(lexicon, "wind.n.01").id: ["bn:00000009n"]})
    data = b"".join(document(GraphPlan(stored(lexicon), extras), Turtle())) + publishers(lexicon).encode()
    store = ox.Store()
    store.load(data, ox.RdfFormat.TURTLE)
    return store, rdflib.Graph().parse(data=data, format="turtle")


@pytest.mark.parametrize("name", sorted(set(template_names()) - {"translate"}))
def test_oxigraph_and_rdflib_agree(engines, name):
    store, other = engines
    assert template(name).summary
    assert oxigraph_answer(store.query(template(name).text)) == rdflib_answer(other.query(template(name).text)) != []


@pytest.mark.parametrize(
    ("name", "word", "link"),
    [
        ("babelnet", "rain", "http://babelnet.org/rdf/s00000001n"),
        ("babelnet", "wind", "http://babelnet.org/rdf/s00000009n"),
        ("open-english-wordnet", "rain", "https://en-word.net/id/oewn-11521799-n"),
        ("wikidata", "rain", "http://www.wikidata.org/entity/Q1"),
        ("wikidata", "wind", "http://www.wikidata.org/entity/Q2"),
    ],
)
def test_joins_to_other_publishers(engines, graph, name, word, link):
    text = template(name).bind({"word": word})
    for answer in (oxigraph_answer(engines[0].query(text)), rdflib_answer(engines[1].query(text))):
        assert {row[-1] for row in answer} - {None} == {link}
    assert {row[-1] for row in oxigraph_answer(graph.query(name, word=word))} == {None}


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(("source", "target"), list(permutations(("en", "es", "fr"), 2)))
def test_the_translation_template_in_every_direction(three_languages, source, target):
    patterns = {"en": "heavy rain", "es": "lluvia intensa", "fr": "pluie forte"}
    graph = colwordnet.open(three_languages)
    rows = graph.select("translate", language=source, pattern=patterns[source], to=target)
    assert rows[0]["translation"] == patterns[target]


def test_a_template_asks_one_languages_graph_and_keeps_added_senses(three_languages, run):
    graph = colwordnet.open(three_languages)
    rows = graph.select("collocates", language="es", word="lluvia")
    assert [row["edge"] for row in rows] == [edge.edge for edge in graph.lookup("lluvia", language="es")] != []
    assert rows[0]["base_sense"] == "lluvia%11501381-n"
    assert sum(row["edges"] for row in graph.select("statistics")) == 504
    assert (
        "pluie forte" in run("query", "subgraph", "word=pluie", "--language", "fr", "--graph", three_languages).stdout
    )


@pytest.mark.parametrize("namespace", ["http://globalwordnet.org/ili/", "http://ili.globalwordnet.org/ili/"])
def test_open_english_wordnet_joins_in_either_namespace(lexicon_path, namespace):
    store, synset_iri = ox.Store(), "https://en-word.net/id/oewn-11521799-n"
    data = b"".join(document(GraphPlan(read_stored(lexicon_path)), Turtle()))
    store.load(data + f"<{synset_iri}> wn:ili <{namespace}i98034> .".encode(), ox.RdfFormat.TURTLE)
    assert [row["oewn"].value for row in store.query(template("open-english-wordnet").text)] == [synset_iri]


def test_shared_and_distinctive_collocates_divide_two_words(graph):
    rain, wind = ({(edge.collocate, edge.category) for edge in graph.lookup(word)} for word in ("rain", "wind"))
    for name, expected in (("shared-collocates", rain & wind), ("distinctive-collocates", rain ^ wind)):
        rows = graph.select(name, first="rain", second="wind")
        assert {(row["collocate"], row["category"].partition("#")[2]) for row in rows} == expected != set()


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("\"'\\{}\n#")))
@example('" } VALUES ?word { "rain"@en')
@example("\\u0022 \\1 \\g<0>")
def test_a_parameter_stays_a_term(graph, text):
    echo = '# @param word word: any\nSELECT ?word { VALUES ?word { "a {default}"@en } }'
    assert graph.select(echo, word=text) == [{"word": text}]


def test_a_shipped_template_takes_words_and_synsets_as_lookup_does(graph):
    assert graph.select("collocates", word="Rains") == graph.select("collocates", word="rain") != []
    by_id = graph.select("synset-collocates", synset="11501381-n")
    assert graph.select("synset-collocates", synset="rain.n.01") == by_id != []
    echo = '# @param word word: any\nSELECT ?word { VALUES ?word { "a"@en } }'
    assert graph.select(echo, word="rains") == [{"word": "rains"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["colocates"], "There is no template"),
        (["missing/query.rq"], "No such file"),
        (["collocates", "wrod=rain"], "no parameter 'wrod'"),
        (["collocates", "min_confidence=nan"], "confidence must be"),
        (["collocates", "word=\udcff"], "cannot be the word"),
        (["synset-collocates", "synset=rain"], "not a WordNet 3.0 synset id"),
        (["by-category", "category=loud"], "unknown category"),
        (["SELECT { nonsense"], "not valid SPARQL"),
        (["ASK { ?s ?p '\udcff' }"], "not valid SPARQL"),
        (["DELETE WHERE { ?s ?p ?o }"], "not valid SPARQL"),
        (["SELECT (<urn:unknown>(1) AS ?x) {}"], "The query failed"),
        (["statistics", "--format", "turtle"], "Only CONSTRUCT"),
    ],
)
def test_a_bad_query_names_its_fault(graph_folder, run, arguments, message):
    assert message in run("query", *arguments, "--graph", graph_folder, status=1).output


def test_each_source_and_format(graph_folder, run, tmp_path):
    def query(*arguments, **options):
        return run("query", *arguments, "--graph", graph_folder, **options).stdout

    expected = query("collocates", "word=wind", "--format", "json")
    assert {row["base"]["value"] for row in json.loads(expected)["results"]["bindings"]} == {"wind"}
    (tmp_path / "saved.rq").write_text(template("collocates").text, encoding="utf-8-sig", newline="\r\n")
    assert query(tmp_path / "saved.rq", "word=wind", "--format", "json") == expected
    assert query("-", "--format", "json", input=query("collocates", "word=wind", "--show")) == expected
    assert next(csv.DictReader(io.StringIO(query("pair", "--format", "csv"))))["pattern"] == "heavy rain"
    assert "cwn:intense" in query("pair")
    assert query("ASK { ?s cwn:pattern 'heavy rain'@en }") == "true\n"
    assert "rain.n.01" in query("DESCRIBE wn30:11501381-n")
    syntaxes = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld"}
    parsed = [set(rdflib.Graph().parse(data=query("subgraph", "--format", a), format=b)) for a, b in syntaxes.items()]
    assert parsed[0] == parsed[1] == parsed[2] != set()
    assert all(name in query("--list") for name in template_names())


def test_cells_stay_text_in_a_spreadsheet():
    assert "".join(csv_lines(["a", "b"], [["=1+1", -1.5]])) == "a,b\r\n'=1+1,-1.5\r\n"


def test_a_users_template_may_be_laid_out_freely():
    text = "# Mine\r\n# @param n string: a name\r\nSELECT * { values ?n {\r\n  'x'\r\n} }"
    assert 'VALUES ?n { "y" }' in parse_template("mine", text).bind({"n": "y"})


DEEP = {
    "brackets": lambda n: "ASK { FILTER" + "(" * n + "1" + ")" * n + "}",
    "exists": lambda n: "ASK {" + "FILTER EXISTS {" * n + "}" * n + "}",
    "sum": lambda n: "ASK { FILTER(" + "?a+" * n + "1) }",
    "negation": lambda n: "ASK { FILTER(" + "!" * n + "?a) }",
    "union": lambda n: "ASK {" + "{} UNION " * n + "{} }",
    "closers in strings": lambda n: "ASK { FILTER(" + "(')'=" * n + "1" + ")" * n + ") }",
    "like an IRI": lambda n: "ASK { FILTER(?a<" + "(" * n + "?b>1" + ")" * n + ") }",
    "after a relative IRI": lambda n: "BASE <urn:x> ASK { <#a> ?p ?o " + "{" * n + "}" * n + "}",
    "after VALUES": lambda n: "ASK { VALUES ?a { 1 } FILTER(" + "?a+" * n + "1) }",
}


@pytest.mark.parametrize("kind", DEEP)
def test_a_query_past_the_limits_is_refused(kind):
    check_query(DEEP[kind](5))
    with pytest.raises(ColWordNetError, match="limit"):
        check_query(DEEP[kind](20_000))


def test_queries_at_the_limits_run(graph, graph_folder):
    for kind, size in (("brackets", MAX_DEPTH - 1), ("exists", MAX_DEPTH - 1), ("sum", MAX_OPERATORS - 2)):
        assert isinstance(graph.query(DEEP[kind](size)), ox.QueryBoolean)
    rows = " ".join(f'("{"(" * 80}" <http://example.org/a#{n}> -1.5)' for n in range(2000))
    assert len(graph.select(f"SELECT * {{ VALUES (?a ?b ?c) {{ {rows} }} }} # {'(' * 2000}")) == 2000
    with pytest.raises(ColWordNetError, match="longer than"):
        graph.query("ASK {}" + " " * MAX_QUERY_LENGTH)
    arguments = [*COMMAND, "query", "-", "--graph", graph_folder]
    done = subprocess.run(arguments, input=DEEP["exists"](5000), capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "nested deeper" in done.stderr
