"""Overturn, amend and insert: what each may be asked of, and what is to be written for it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from keeperlog.domain import limits
from keeperlog.domain.commands import Command, New
from keeperlog.domain.history.entry import Changes, Conflict, Entry, command_of
from keeperlog.domain.history.from_now import action_alone, amends
from keeperlog.domain.history.rebase import OldLine, Rebase, Redecided
from keeperlog.domain.history_commands import Amend, Insert, Overturn
from keeperlog.domain.model.state import State
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.settings import at_most

Revising = Overturn | Amend | Insert


class Rewrite(Struct, frozen=True):
    """What a revision comes to."""

    results: list[Redecided]  # in place of the old line
    rulings: list[Redecided]  # after the present, under `--from-now`
    state: State
    unused: tuple[Command, ...]
    conflict: Redecided | None  # the first, unless the keeper has said to go through with it


class Past:
    """The part of a combat that a revision plays again: the entries of `tail`, from the state `base`."""

    def __init__(self, command: Revising, target: Entry, base: State, tail: Iterator[Entry], present: State) -> None:
        _check(command, target)
        self.from_now = isinstance(command, Overturn) and command.from_now
        self._command, self._target, self._present = command, target, present
        self._old = OldLine(base, *action_alone(base, tail)) if self.from_now else OldLine(base, tail)

    def rewritten(self, seeds: Sequence[bytes], last: int, *, blind: bool) -> Rewrite:
        """Plays it again. New entries are numbered after `last`. With `blind`, no new die is rolled."""
        command, rebase = self._command, Rebase(self._old, self._command, seeds, last, blind)
        known = all(result.verdict != "unknown" for result in rebase.results)
        state, rulings = rebase.now.state if known and not self.from_now else self._present, list[Redecided]()
        if self.from_now and known and not rebase.now.hits:
            was = self._old.moments[-1].state
            for decision in amends(self._target, command.why, was, rebase.now.state, state, seeds):
                rulings.append(Redecided("added", rebase.last + len(rulings) + 1, None, decision))
                state = decision.state
        # A ruling made now cannot stand for a hit that was never answered, whatever else is dropped.
        goes_through = command.drop_conflicts and not (self.from_now and rebase.now.hits)
        unused = tuple(rebase.then) if known else ()
        return Rewrite(rebase.results, rulings, state, unused, None if goes_through else rebase.conflict)


def conflict_over(result: Redecided, shown: Changes) -> Conflict:
    """Makes the refusal for a conflict. `shown` are the changes as far as they hang on no new die."""
    assert result.refusal
    if result.refusal.reason.startswith("history."):
        return Conflict(result.refusal.reason, shown, **result.refusal.facts)
    if all(replay.verdict != "conflict" for replay in shown.replays):
        return Conflict("history.conflict_after_roll", shown, entry=result.number)
    if result.refusal.rule == "TURN-1":
        refusal = Conflict("history.out_of_turn", shown, entry=result.number)
    else:
        refusal = Conflict("history.conflict", shown, entry=result.number)
    refusal.rule = result.refusal.rule
    return refusal


def _check(command: Revising, target: Entry) -> None:
    at_most(len(command.then), limits.WORDS)
    lines = (*command.then, *([] if isinstance(command, Overturn) else [command.line]))
    if any(isinstance(line, New) for line in lines):
        raise Invalid("history.second_new")
    if isinstance(target.command, New) and not isinstance(command, Insert):
        raise Invalid("history.first_entry")
    if isinstance(command, Overturn) and not command_of(target).has_ruling:
        raise Invalid("history.no_ruling", entry=target.number)
