"""The dictionary's pages over HTTP: exactly on a small graph, and by everyday facts on the release."""

import lxml.html
import pytest
from serving import HEAVY_RAIN, HTML, MARKUP, links_of, serving, text_of

import colwordnet


@pytest.fixture(scope="module")
def server(site_folder):
    with serving(site_folder) as client:
        client.headers, client.follow_redirects = HTML, True
        yield client


@pytest.fixture(scope="module")
def release():
    """Any line about loading the store would fail these tests."""
    with serving(None) as client:
        client.headers, client.follow_redirects = HTML, True
        yield client


def found(response, path):
    return [" ".join(node.text_content().split()) for node in lxml.html.fromstring(response.text).xpath(path)]


def test_an_entry(server):
    page = server.get("/word?q=Rains")
    said = text_of(page)
    assert said.index("adjective + noun") < said.index("strong or great") < said.index("torrential rain")
    assert said.index("torrential rain") < said.index("pouring rain") < said.index("the rain eases")
    assert "mistakes to avoid heavy rain not strong" in said
    assert f"1,234 × in News {MARKUP} Our private rain fell. {MARKUP} logDice 9.5" in said
    assert (said.count(MARKUP), MARKUP in page.text) == (3, False)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "pouring rain" not in text_of(server.get("/word?q=rain&min_confidence=high"))
    assert "heavy rain" not in text_of(server.get("/word?q=rain&category=wane"))
    assert found(server.get("/word?q=rain&filter=TORR"), "//a[contains(@class, 'pair')]") == ["torrential rain"]
    assert server.get("/word?q=rain&path=x").status_code == 200


def test_an_entry_in_spanish(server):
    page = server.get("/word?q=lluvias&language=es")
    assert "noun, feminine agua" in text_of(page)
    assert "prepositions lluvia de" in text_of(page)
    assert found(page, "//a[contains(@class, 'pair')]/b") == ["intensa", "ligera"]
    assert "In English heavy rain" in text_of(server.get(links_of(page)["lluvia intensa"]))


def test_the_exact_outside_links(server):
    links = links_of(server.get("/word?q=rain"))
    assert [links[name] for name in ("WordNet 3.0", "WordNet 3.1", "Interlingual Index")] == [
        "http://wordnet-rdf.princeton.edu/wn30/11501381-n",
        "http://wordnet-rdf.princeton.edu/id/11521799-n",
        "http://globalwordnet.org/ili/i98034",
    ]
    assert "WordNet 3.0" not in links_of(server.get("/word?q=grand&language=fr"))  # a concept of our own


def test_a_collocation(server):
    assert links_of(server.get("/word?q=rain"))["heavy rain"] == f"/collocation/{HEAVY_RAIN}"
    page = server.get(f"/collocation/{HEAVY_RAIN}")
    for fact in (
        "With rain, heavy means strong or great",
        "Similar meaning torrential rain",
        "Opposite: slight or small light rain",
        "In Spanish lluvia intensa",
        "1,234 × in News",
        "Heavy rain fell on the nation.",
        "Confidence 0.91",
        "This is a seed: a language model listed it",
        "lexical function is Magn: Meaning–Text Theory’s code for “strong or great”",
    ):
        assert fact in text_of(page)
    assert MARKUP not in page.text
    assert "wn:confidenceScore 0.91" in text_of(server.get(links_of(page)["This collocation as RDF"]))
    assert "heavy drizzle" in links_of(server.get(links_of(page)["heavy"]))
    assert "Seen in A corpus. Counted 3 times" in text_of(server.get(links_of(page)["lluvia intensa"]))
    assert [server.get(f"/collocation/{name}").status_code for name in ("x", "xx.y", "--intense--")] == [404] * 3


@pytest.mark.parametrize(
    ("typed", "heading"),
    [("a decision", "decision"), ("points of view", "point of view"), ("rain.n.01", "rain"), ("made", "make")],
)
def test_searches_find_their_entry(server, typed, heading):
    assert found(server.get("/word", params={"q": typed}), "//h1") == [heading]


@pytest.mark.parametrize(
    ("typed", "lead"),
    [
        ("point of veiw", "point of view"),
        ("rian", "rain"),
        ("lluvia", "lluvia"),
        ("storming", "storm"),
        ("decis", "decision"),
        ("heavvy rian", "heavy"),
        ("purple decision", "decision"),
        ("qqq", None),
        ("?!", None),
        ("x" * 300, None),
    ],
)
def test_no_search_is_a_dead_end(server, typed, lead):
    page = server.get("/word", params={"q": typed})
    entries = {words: address for words, address in links_of(page).items() if address.startswith("/word?")}
    assert server.get(entries[lead or next(iter(entries))]).status_code == 200
    assert lxml.html.fromstring(page.text).xpath("//input[@name='q']/@value") == [typed]


def test_translating(server):
    said = text_of(server.get("/translate", params={"q": "tomó una decisión", "from": "es"}))
    assert said.index("In English") < said.index("make a decision") < said.index("prendre une décision")
    assert "rain" in links_of(server.get("/translate?q=heavy+rian"))


def columns(server, first, second, **others):
    """The partners under "only", "both" and "only", in every row."""
    page = server.get("/compare", params={"a": first, "b": second} | others)
    return [set(found(page, f"//tbody/tr/td[{place}]//b")) for place in (1, 2, 3)]


def test_side_by_side(server):
    only_rain, both, only_rainfall = columns(server, "rain", "rainfall")
    assert ("driving" in only_rain, "heavy" in both, "high" in only_rainfall) == (True, True, True)
    assert "check the phrase" in links_of(server.get("/compare?a=heavy&b=rain"))
    mistyped = server.get("/compare?a=strong&b=haevy")
    assert lxml.html.fromstring(mistyped.text).xpath("//main//input/@value") == ["strong", "haevy"]
    assert links_of(mistyped)["heavy"] == "/compare?a=strong&b=heavy"


@pytest.mark.parametrize("level", ["all", "high"])
def test_only_means_that_the_other_has_no_edge_at_any_level(release, level):
    graph = colwordnet.open()
    make, do = ({edge.base for edge in graph.lookup(word, reverse=True, min_confidence=0)} for word in ("make", "do"))
    only_make, both, only_do = columns(release, "make", "do", min_confidence=level, category="perform")
    assert ("mistake" in only_make, "homework" in only_do, bool(both)) == (True, True, True)
    assert (only_make & make & do, only_do & make & do) == (set(), set())


@pytest.mark.parametrize(
    ("word", "role"),
    [
        ("take", "verb: nouns that take it"),
        ("good", "adjective: nouns that take it"),
        ("high", "adjective: nouns that take it"),
        ("rain", "noun: its collocates"),
    ],
)
def test_a_word_opens_in_its_commonest_role(release, word, role):
    page = release.get("/word", params={"q": word})
    assert found(page, "//nav[@aria-label='Roles']/a[@aria-current]") == [role]
    for other in found(page, "//nav[@aria-label='Roles']/a"):
        assert found(release.get(links_of(page)[other]), "//nav[@aria-label='Roles']/a[@aria-current]") == [other]


def test_a_form_that_is_also_a_headword_links_to_both(release):
    page = release.get("/word?q=meeting")
    assert (found(page, "//h1"), found(release.get(links_of(page)["meet"]), "//h1")) == (["meeting"], ["meet"])


def test_completion_offers_common_words(release):
    words = [each["word"] for each in release.get("/api/complete?prefix=dec").json()]
    assert ("decision" in words, "decal" in words) == (True, False)


def test_a_common_verb_shows_its_head_and_pages_the_rest(release):
    pairs = "//a[contains(@class, 'pair')]"
    page = release.get("/word?q=have")
    totals = {int(words.split()[1].replace(",", "")): a for words, a in links_of(page).items() if words[:4] == "All "}
    assert len(found(page, pairs)) < 700
    address, listed = totals[max(totals)], []
    while address:
        page = release.get(address)
        listed, address = listed + found(page, pairs), links_of(page).get("Next →")
    assert len(listed) == max(totals) > 200


def test_the_release_says_how_to_get_dumps(release):
    assert "colwordnet build --out output" in text_of(release.get("/downloads"))
    assert "colwordnet build" in text_of(release.get("/colwordnet.nt.gz"))
    assert "sparqlEndpoint" in release.get("/", headers={"Accept": "text/turtle"}).text
    assert [release.get(path).status_code for path in ("/ontology", "/query", "/favicon.ico")] == [200, 200, 404]
