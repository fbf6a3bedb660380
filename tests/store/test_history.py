"""Undo, redo and rewind, and finding entries and rounds in the tree that they leave."""

import random

import pytest

from keeperlog.store.states import SNAPSHOT_EVERY
from keeperlog.store.store import Store
from tests.store.table import faces, refused, reopened, sql


def test_undo_and_redo_restore_each_state_to_any_depth(table):
    states = [table.state]
    states += [table.play(line).state for line in ("attack Cultist --roll hit=9", "take", "next", "rule Aki hp=3")]
    assert [table.play("undo").state for _ in range(4)] == states[-2::-1]
    assert [table.play("redo").state for _ in range(4)] == states[1:]
    table.refuses("redo", "history.nothing_to_redo")


def test_undos_of_several_are_redone_in_any_portions(table):
    table.play(*(f"note {n}" for n in range(5)))
    assert [entry.number for entry in table.play("undo 2").changes.undone] == [9, 8]
    table.play("undo 3", "redo", "undo", "redo 2")
    assert [entry.number for entry in table.play("redo 2").changes.redone] == [7, 8]
    assert table.refuses("redo 2", "history.redo_too_far").facts["most"] == 1


def test_a_new_action_ends_redo_and_takes_a_new_number(duel):
    assert duel.play("note a", "undo", "note b").entry.number == 7
    duel.refuses("redo", "history.nothing_to_redo")
    assert duel.numbers() == [1, 2, 3, 4, 7]
    assert [entry.number for entry in duel.combat.appended()] == [1, 2, 3, 4, 5, 6, 7]


def test_new_cannot_be_undone(duel):
    assert duel.refuses("undo 4", "history.undo_too_far").facts["most"] == 3
    duel.refuses("undo 0", "history.bad_count")
    duel.play("undo 3")
    duel.refuses("undo", "history.nothing_to_undo")


def test_undo_buys_no_new_roll(duel):
    first = duel.play("attack Cultist").entry
    assert faces(duel.play("undo", "attack Cultist --with kick --mod +20").entry)[0] == faces(first)[0]


def test_one_undo_takes_back_a_rewind_and_the_next_goes_on(table):
    table.play("note a", "next", "note b", "next", "note c")
    rewound = table.play("rewind --round 2")
    assert [entry.number for entry in rewound.changes.undone] == [9, 8, 7]
    assert table.combat.changes(table.combat.entry(10)) == rewound.changes
    table.play("note d", "undo 2")
    assert table.numbers() == list(range(1, 10))
    table.play("undo", "redo 2")
    assert table.numbers() == list(range(1, 7))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rewind --round 2", "history.no_round"),
        ("rewind --round 0", "history.no_round"),
        ("rewind --entry 5", "history.not_in_force"),
        ("rewind --entry 6", "history.history_entry"),
        ("rewind --entry 7", "history.no_entry"),
        ("rewind --entry 4.2", "history.no_revision"),
        ("rewind --entry 4 --round 1", "history.round_or_entry"),
        ("rewind", "history.round_or_entry"),
    ],
)
def test_a_rewind_needs_a_moment_on_the_line(duel, line, reason):
    duel.play("note a", "undo")
    duel.refuses(line, reason)


def test_a_dry_run_of_undo_shows_the_result_and_writes_nothing(duel):
    version = duel.combat.version
    assert duel.play("undo --dry-run").state.round == 0
    assert (duel.combat.version, duel.state.round) == (version, 1)


def test_rounds_and_moments(duel):
    duel.play("rule Aki hp=20", "next", "rule Aki hp=10", "undo", "rule Aki hp=15")
    combat = duel.combat
    assert [[entry.number for entry in combat.round(n)] for n in (0, 1, 2)] == [[1, 2, 3], [4, 5], [6, 9]]
    assert [combat.state_at(round=n).combatants["Aki"].hp for n in (0, 1, 2)] == [30, 20, 15]
    assert [combat.state_at(entry=n).combatants["Aki"].hp for n in (7, 8, "last")] == [10, 20, 15]
    assert [combat.in_force(combat.entry(n)) for n in (6, 7, 8)] == [True, False, False]
    with refused("history.no_round"):
        combat.round(3)
    with refused("history.not_an_entry"):
        combat.entry("seven")


def test_random_histories_agree_with_a_stack_of_lists(table, location):
    """The model keeps each line of play whole."""
    chance = random.Random(7)
    done, ahead = [table.numbers()], []
    for _ in range(250):
        line, step = (
            done[-1],
            chance.choice(["rule"] * 6 + ["next", "undo", "undo", "redo", "rewind", "insert", "amend"]),
        )
        at = chance.randrange(max(3, len(line) - 8), len(line))
        if step == "undo" and len(done) > 1:
            table.play("undo")
            ahead.append(done.pop())
        elif step == "redo" and ahead:
            table.play("redo")
            done.append(ahead.pop())
        else:
            done.append(_do(table, step, line, at, chance))
            ahead = []
        assert table.numbers() == done[-1]
    with reopened(location) as again:
        for played in again.combat.replay():
            assert table.combat.entry(played.entry.number) == played.entry
            assert table.combat.state_at(entry=played.entry.number) == played.state
        assert again.combat.verify().ok


def _do(table, step, line, at, chance):
    if step == "rewind":
        table.play(f"rewind --entry {line[at]}")
        return line[: at + 1]
    if step == "insert":
        added = table.play(f'insert {line[at]} "rule Aki mp={at % 9}"').changes.replays[0].number
        return [*line[: at + 1], added, *line[at + 1 :]]
    if step == "amend" and at > 3:
        table.play(f'amend {line[at]} "note amended"')
        return line
    return [*line, table.play("next" if step == "next" else f"rule Aki hp={chance.randint(5, 30)}").entry.number]


def test_a_snapshot_of_an_abandoned_line_is_not_used(table, location):
    table.play(*["rule Aki hp=7"] * SNAPSHOT_EVERY, "rewind --entry 4", "rule Cultist hp=3")
    assert sql(location, "SELECT count(*) FROM stored_snapshots") == [(1,)]
    with reopened(location) as again:
        assert (again.hp("Aki"), again.hp("Cultist")) == (30, 3)
        assert again.play("undo 2").state == again.replayed()


def test_the_rows_read_hardly_grow_with_the_log(duel, elsewhere):
    def rows_read():
        with Store.open(elsewhere.path) as store:
            recorder, counts = store._backend.events, []
            select = recorder.select_events
            recorder.select_events = lambda *args, **options: (
                counts.append(len(rows := select(*args, **options))) or rows
            )
            combat = store.combat()
            assert combat.state_at(round=3).round == combat.round(3)[0].round == 3
            assert combat.entry("9.1").number == 9
            assert combat.state.round > 3
            return sum(counts)

    duel.play(*["next", "note a", "note b", "undo"] * 32)
    short = rows_read()
    duel.play(*["next", "note a", "note b", "undo"] * 480)
    assert rows_read() < 2 * short
