"""A page says when it cannot be trusted, and mends itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.hands import connection, entry, hit_points, in_both_browsers, offer, piece, press, type_line
from tests.browser.relay import relaying


@pytest.fixture
def relay(table):
    with relaying(table.port) as relay:
        yield relay


@in_both_browsers
def test_a_silent_drop_is_noticed_and_the_page_catches_up(table, relay, visit):
    page = visit(relay.link(table.seat("Mio")), phone=True)
    expect(connection(page)).to_have_text("Live")
    relay.silent = True
    table.type("hurt Mio 2")
    expect(connection(page)).to_contain_text("No connection")
    expect(page.locator(".own .person")).to_have_css("opacity", "0.5")
    relay.silent = False
    expect(page.locator(".own .hp")).to_have_text("8/10", timeout=30_000)
    expect(connection(page)).to_have_text("Live")
    offer(page, "pass").click()
    expect(entry(page, 9)).to_contain_text("pass")


def test_a_bad_gateway_is_not_taken_for_a_withdrawn_link(table, relay, visit):
    page = visit(relay.link(table.players))
    relay.failing = "/"
    table.drop_streams()
    table.type("hurt Mio 2")
    for _ in range(2):
        page.wait_for_event("response", lambda response: response.status == 502)
    expect(connection(page)).to_contain_text("No connection")
    relay.failing = None
    expect(hit_points(page, "Mio")).to_have_text("8/10")
    expect(connection(page)).to_have_text("Live")


@pytest.mark.parametrize("route", ["/welcome", "v1/log", "/seat.js"])
def test_a_page_that_fails_to_open_says_so_and_tries_again(table, relay, visit, route):
    page = visit(table.players.link)
    relay.failing = route
    page.goto(relay.link(table.seat("Mio")))
    expect(connection(page)).to_contain_text("Trying again")
    relay.failing = None
    expect(page.locator(".entry")).to_have_count(7)
    expect(offer(page, "pass")).to_be_visible()


def test_a_log_that_could_not_be_fetched_after_an_undo_is_fetched_later(table, relay, visit):
    table.type("note slip")
    page = visit(relay.link(table.players))
    relay.failing = "v1/log"
    table.type("undo\nnote meant")
    expect(connection(page)).to_contain_text("No connection")
    relay.failing = None
    expect(page.locator(".entry").last).to_contain_text("meant")
    expect(page.locator(".entry")).to_have_count(8)
    expect(page.locator(".log")).not_to_contain_text("slip")


def test_buttons_that_could_not_be_fetched_are_fetched_later(table, relay, visit):
    page = visit(relay.link(table.seat("Sota")))
    expect(offer(page, "taunt")).to_be_visible()
    relay.failing = "/options"
    table.type("pass\nattack Sota --from E3 --roll hit=30")
    expect(offer(page, "taunt")).to_have_count(0)
    relay.failing = None
    expect(offer(page, "dodge")).to_be_visible()


def test_why_says_that_it_is_offline(table, visit):
    page = visit(table.players.link)
    page.context.set_offline(True)
    press(page, "Why #7")
    expect(page.get_by_role("dialog")).to_contain_text("did not answer")


def test_a_line_is_played_with_seven_tabs_open_and_every_tab_hears_of_it(table, browser):
    with browser.new_context(**DESKTOP) as window:
        tabs = [window.new_page() for _ in range(7)]
        for tab in tabs:
            tab.goto(table.keeper.link)
            expect(connection(tab)).to_have_text("Live")
        type_line(tabs[0], "move B1")
        for tab in tabs:
            expect(piece(tab, "Mio")).to_have_attribute("data-at", "B1")
            expect(connection(tab)).to_have_text("Live")
