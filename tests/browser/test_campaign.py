"""From one fight to the next without a terminal."""

from playwright.sync_api import expect

from tests.browser.hands import piece, press


def test_the_host_prepares_a_combat_after_a_slip_and_comes_back(visit, table):
    page = visit(table.lay(None, "host")[0].link)
    press(page, "Combats")
    press(page, "Prepare a combat")
    page.get_by_label("Title").fill("Boathouse")
    press(page, "Make it")
    expect(page.locator("dialog .notice")).to_contain_text("Boathouse")
    page.get_by_label("Title").fill("<b>Attic")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("<b>Attic")
    press(page, "Combats")
    page.get_by_role("link", name="Boathouse").click()
    expect(piece(page, "Brute")).to_be_visible()


def test_the_next_fight_starts_with_the_party(visit, table):
    page = visit(table.lay(None, "host")[0].link + "&lang=ja")
    press(page, "戦闘一覧")
    press(page, "この探索者たちで次の戦闘へ")
    page.get_by_label("タイトル").fill("桟橋")
    press(page, "作成")
    page.get_by_role("link", name="「桟橋」を開く").click()
    expect(page.locator("h1")).to_have_text("桟橋")
    expect(page.locator(".piece")).to_have_count(2)


def test_a_combats_own_keeper_is_offered_no_other(visit, table):
    page = visit(table.keeper.link)
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Combats")).to_have_count(0)
