from playwright.sync_api import expect

from tests.browser.hands import entry, hit_points, press

FIRST = "new First --simple\nadd Mio hp=12\nadd Thug --side enemy\nstart\nhurt Mio 5\nend\n"


def test_a_madness_shows_its_symptom_and_its_end(serve, visit):
    table = serve("new Crypt --simple\nadd Mio\nstart\nsanity Mio 6/6 --roll idea=1 --roll madness=9 --roll rounds=1")
    for link in (table.keeper.link, table.players.link):
        expect(visit(link).locator(".person .chip")).to_have_text(["confused (a strange appetite, to round 5)"])


def test_the_party_rests_after_the_end(serve, visit):
    page = visit(serve(FIRST).keeper.link)
    press(page, "Rest…")
    page.get_by_label("Days").fill("70")
    press(page, "Confirm")
    expect(entry(page, 7)).to_contain_text("rest Mio 70")
    expect(hit_points(page, "Mio")).to_have_text("12/12")
    press(page, "For the sheets")
    expect(page.get_by_role("dialog")).to_contain_text("Mio")
