"""The writing page and the SPARQL editor in Chromium."""

import csv
import hashlib
import json
import threading

import pytest
from browsing import PHONE, expect, visiting
from serving import WITHOUT_SPACY, mock_server, serving

pytestmark = pytest.mark.browser
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


@pytest.fixture(scope="module")
def url(site_folder):
    with serving(site_folder, "--timeout", 600, may_log="Downloading|Unpacking") as server:
        yield server.url


def run_query(page, query):
    page.get_by_label("Query").fill(query)
    page.keyboard.press("Control+Enter")


def test_a_phrase_by_keyboard_on_the_base_install(browser, site_folder):
    with serving(site_folder, command=WITHOUT_SPACY) as server, visiting(browser, server.url) as page:
        page.goto("/check")
        expect(page.locator(".notice")).to_contain_text("pip install")
        expect(page.get_by_label("A phrase or a text")).to_be_focused()
        page.keyboard.type("strong rain\n")
        expect(page.locator(".verdict")).to_contain_text("is a mistake")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".verdict")).to_contain_text("“heavy rain” is a known collocation")


@pytest.mark.models
def test_a_text_on_a_phone(browser, url):
    text = "😀 <b>She</b> made a decision.\nThen I did a mistake, and we had strong rain."
    with visiting(browser, url, **PHONE) as page:
        page.goto("/check")
        box, mistakes = page.get_by_label("A phrase or a text"), page.locator("button.mistake")
        box.fill(text)
        page.get_by_role("button", name="Check").tap()
        expect(mistakes).to_have_text(["did", "strong"])
        page.locator("button.good", has_text="decision").tap()
        expect(page.locator(":popover-open")).to_contain_text("make + decision: do or have it")
        page.get_by_role("button", name="Close").tap()
        mistakes.first.tap()
        page.locator(":popover-open").get_by_role("button", name="made").tap()
        expect(box).to_have_value(text.replace("did", "made"))
        expect(mistakes).to_have_text(["strong"])
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role("button", name="Undo").tap()
        expect(mistakes).to_have_count(2)
        page.reload()
        expect(box).to_have_value(text)
        expect(mistakes).to_have_count(2)
        box.fill("Another text.")
        expect(page.locator("#findings")).to_have_attribute("inert", "")


@pytest.mark.models
def test_a_download_shows_progress_and_its_failure_is_told(browser, site_folder, tmp_path):
    seen = threading.Event()
    with mock_server(lambda: seen.wait(120)) as mirror:
        cold = {"COLWORDNET_CACHE": tmp_path, "COLWORDNET_CONDA_FORGE": mirror, "NO_PROXY": "127.0.0.1"}
        with (
            serving(site_folder, environment=cold, may_log="Downloading") as server,
            visiting(browser, server.url) as page,
        ):
            page.goto("/check")
            expect(page.locator("#findings")).to_contain_text("downloads a parser of 12 MB")
            page.get_by_label("A phrase or a text").fill("It was a dark night. I did a mistake.")
            page.keyboard.press("Control+Enter")
            expect(page.get_by_role("status")).to_contain_text("Downloading spaCy's en_core_web_sm")
            expect(page.get_by_role("progressbar")).to_be_visible()
            seen.set()
            expect(page.get_by_role("alert")).to_contain_text("Check the network")
            expect(page.get_by_label("A phrase or a text")).to_have_value("It was a dark night. I did a mistake.")


def test_a_template_has_a_form(page):
    page.goto("/query")
    page.get_by_role("textbox", name="word").fill("lluvia")
    page.get_by_role("combobox", name="Language", exact=True).select_option("Spanish")
    page.get_by_role("button", name="Fill in and run").click()
    expect(page.locator("#results")).to_contain_text("lluvia intensa")
    page.goto("/query")
    page.get_by_role("link", name="by-category").click()
    page.wait_for_url("**/query?template=*")
    page.get_by_role("combobox", name="category").select_option("intense")
    page.get_by_role("combobox", name="min confidence").select_option("high")
    page.get_by_role("button", name="Fill in and run").click()
    expect(page.locator("#results")).to_contain_text("strong wind")
    assert "@param" not in page.get_by_label("Query").input_value()


def test_results_are_saved_safely_for_spreadsheets(page):
    page.goto("/query")
    run_query(
        page, 'SELECT * { VALUES (?text ?n) { ("=1+1" -2) ("</textarea><b>é\\t\\"x\\"</b>" UNDEF) } } ORDER BY DESC(?n)'
    )
    expect(page.locator("#results td").nth(3)).to_contain_text("</textarea><b>é")

    def saved(name):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        return download.value.path().read_text(encoding="utf-8-sig")

    for name, delimiter in (("CSV", ","), ("TSV", "\t")):
        rows = list(csv.DictReader(saved(name).splitlines(), delimiter=delimiter))
        assert rows == [{"text": "'=1+1", "n": "-2"}, {"text": '</textarea><b>é\t"x"</b>', "n": ""}]
    assert json.loads(saved("JSON"))["results"]["bindings"][0]["text"]["value"] == "=1+1"


def test_errors_are_marked_and_a_query_is_cancelled(page):
    page.goto("/query")
    run_query(page, "SELECT * {\n  ?s ?p ?o\n  ?a ?b ?c\n}")
    expect(page.locator("#problem")).to_contain_text("A full stop is missing")
    expect(page.locator("#lines .faulty")).to_have_text("2")
    page.keyboard.type(" .")  # the caret is at the place
    expect(page.get_by_label("Query")).to_have_value("SELECT * {\n  ?s ?p ?o .\n  ?a ?b ?c\n}")
    run_query(page, "DELETE WHERE { ?s ?p ?o }")
    expect(page.locator("#problem")).to_contain_text("read-only")
    run_query(page, ENDLESS)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_have_text("Cancelled.")
    for query, shown in (("DESCRIBE entry:rain-n", "lexinfo:noun"), ("ASK {}", "true")):
        run_query(page, query)
        expect(page.locator("#results")).to_contain_text(shown)


def test_the_text_and_the_result_are_kept(page):
    page.goto("/query")
    box, query = page.get_by_label("Query"), f"# {'long ' * 2000}\nSELECT ?id {{ wn30:11501381-n wn:ili ?id }}"
    box.fill(query)
    page.reload()
    expect(box).to_have_value(query)
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("link", name="cili:").click()
    expect(page.get_by_role("link", name="rain, rainfall")).to_be_visible()
    page.go_back()
    expect(page.locator("#results td")).to_have_count(2)
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The data")
    page.get_by_label("Tools").get_by_role("link", name="SPARQL").click()
    expect(box).to_have_value(query)
    expect(page.locator("#results td")).to_have_count(2)


def test_from_a_collocation_through_its_rdf_to_a_dump(page):
    page.goto("/word?q=rain")
    for name in ("torrential rain", "This collocation as RDF", "torrential", "torrential rain"):
        page.get_by_role("link", name=name, exact=True).first.click()
        page.wait_for_load_state()
    expect(page.get_by_role("link", name="This collocation in the dictionary")).to_be_visible()
    page.goto("/lexicon/en")
    page.locator("summary").click()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_label("Pages")).to_contain_text("Page 2 of")
    page.goto("/downloads")
    with page.expect_download() as download:
        page.get_by_role("link", name="colwordnet-es.nt.gz").click()
    checksum = hashlib.sha256(download.value.path().read_bytes()).hexdigest()
    expect(page.get_by_role("row").filter(has_text="colwordnet-es.nt.gz")).to_contain_text(checksum)
