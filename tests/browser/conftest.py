import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.conftest import serve, table  # noqa: F401

DESKTOP = {"viewport": {"width": 1440, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert path, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, serve):  # noqa: F811 (the pages close before their server does)
    """Opens a page. A script's error, or a breach of the content security policy, fails the test."""
    pages, faults = [], []

    def opened(url, *, phone=False, **options):
        page = browser.new_page(**(PHONE if phone else DESKTOP), reduced_motion="reduce", **options)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        pages.append(page)
        page.goto(url)
        expect(page.locator(".entry").first).to_be_attached()
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []
