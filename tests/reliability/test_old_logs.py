"""Every format that was ever written still opens, verifies and replays. freeze.py makes the samples."""

import json

import msgspec
import pytest

from keeperlog.api import Keeperlog
from keeperlog.domain.events import EVENTS, NoteMade
from keeperlog.store import topics
from keeperlog.store.backend import FORMAT
from keeperlog.store.store import Store
from tests.reliability.freeze import kinds_in, samples, stored_kinds, unpacked
from tests.reliability.mutation import answered
from tests.reliability.shapes import breaks, shapes
from tests.simulation.promises import replayed
from tests.store.table import sql

each_sample = pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)


def thawed(sample, name, folder):
    (folder / name).write_bytes(unpacked(sample, name))
    return folder / name


def check_as_recorded(store, sample):
    recorded, combat = json.loads(unpacked(sample, "recorded.json")), store.combat("Everything")
    verified = combat.verify(recorded["seal"])
    assert (verified.fault, verified.seal, combat.last_entry) == (None, recorded["seal"], recorded["entries"])
    for state in (combat.state, replayed(combat.line())):
        assert json.loads(msgspec.json.encode(state)) == recorded["state"]


@each_sample
def test_a_frozen_store_opens_verifies_replays_and_plays_on(sample, tmp_path):
    with Store.open(thawed(sample, "store.db", tmp_path)) as store:
        check_as_recorded(store, sample)
        assert store.combat("What if").verify().ok
        log = Keeperlog(store)
        for line in ("verify", "log --all", "stats", "export --format markdown", "undo", "roll 1D6", "verify"):
            assert answered(log, line).ok, line


@each_sample
def test_a_frozen_export_imports_verifies_and_replays(sample, location):
    with Store.open(location, create=True) as store:
        store.import_events(unpacked(sample, "events.jsonl").splitlines())
        check_as_recorded(store, sample)


def test_the_newest_sample_is_of_this_format_and_has_every_command_and_event(tmp_path):
    assert samples()[-1].name.startswith(f"{FORMAT}.")
    with Store.open(thawed(samples()[-1], "store.db", tmp_path)) as store:
        entries = (entry for title in ("Everything", "Sequel") for entry in store.combat(title).appended())
        assert kinds_in(entries) == stored_kinds()


@each_sample
def test_a_topic_never_changes_its_shape(sample):
    """If this fails, give the topic an upcaster in store/topics.py, and so a new version. Then run freeze.py."""
    frozen, now = json.loads(unpacked(sample, "shapes.json")), shapes()
    for topic in frozen.keys() & now.keys():
        assert breaks(frozen[topic], now[topic]) == [], f"{topic} has changed without a new version"
    if sample == samples()[-1]:
        assert now.keys() == frozen.keys(), "there is a new topic: run python -m tests.reliability.freeze"


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({".kind": "fire ice acid"}, []),
        ({".more=": "null", ".more|struct.part=": "required"}, []),
        ({".kind": "fire acid"}, [".kind"]),
        ({".kind=": '"ice"'}, [".kind="]),
        ({".more=": "required"}, [".more="]),
    ],
)
def test_only_a_new_literal_or_a_field_with_a_default_needs_no_upcaster(change, broken):
    frozen = {".kind=": '"fire"', ".kind": "fire ice"}
    assert breaks(frozen, frozen | change) == broken


def test_an_upcaster_reads_old_rows_in_a_new_shape_and_their_seals_hold(tmp_path, monkeypatch):
    class Noted(msgspec.Struct, frozen=True, tag_field="type", tag="note"):
        words: tuple[str, ...]

    upcasters = {**topics.EVENT_UPCASTERS, "note.v1": lambda old: {"words": old["text"].split()}}
    with Store.open(thawed(samples()[0], "store.db", tmp_path)) as store:
        written = [
            event.text for entry in store.combat().appended() for event in entry.events if type(event) is NoteMade
        ]
    monkeypatch.setattr(topics, "events", topics.Topics(EVENTS | {"note": Noted}, upcasters))
    with Store.open(tmp_path / "store.db") as store:
        read = [event.words for entry in store.combat().appended() for event in entry.events if type(event) is Noted]
        check_as_recorded(store, samples()[0])
    assert ("松明",) in read
    assert read == [tuple(text.split()) for text in written]
    assert topics.events.write(Noted(("a",)))[0] == "note.v2"


def test_a_newer_store_or_export_is_refused_untouched(tmp_path, log):
    path = thawed(samples()[-1], "store.db", tmp_path)
    sql(path, f"PRAGMA user_version={FORMAT + 1}")
    before = path.read_bytes()
    with Keeperlog(path) as newer:
        assert {newer.play(line).refusal.reason for line in ("show", "new Other")} == {"store.newer_format"}
    assert path.read_bytes() == before

    export = thawed(samples()[-1], "events.jsonl", tmp_path)
    export.write_bytes(export.read_bytes().replace(b'"format":%d' % FORMAT, b'"format":%d' % (FORMAT + 1), 1))
    assert log.play(f"import '{export}'").refusal.reason == "store.newer_export"


def test_a_frozen_seat_keeps_its_entries_and_requests(tmp_path):
    with Keeperlog(thawed(samples()[1], "store.db", tmp_path), combat="Everything") as log:
        assert [entry["sender"] for entry in log.play("log --all").data["entries"]].count("Karateka") == 2
        requests = log.play("requests").data
        assert (requests["approval"], [each["why"] for each in requests["requests"]]) == (True, ["遠い"])
