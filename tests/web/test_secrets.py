"""Only the players' projection reaches the players. The keeper's side shows that each value could have leaked."""

import json
import re

import pytest

from tests.web.serving import FIGHT, PLANTED, SECRETS

_NEVER_IN_A_PAGE = {"ebb-and-flow"}  # the seed
_BY_CHANCE = re.compile(r'"time":"[^"]*"|base64,[^"]*')  # where any four digits may turn up


def leaked(text):
    return {value for value in PLANTED if value in text}


def everything(client, lang):
    entries = [f"{number}{revision}" for number in range(1, 16) for revision in ("", ".1")]
    paths = ["welcome", "state", "log", "replay", "rounds/0", "rounds/1", *(f"entries/{each}/why" for each in entries)]
    responses = [client.get(path, lang=lang) for path in paths]
    responses += [client.get("state", entry=entry, lang=lang) for entry in entries]
    responses += [client.get("state", round=round, lang=lang) for round in (0, 1)]
    return "".join(_BY_CHANCE.sub("", response.text) for response in responses)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_no_route_gives_the_players_a_secret(serve, lang):
    table = serve(SECRETS)
    assert leaked(everything(table.keeper, lang)) == set(PLANTED) - _NEVER_IN_A_PAGE
    seen = everything(table.players, lang)
    assert leaked(seen) == set()
    assert "Brute" in seen
    assert table.keeper.token not in seen


def test_a_resumed_stream_gives_the_players_no_secret(serve):
    table = serve(SECRETS)
    for after in range(12):
        with table.players.changes(**{"last-event-id": str(after)}) as changes:
            assert leaked(json.dumps(next(changes))) == set()


def test_a_secret_line_does_not_stir_the_players_stream(serve):
    table = serve(SECRETS)
    with table.keeper.changes() as keeper, table.players.changes() as players:
        next(keeper), next(players)
        for line in ("note cellar-key --secret", "rule Lurker at=J5", "note aloud"):
            table.type(line)
            assert line.split()[1] in json.dumps(next(keeper))
        change = next(players)
        assert [entry["command"] for entry in change["entries"]] == ["note aloud"]
        assert leaked(json.dumps(change)) == set()


def test_the_players_are_not_told_that_a_secret_entry_exists(serve):
    table = serve(SECRETS + "note cellar-key --secret")
    assert [client.get("log").json()["last"] for client in (table.keeper, table.players)] == [12, 11]


@pytest.mark.parametrize(
    ("ruling", "planted"), [("rule Stowaway unseen=yes", ("Stowaway", "4817")), ("rule Stowaway side=enemy", ("4817",))]
)
def test_whoever_is_hidden_late_is_hidden_in_the_players_past(serve, ruling, planted):
    table = serve(FIGHT + "add Stowaway hp=4817 --at J6\nnote aloud")
    assert all(value in everything(table.players, "en") for value in planted)
    with table.players.changes() as changes:
        next(changes)
        table.type(ruling)
        assert next(changes)["rewritten"]  # so an open page drops what it was told
    seen = everything(table.players, "en")
    for after in range(10):
        with table.players.changes(**{"last-event-id": str(after)}) as changes:
            change = next(changes)
            assert change["rewritten"]
            seen += json.dumps(change)
    assert [value for value in planted if value in seen] == []
    assert "aloud" in seen


def test_a_change_of_side_out_of_sight_does_not_stir_the_players_stream(serve):
    table = serve(SECRETS)
    with table.players.changes() as players:
        next(players)
        table.type("rule Lurker side=party\nnote aloud")
        change = next(players)
        assert (change["rewritten"], [entry["command"] for entry in change["entries"]]) == (False, ["note aloud"])
