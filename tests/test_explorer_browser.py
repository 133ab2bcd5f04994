"""The explorer in Chromium: by keyboard, on a phone, and with no outside network."""

import shutil

import pytest
from serving import serving

pytestmark = pytest.mark.browser
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
PAGES = (
    "/",
    "/word?q=point+of+view",
    "/word?q=make",
    "/picture?q=storm",
    "/compare?a=rain&b=wind",
    "/check?q=made+a+photo",
    "/annotate",
    "/query",
    "/downloads",
    "/ontology",
    "/entry/rain-n",
)


@pytest.fixture(scope="module")
def site(graph_folder):
    expect.set_options(timeout=60_000)
    with serving(graph_folder) as server, playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser, server.url
        browser.close()


@pytest.fixture
def page(site):
    """Fails the test on a script error, a blocked resource, or a request to another host."""
    browser, url = site
    page, problems = browser.new_page(base_url=url), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: "status of 400" in message.text or problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(url) or problems.append(request.url))
    yield page
    page.close()
    assert problems == []


def test_search_by_keyboard(page):
    page.goto("/")
    expect(page.get_by_role("combobox")).to_be_focused()
    page.keyboard.type("rain")
    expect(page.get_by_role("option")).to_have_count(2)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("rainfall")
    assert page.url.endswith("/word?q=rainfall")
    page.get_by_role("link", name="heavy rainfall").press("Enter")
    expect(page.get_by_role("link", name="heavy drizzle")).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("strong rain\n")
    expect(page.locator(".verdict")).to_contain_text("not known")


def test_compare_and_picture(page):
    page.goto("/word?q=rain")
    page.get_by_role("link", name="Picture").click()
    page.locator("svg.wide text", has_text="heavy").click()
    expect(page.locator("svg.wide text.centre")).to_have_text("heavy")
    page.get_by_label("Views").get_by_role("link", name="Compare").click()
    page.wait_for_url("**/compare?*")
    page.get_by_label("Second word").fill("stron")
    page.get_by_role("option").first.click()
    expect(page.locator("tbody td").nth(2)).to_contain_text("coffee")


def test_editor(page):
    page.goto("/query")
    page.get_by_role("link", name="shared-collocates").click()
    page.wait_for_url("**/query?template=*")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#results")).to_contain_text("cwn:grow")
    query = 'SELECT ("</textarea><b>x</b>" AS ?text) {}'
    page.get_by_label("Query").fill(query)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#results td")).to_have_text("</textarea><b>x</b>")
    page.reload()
    expect(page.get_by_label("Query")).to_have_value(query)
    for query, shown in (("DESCRIBE entry:rain-n", "lexinfo:noun"), ("ASK {}", "true"), ("SELECT {", "error at 1:")):
        page.get_by_label("Query").fill(query)
        page.keyboard.press("Control+Enter")
        expect(page.locator("#results" if "error" not in shown else "#status")).to_contain_text(shown)


def test_pages_fit_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for path in PAGES:
        assert page.goto(path).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
