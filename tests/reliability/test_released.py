"""A release's store opens, verifies and can be overturned. Each holds the examples, as that commit played them."""

import gzip
from pathlib import Path

import pytest

from keeperlog.api import Keeperlog
from keeperlog.store.store import Store

RELEASED = sorted(Path(__file__).with_name("released").glob("*.db.gz"))


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def fights(request, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(request.param.read_bytes()))
    with Store.open(tmp_path / "old.db") as store:
        yield [Keeperlog(store, combat=combat.title) for combat in store.combats()]


def test_every_fight_verifies_with_the_tables_that_it_left(fights):
    assert [log.play("verify").ok for log in fights] == [True] * 4


def test_a_line_inserted_at_the_beginning_changes_nothing_after_it(fights):
    for log in fights:
        before, reply = log.state, log.play("insert 1 note lantern")
        assert {replay["verdict"] for replay in reply.data["changes"]["replays"]} == {"added", "same"}
        assert log.state == before


def test_each_ruling_can_be_overturned_and_brought_back(fights):
    overturned = 0
    for log in fights:
        before = log.state
        for entry in [each["entry"] for each in log.play("log").data["entries"] if each["ruling"]]:
            assert log.play(f"overturn {entry} --drop-conflicts").ok
            assert log.play("verify").ok
            assert log.play("undo").ok
            assert log.state == before
            overturned += 1
    assert overturned
