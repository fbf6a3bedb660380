import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.store.conftest import location, postgres_url  # noqa: F401
from tests.web.conftest import serve, table  # noqa: F401

DESKTOP = {"viewport": {"width": 1440, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"these tests need {names[0]} on the PATH: .ci/browsers installs it"
    return path


@pytest.fixture(scope="session")
def chromium(playwright):
    return playwright.chromium.launch(executable_path=installed("chromium", "chromium-browser", "google-chrome"))


@pytest.fixture(scope="session")
def firefox(playwright):
    """This channel drives a stock Firefox, through WebDriver BiDi."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=installed("firefox-esr", "firefox"),
        firefox_user_prefs={"ui.prefersReducedMotion": 1},
    )


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser, serve):  # noqa: F811 (the pages close before their server does)
    """Opens a page. A script's error, or a breach of the content security policy, fails the test."""
    pages, faults = [], []

    def opened(url, *, phone=False, **options):
        screen = PHONE if phone else DESKTOP
        if browser.browser_type.name == "firefox":  # it can be given a phone's size, but not its other ways
            page = browser.new_page(viewport=screen["viewport"], **options)
        else:
            page = browser.new_page(**screen, reduced_motion="reduce", **options)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        pages.append(page)
        page.goto(url)
        expect(page.locator(".entry, .start").first).to_be_attached()
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []
