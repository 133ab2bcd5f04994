"""Chromium for a test: a script error, a blocked resource, or a request to another host fails it."""

import shutil
from contextlib import contextmanager

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@contextmanager
def chromium():
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=shutil.which("chromium")) as it:
        yield it


@contextmanager
def visiting(browser, url, **options):
    page, problems = browser.new_page(base_url=url, **options), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: "status of 40" in message.text or problems.append(message.text))
    page.on("request", lambda request: request.url.startswith((url, "blob:")) or problems.append(request.url))
    yield page
    page.close()
    assert problems == []
