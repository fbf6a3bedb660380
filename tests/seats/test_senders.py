"""Who sent each entry, and lines that cross."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from keeperlog.api import Keeperlog
from tests.seats.conftest import GHOULS_TURN, last, play, reason

TWO_HITS = GHOULS_TURN + "attack Aki --all --roll hit=30,30,25"


def senders(log):
    return [entry["sender"] for entry in log.play("log").data["entries"] if entry["entry"] > 6]


def together(*sends):
    barrier = Barrier(len(sends))
    with ThreadPoolExecutor(len(sends)) as pool:
        return list(pool.map(lambda send: (barrier.wait(), send())[1], sends))


def test_the_sender_outlasts_an_overturn_a_branch_and_an_export(keeper, aki, ren, tmp_path):
    play(keeper, "rule Aki hp=9")
    play(aki, "pass")
    play(ren, "pass")
    play(keeper, "overturn 7\npass")
    assert senders(keeper) == senders(aki) == ["Aki", "Ren", "keeper"]
    play(keeper, f"export --format events --output '{tmp_path / 'fight.jsonl'}'\nbranch Otherwise")
    assert senders(keeper) == ["Aki", "Ren", "keeper"]
    with Keeperlog(tmp_path / "other.db") as other:
        play(other, f"import '{tmp_path / 'fight.jsonl'}'\nverify")
        assert senders(other) == ["Aki", "Ren", "keeper"]


def test_a_line_that_the_keeper_amends_is_the_keepers(keeper, aki, ren):
    play(aki, "pass")
    play(ren, "pass")
    play(keeper, "amend 7 move A2")
    assert senders(keeper) == ["keeper", "Ren"]
    play(keeper, "undo")
    assert senders(keeper) == ["Aki", "Ren"]


def test_only_a_seats_entry_stores_its_sender(keeper, aki):
    assert '"seat"' not in keeper.play("export --format events").text
    play(aki, "pass")
    assert keeper.play("export --format events").text.count('"seat":"Aki"') == 1


def test_an_investigator_called_keeper_is_not_the_keeper(keeper):
    play(keeper, "add keeper --at A1")
    seat = keeper.seat("keeper")
    assert seat.play("declare keeper all-out-move").data["sender"] == "seat:keeper"
    assert reason(seat.play("undo")) == "seat.keepers_line"


@pytest.mark.parametrize("one_process", [True, False])
def test_two_declarations_at_once_both_land(keeper, aki, db, one_process):
    with Keeperlog(db) as elsewhere:
        ren = (keeper if one_process else elsewhere).seat("Ren")
        replies = together(
            lambda: aki.play("declare Aki all-out-attack", seen=6),
            lambda: ren.play("declare Ren all-out-defence", seen=6),
        )
    assert sorted(reply.written for reply in replies) == [7, 8]


def test_a_declaration_is_not_carried_into_the_next_round_or_a_changed_past(keeper, aki):
    play(keeper, "pass\npass\npass\nnext")
    assert reason(aki.play("declare Aki all-out-attack", seen=6)) == "seat.moved_on"
    play(keeper, "note oops\nundo")
    assert reason(aki.play("declare Aki all-out-attack", seen=10)) == "seat.moved_on"
    assert aki.play("declare Aki all-out-attack", seen=12).ok


def test_a_late_answer_is_not_spent_on_the_next_hit(keeper, aki):
    seen = play(keeper, TWO_HITS).written
    play(keeper, "take")
    late = aki.play("dodge", seen=seen)
    assert (reason(late), keeper.state.pending, last(keeper)) == ("seat.answered_first", "Aki", seen + 1)
    assert f"#{seen + 1}: take --by Aki" in late.text
    assert aki.play("dodge", seen=seen + 1).ok


def test_of_two_answers_at_once_one_lands(keeper, aki, db):
    seen = play(keeper, TWO_HITS).written
    with Keeperlog(db) as elsewhere:
        ren = elsewhere.seat("Ren")
        replies = together(lambda: aki.play("take", seen=seen), lambda: ren.play("cover --roll 1", seen=seen))
    assert sorted(reply.data.get("reason", "") for reply in replies) == ["", "seat.answered_first"]
    assert last(keeper) == seen + 1


def test_a_failed_cover_leaves_the_hit_to_its_victim(keeper, aki, ren):
    seen = play(keeper, TWO_HITS).written
    assert ren.play("cover --roll 95", seen=seen).ok
    assert aki.play("dodge", seen=seen).ok


def test_a_hit_from_a_secret_line_can_be_answered(keeper, aki):
    play(keeper, "hurt Aki 1D3 --dodge negates --secret")
    assert aki.play("dodge", seen=6).ok


def test_a_key_plays_once_and_is_the_seats_own(keeper, aki, ren):
    assert keeper.play("note trapdoor --secret", key="k").ok
    first, again = (aki.play("pass", seen=6, key="k") for _ in range(2))
    assert first.data == again.data
    assert (first.written, ren.play("pass", key="k").written) == (8, 9)
