"""Terminals and a server, each a process of its own, write to one combat at once."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

import pytest

from keeperlog.api import Keeperlog
from keeperlog.store.store import Store
from tests.reliability.processes import command, heard, started
from tests.reliability.writers import OPENING, race, take_the_turn

TERMINALS, BROWSERS, LINES = 6, 2, 25


@pytest.fixture
def siege(location):
    with Store.open(location, create=True) as store:
        assert all(Keeperlog(store).play(line).ok for line in OPENING)
        yield store.combat()


@contextmanager
def serving(location):
    with subprocess.Popen(command(location, "--json serve --port 0"), stdout=subprocess.PIPE) as server:
        try:
            yield urlsplit(json.loads(server.stdout.readline())["keeper"])
        finally:
            server.kill()


def browse(link, name):
    """A page is told when it is behind, and sends again. It also repeats each line, as if the answer had been lost."""
    headers = {"authorization": f"Bearer {parse_qs(link.query)['token'][0]}", "content-type": "application/json"}
    entries, seen = {}, 0
    with closing(HTTPConnection(link.netloc, timeout=120)) as connection:

        def send(**order):
            connection.request("POST", "/api/v1/commands", json.dumps(order), headers)
            return json.load(connection.getresponse())

        for key in (f"{name}-{number}" for number in range(LINES)):
            line = f"rule Brute hp-=1 --why {key}"
            while not (answer := send(line=line, seen=seen, key=key))["ok"]:
                assert answer["reason"] == "store.stale", answer
                seen = max([seen, *(missed["entry"] for missed in answer["missed"])])
            assert send(line=line, seen=seen, key=key)["entry"] == answer["entry"]
            seen = entries[key] = answer["entry"]
    return entries


def test_no_line_is_lost_or_lands_twice(siege, location):
    with serving(location) as link, ThreadPoolExecutor(BROWSERS) as browsers:
        terminals = [started(race, location, f"terminal{number}", LINES) for number in range(TERMINALS)]
        assert [pipe.recv() for _, pipe in terminals] == [1] * TERMINALS
        pages = [browsers.submit(browse, link, f"page{number}") for number in range(BROWSERS)]
        for _, pipe in terminals:
            pipe.send("go")
        acknowledged = {why: entry for _, pipe in terminals for why, entry in heard(pipe)}
        acknowledged |= {why: entry for page in pages for why, entry in page.result().items()}
    written = [(entry.command.why, entry.number) for entry in siege.line()][len(OPENING) :]
    assert sorted(written) == sorted(acknowledged.items())
    assert siege.state.combatants["Brute"].hp == 99_999 - (TERMINALS + BROWSERS) * LINES
    assert siege.verify().ok


def test_a_turn_that_all_reach_for_is_taken_once(siege, location):
    pipes = [started(take_the_turn, location)[1] for _ in range(4)]
    assert [pipe.recv() for pipe in pipes] == [1] * 4
    with Keeperlog(location) as log:
        for _ in range(10):
            for pipe in pipes:
                pipe.send(True)
            assert sorted(pipe.recv() for pipe in pipes) == [False, False, False, True]
            assert log.play("next").ok
    for pipe in pipes:
        pipe.send(False)
    assert sum(entry.command.verb == "attack" for entry in siege.line()) == 10
