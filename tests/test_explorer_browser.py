"""The dictionary in Chromium: by keyboard, on a phone, and with no outside network."""

import pytest
from browsing import PHONE, expect, visiting
from serving import HEAVY_RAIN, serving

pytestmark = pytest.mark.browser
PAGES = (
    *("/", "/word?q=point+of+view", "/word?q=make", "/word?q=rain", "/word?q=rian", "/picture?q=decision"),
    *("/compare?a=rain&b=wind", "/check?q=did+a+mistake", "/annotate", "/translate?q=heavy+rain", "/query"),
    *(f"/collocation/{HEAVY_RAIN}", "/downloads", "/ontology", "/sense/rain-11501381-n"),
)


@pytest.fixture(scope="module")
def url(site_folder):
    with serving(site_folder) as server:
        yield server.url


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def test_search_by_keyboard(page):
    page.goto("/")
    expect(page.get_by_label("Search for a word")).to_be_focused()
    page.keyboard.type("rain")
    expect(page.locator("[role=option]")).to_have_count(2)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    heading(page).to_have_text("rainfall")
    page.get_by_role("link", name="heavy rainfall").press("Enter")
    heading(page).to_have_text("heavy rainfall")
    page.get_by_role("link", name="heavy", exact=True).press("Enter")
    heading(page).to_have_text("heavy")
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("point of veiw\n")
    expect(page.get_by_label("Search for a word")).to_have_value("point of veiw")
    page.get_by_role("link", name="point of view").press("Enter")
    heading(page).to_have_text("point of view")


def test_a_slow_reply_never_leaves_a_stale_list_to_choose_from(page):
    page.goto("/")
    page.get_by_label("Search for a word").fill("d")
    expect(page.locator("[role=option]").nth(3)).to_be_visible()
    held = []
    page.route("**/api/complete?prefix=driz&*", lambda route: held.append(route))
    page.get_by_label("Search for a word").fill("driz")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    heading(page).to_have_text("drizzle")


def test_another_language_is_searched_and_translated(page):
    page.goto("/")
    page.get_by_label("Language of the search").select_option("Spanish")
    page.get_by_label("Search for a word").fill("llu")
    page.locator("[role=option]").click()
    page.get_by_role("link", name="lluvia intensa").click()
    page.get_by_role("link", name="heavy rain", exact=True).click()
    heading(page).to_have_text("heavy rain")
    page.get_by_role("link", name="rain", exact=True).click()
    heading(page).to_have_text("rain")


def test_roles_of_everyday_words(browser):
    with serving(None) as release, visiting(browser, release.url) as page:
        page.goto("/word?q=good")
        expect(page.locator(".sense h2").first).to_contain_text("adjective")
        page.get_by_role("link", name="noun: its collocates").click()
        expect(page.locator(".sense h2").first).to_contain_text("noun")
        page.goto("/word?q=meeting")
        page.get_by_role("link", name="meet", exact=True).click()
        heading(page).to_have_text("meet")
        page.goto("/picture?q=interest")
        before = page.locator(".picture .pair").all_inner_texts()
        page.get_by_label("Senses").get_by_role("link").nth(1).click()
        page.wait_for_url("**/picture?*sense=*")
        assert page.locator(".picture .pair").all_inner_texts() not in (before, [])


def test_comparing_keeps_the_form_and_filters(page):
    page.goto("/word?q=strong")
    page.get_by_label("Views").get_by_role("link", name="Compare").click()
    page.wait_for_url("**/compare?*")
    page.get_by_label("Second word").fill("haevy")
    page.keyboard.press("Enter")
    expect(page.get_by_text("There is no entry")).to_be_visible()
    expect(page.get_by_label("First word")).to_have_value("strong")
    page.get_by_role("link", name="heavy").click()
    page.wait_for_url("**b=heavy*")
    page.get_by_label("Filter the lists").fill("coff")
    expect(page.locator(".pair")).to_have_text(["strong coffee"])
    page.reload()
    expect(page.locator(".pair")).to_have_text(["strong coffee"])


def test_the_picture_has_whole_patterns_in_readable_type(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto("/picture?q=decision")
    sizes = page.locator(".picture :is(a, h3)").evaluate_all("all => all.map(it => getComputedStyle(it).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 13
    page.locator(".picture").get_by_role("link", name="come to a decision").click()
    heading(page).to_have_text("come to a decision")
    expect(page.get_by_text("IncepOper1")).to_contain_text("code for “start to do or have it”")


def test_pages_fit_a_phone_and_hide_nothing_in_titles(browser, url):
    with visiting(browser, url, **PHONE) as page:
        for path in PAGES:
            page.goto(path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
            assert page.locator("body [title]").count() == 0, path
