"""SIGKILL at random moments. `KEEPERLOG_TEST_KILLS` sets how many, for each kind of database."""

import os
import random
import signal
import time
from collections import Counter

from keeperlog.api import Keeperlog
from keeperlog.store.store import Store
from tests.reliability.processes import heard, started
from tests.reliability.writers import OPENING, write_until_killed
from tests.simulation.promises import replayed

KILLS = int(os.environ.get("KEEPERLOG_TEST_KILLS", "20"))
KILLS_IN_ONE_COMBAT = 10
MOMENTS = ("anywhere", "appending", "overturning", "appending an overturn")


def said_before_dying(location, chance, moment):
    process, pipe = started(write_until_killed, location)
    said, line = [], ""
    try:
        for _ in range(chance.randrange(30) if moment != "overturning" else 0):
            said.append(pipe.recv())
        while moment != "anywhere":
            said.append(pipe.recv())
            line = said[-1][1] if said[-1][0] == "playing" else line
            wanted = "playing" if moment == "overturning" else "appending"
            if said[-1][0] == wanted and (moment == "appending" or line.startswith("overturn")):
                break
        time.sleep(chance.random() ** 3 * 0.004)
    finally:
        process.kill()
        process.join()
    assert process.exitcode == -getattr(signal, "SIGKILL", signal.SIGTERM)  # as Windows reports a kill
    return said + heard(pipe)


def check_survivor(location, said, last_before):
    """Returns the last entry's number."""
    acknowledged = {message[1]: message[2] for message in said if message[0] == "acknowledged"}
    with Store.open(location) as store:
        combat = store.combat()
        assert {number: combat.entry(f"{number}.1").seal for number in acknowledged} == acknowledged
        unacknowledged = combat.last_entry - max(acknowledged, default=last_before)
        assert unacknowledged in ((0, 1) if said and said[-1] == ("appending",) else (0,))
        assert combat.verify().fault is None  # half an entry, or half an overturn, has no last row to end it
        assert combat.state.combatants == replayed(combat.line()).combatants
        return combat.last_entry


def test_a_killed_writer_loses_no_acknowledged_entry_and_leaves_no_half(location):
    chance, struck, last = random.Random(KILLS), Counter(), 0
    for kill in range(KILLS):
        if kill % KILLS_IN_ONE_COMBAT == 0:
            with Keeperlog(location) as log:
                assert all(log.play(line.replace("Siege", f"Siege{kill}")).ok for line in OPENING)
            last = len(OPENING)
        said = said_before_dying(location, chance, MOMENTS[kill % len(MOMENTS)])
        if location.startswith("postgres"):
            wait_for_the_server(location)
        last = check_survivor(location, said, last)
        lines = [message[1] for message in said if message[0] == "playing"]
        if lines and said[-1][0] != "acknowledged":
            struck["in mid-append"] += said[-1] == ("appending",)
            struck["in mid-overturn"] += lines[-1].startswith("overturn")
    print(f"{KILLS} kills: {dict(struck)}")
    assert struck["in mid-append"]
    assert struck["in mid-overturn"]


def wait_for_the_server(url):
    """It may still be committing what the dead writer sent."""
    import psycopg

    others = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND pid <> pg_backend_pid()"
    with psycopg.connect(url, autocommit=True) as connection:
        while connection.execute(others, [connection.info.parameter_status("application_name")]).fetchall():
            time.sleep(0.005)
