"""`keeperlog serve` as a process."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from keeperlog.cli.main import main
from tests.web.serving import FIGHT, Client, typed


@pytest.fixture
def db(tmp_path):
    typed(tmp_path / "log.db", f"new Attic\n{FIGHT}")
    return str(tmp_path / "log.db")


@contextmanager
def started(db, *options):
    words = [sys.executable, "-m", "keeperlog", "--db", db, "--lang", "en", "--json", "serve", "--port", "0", *options]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def test_it_prints_two_links_on_loopback_and_stops_quietly_with_a_page_open(db):
    with started(db) as (process, links):
        keeper, players = Client(links["keeper"]), Client(links["players"])
        assert keeper.origin == players.origin
        assert keeper.origin.startswith("http://127.0.0.1:")
        assert [each.get("welcome").json()["viewer"] for each in (keeper, players)] == ["keeper", "players"]
        with players.changes() as changes:
            next(changes)
            process.send_signal(signal.SIGINT)
            assert list(changes) == []
        assert (process.wait(), process.stdout.read(), process.stderr.read()) == (0, "", "")


def test_a_host_brings_the_authors_wish_and_all_serves_each_combat(db):
    with started(db, "--host", "127.0.0.1", "--all") as (process, links):
        assert "asks to be contacted" in process.stderr.readline()
        titles = [Client(each["players"]).get("state").json()["scene"]["title"] for each in links["combats"]]
        assert titles == ["Boathouse", "Attic"]


def test_what_cannot_be_served_is_refused(db, capsys):
    def reason(*words):
        assert main(["--db", db, "--json", *words]) == 1
        return json.loads(capsys.readouterr().out)["reason"]

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert reason("serve", "--port", str(taken.getsockname()[1])) == "web.cannot_listen"
    assert reason("serve", "--port", "70000") == "web.bad_port"
    assert reason("--as", "players", "serve") == "cli.keeper_only"
