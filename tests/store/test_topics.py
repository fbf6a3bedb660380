"""Stored shapes, old and new."""

from hashlib import sha256

from msgspec import Struct

from keeperlog.store.topics import Topics
from tests.store.table import refused, sql


class Wound(Struct):
    who: str
    amounts: tuple[int, ...]


UPCASTERS = {
    "wound.v1": lambda old: {"who": old["name"], "amount": old["amount"]},
    "wound.v2": lambda old: {"who": old["who"], "amounts": [old["amount"]]},
}


def test_an_old_row_is_upcast_through_each_version():
    topics = Topics({"wound": Wound}, UPCASTERS)
    assert topics.read("wound.v1", b'{"name":"Aki","amount":3}') == Wound("Aki", (3,))
    assert topics.write(Wound("Aki", (3,))) == ("wound.v3", b'{"who":"Aki","amounts":[3]}')


def test_what_cannot_be_read_or_written_is_refused():
    topics = Topics({"wound": Wound}, UPCASTERS)
    with refused("store.unknown_topic"):
        topics.read("wound.v4", b"{}")
    with refused("store.unreadable"):
        topics.read("wound.v1", b"{}")
    for wound in (Wound("Aki", (3.5,)), Wound("\ud800", ()), Wound(object(), ())):
        with refused("store.unstorable"):
            topics.write(wound)


def test_the_chain_is_as_documented(table, location):
    query = "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ? ORDER BY 1"
    previous = sha256(table.combat.id.encode()).hexdigest()
    for version, topic, state in sql(location, query, table.combat.id):
        body = state.decode().partition(",")[2][:-1]
        previous = sha256(f"{previous} {version} {topic} {body}".encode()).hexdigest()
        assert state.decode() == f'["{previous}",{body}]'
    assert previous == table.combat.entry("last").seal
