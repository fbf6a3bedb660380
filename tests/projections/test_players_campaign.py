"""The planted values again, for zones, tables, open calls, sanity, the aftermath and the fights that follow."""

import pytest

from keeperlog.api import Keeperlog
from tests.projections.reading import play
from tests.projections.test_players import planted_in, queries

RULES = """
[options]
fumble-table = "slips"
ties = "low-roll"

[tables.slips]
rows = ["A stumble", { text = "A sprain", title = "Sprain", skill = -10 }]

[tables.trapdoor]
rows = ["starlight", "acidrain"]

[creatures.Horrid]
hp = "1D613+7331"
san-loss = "0/1D4"
"""
FIGHT = """
add Aki dex=14 hp=50 san=60 punch=60 --at B2
add Ben dex=9 hp=50 san=60 --at B4
add Brute --like Horrid dex=9 tactics=berserk --side enemy --at C2
add Lurker dex=9 hp=7393 san-loss=0/1 unseen=yes --side enemy --at H8
zone A1:B2 Doomed skill=-797 harm-each-round=1 --secret
zone E5:F5 Fire harm-each-round=1D619
zone H8 Smoke skill=-10
start
sanity party --sees Lurker --why 7411
sanity Aki --sees Brute --roll sanity=70 --roll loss=2
attack Brute --by Aki --roll hit=100 --roll table=2
check Lurker luck --roll 100
check Brute luck --roll 1
dismiss Brute --why 7411
roll trapdoor --secret
roll trapdoor --by Lurker
roll slips --by Ben
option dodges=free
next
zone Doomed off
restore Brute,Lurker hp=1D811
restore Aki,Brute hp=1
remove Lurker
rule Brute hp=7411
end
rest all 7
grow all
"""


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    folder = tmp_path_factory.mktemp("players")
    (folder / "rules.toml").write_text(RULES, encoding="utf-8")
    with Keeperlog(folder / "log.db") as log:
        yield (
            log,
            play(log, f'new Vault --seed plantedseed --map 8x8 --rules "{folder / "rules.toml"}"{FIGHT}').data["entry"],
        )


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_nothing_that_the_players_can_read_holds_a_planted_value(vault, lang):
    log, last = vault
    players = log.seen_by("players", lang)
    asked = [
        *queries(last),
        "catalogue",
        "catalogue tables",
        "rehearse --fights 1",
        "auto --dry-run",
        "campaign",
        "report",
    ]
    assert {query: found for query in asked if (found := planted_in(players.play(query)))} == {}


def test_what_happens_before_their_eyes_is_told(vault):
    players = vault[0].seen_by("players")
    told = players.play("log").text
    assert [each for each in ("Fire", "Smoke", "A sprain", "dodges=free", "Ben rests") if each not in told] == []
    entries = players.play("log --kind table-rolled").data["entries"]
    dice = [event["slot"][2] for each in entries for event in each["events"] if event.get("sides") == 2]
    assert dice == ["table", "roll"]


def test_a_prepared_fight_and_a_carried_party_bring_their_secrets_with_them(log):
    play(
        log,
        """
        new Lair --map 8x8
        add Lurker hp=7393 unseen=yes --side enemy
        add Horror hp=7331 --side enemy
        effect Horror Frenzy damage=787
        give Horror sabre --in pack
        zone A1:H8 trapdoor skill=-613 --secret
        new Road
        add Aki
        add Horrid unseen=yes
        effect Aki Doomed skill=-797 --secret
        new Raid --from Lair --carry Road
        start
        use Road
        hurt Aki 1 --secret --why 7411
        use Raid
        catch-up --why 7411
        """,
    )
    players = log.seen_by("players")
    asked = [*queries(3), "campaign", "report", "verify"]
    assert {query: found for query in asked if (found := planted_in(players.play(query)))} == {}
    assert "Horror joins" in players.play("why 1").text
