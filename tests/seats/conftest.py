import pytest

from keeperlog.api import Keeperlog

FIGHT = """\
new Boathouse --map 8x6 --seed undertow
add Aki dex=15 punch=70 dodge=40 hp=20 --at B2
add Ren dex=14 str=16 siz=14 hp=20 --table-dice --at B3
add Ghoul --like ghoul hp=30 --side enemy --at C2
add Lurker unseen=yes --side enemy --at B5
start
"""
GHOULS_TURN = "pass\npass\n"


def play(log, script):
    replies = [reply for _, reply in log.run(script)]
    assert replies[-1].ok, replies[-1].text
    return replies[-1]


def reason(reply):
    assert not reply.ok, reply.text
    return reply.data["reason"]


def last(log):
    return log.play("log --all").data["entries"][-1]["entry"]


def statuses(log):
    return [(each["number"], each["status"]) for each in log.play("requests").data["requests"]]


@pytest.fixture
def db(tmp_path):
    return tmp_path / "log.db"


@pytest.fixture
def keeper(db):
    with Keeperlog(db) as log:
        play(log, FIGHT)
        yield log


@pytest.fixture
def aki(keeper):
    return keeper.seat("Aki")


@pytest.fixture
def ren(keeper):
    return keeper.seat("Ren")
