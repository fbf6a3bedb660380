"""Overturn, amend and insert: a rebase, appended at once with the move of the head."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from keeperlog.domain import limits
from keeperlog.domain.commands import Command, Cover, Effect, New, Rule
from keeperlog.domain.decide import decide
from keeperlog.domain.dice import Dice
from keeperlog.domain.evolve import fold
from keeperlog.domain.history_commands import Amend, Insert, Overturn
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.settings import Setting, at_most
from keeperlog.domain.state import State
from keeperlog.store.draft import Draft
from keeperlog.store.entry import Changes, Conflict, Entry, Played, Replay, command_of
from keeperlog.store.history import unsealed
from keeperlog.store.lookup import Lookup
from keeperlog.store.rebase import OldLine, Rebase, Result
from keeperlog.store.records import Node, Place, Replayed
from keeperlog.store.states import States

Revising = Overturn | Amend | Insert

# These follow from a bond or a chant, which a ruling on a condition does not make or break.
_BOUND = frozenset({"held", "carrying", "carried", "mounted", "chanting"})


class Reviser:
    def __init__(self, command: Revising, lookup: Lookup, states: States) -> None:
        at_most(len(command.then), limits.WORDS)
        self._command = command
        self._lookup = lookup
        self._log = log = lookup.log
        self._target = target = lookup.in_force(command.entry)
        self._from_now = isinstance(command, Overturn) and command.from_now
        self._check(log.entry(target.version))
        self._before = states.after(lookup.head)
        self._base = target.version if isinstance(command, Insert) else target.record.parent
        self._places: dict[int, Place] = {}
        base = states.after(self._base)
        self._old = OldLine(base, *self._action_alone(base)) if self._from_now else OldLine(base, self._tail())

    def _check(self, target: Entry) -> None:
        command = self._command
        lines = (*command.then, *([] if isinstance(command, Overturn) else [command.line]))
        if any(isinstance(line, New) for line in lines):
            raise Invalid("history.second_new")
        if isinstance(target.command, New) and not isinstance(command, Insert):
            raise Invalid("history.first_entry")
        if isinstance(command, Overturn):
            if not command_of(target).has_ruling:
                raise Invalid("history.no_ruling", entry=target.number)
            if settling := self._settled_by(target.number):
                raise Invalid("history.already_overturned", entry=target.number, by=settling.record.number)

    def _settled_by(self, number: int) -> Node | None:
        """An overturn `--from-now` of that entry, whose rulings still stand."""
        for node in self._log.revisions(self._lookup.tip, number):
            if node.record.settles != number or (last := node.record.replays[-1]).verdict != "added":
                continue
            if self._log.at_place(self._lookup.head, self._log.node(last.new).place):
                return node
        return None

    def _tail(self) -> Iterator[Entry]:
        for node, entry in self._log.line(self._lookup.head, self._base):
            self._places[entry.number] = node.place
            yield entry

    def _action_alone(self, state: State) -> tuple[list[Entry], list[Entry]]:
        """The target with the answers to its hits; and the rest of their round, whose slots are taken."""
        tail, action = self._tail(), list[Entry]()
        for entry in tail:
            if action and not state.hits and not (state.landed and isinstance(entry.command, Cover)):
                return action, [entry, *takewhile(lambda later: later.round == action[-1].round, tail)]
            action.append(entry)
            state = fold(state, entry.events)
        if state.hits:
            raise Invalid("history.still_waiting", entry=action[0].number)
        return action, []

    def revise(self, draft: Draft, dry_run: bool) -> Played:
        draft.renew_seed()
        rebase = self._rebase(draft, blind=dry_run)
        if not dry_run and (conflict := self._obstacle(rebase)):
            raise self._conflict(conflict, draft)
        return self._write(rebase, draft)

    def _rebase(self, draft: Draft, blind: bool) -> Rebase:
        return Rebase(self._old, self._command, draft.seed_bytes, draft.last, blind)

    def _obstacle(self, rebase: Rebase) -> Result | None:
        # A ruling made now cannot stand for a hit that was never answered, whatever else is dropped.
        if self._command.drop_conflicts and not (self._from_now and rebase.now.hits):
            return None
        return rebase.conflict

    def _conflict(self, conflict: Result, draft: Draft) -> Conflict:
        """Worked out again without the new dice, which nobody may see before they count."""
        blind = self._rebase(draft, blind=True)
        changes = self._write(blind, draft).changes
        assert changes
        assert conflict.refusal
        changes = unsealed(changes)
        if conflict.refusal.reason.startswith("history."):
            return Conflict(conflict.refusal.reason, changes, **conflict.refusal.facts)
        if blind.conflict is None:
            return Conflict("history.conflict_after_roll", changes, entry=conflict.number)
        if conflict.refusal.rule == "TURN-1":
            refusal = Conflict("history.out_of_turn", changes, entry=conflict.number)
        else:
            refusal = Conflict("history.conflict", changes, entry=conflict.number)
        refusal.rule = conflict.refusal.rule
        return refusal

    def _write(self, rebase: Rebase, draft: Draft) -> Played:
        known = all(result.verdict != "unknown" for result in rebase.results)
        replays = self._write_results(rebase.results, self._base, draft)
        head, state = _last_node(replays) or self._base, rebase.now.state
        if self._from_now:
            rulings, state = self._rulings(state, draft) if known and not rebase.now.hits else ([], self._before)
            added = self._write_results(rulings, self._lookup.head, draft)
            replays, head = replays + added, _last_node(added) or self._lookup.head
        state = state if known else self._before
        entry = draft.move(
            replace(self._command, entry=str(self._target.record.number)),
            state,
            head,
            replays=tuple(map(_stored, replays)),
            revised_below=draft.cursor.revised,
            settles=self._target.record.number if self._from_now else 0,
        )
        changes = Changes(replays=tuple(replays), unused=tuple(rebase.then) if known else ())
        return Played(entry, self._before, state, changes)

    def _write_results(self, results: list[Result], parent: int, draft: Draft) -> list[Replay]:
        revisions = self._latest_revisions()
        place, replays = self._log.node(parent).place, []
        for result in results:
            new = None
            if outcome := result.outcome:
                if result.old:
                    place, revision = self._places[result.number], revisions.get(result.number, 1) + 1
                else:  # straight after the entry before it, ahead of whatever was inserted there earlier
                    place, revision = (*place, -draft.next_number()), 1
                fields = {"number": result.number, "revision": revision, "place": place if len(place) > 1 else ()}
                new = draft.action(outcome.command, outcome.events, outcome.state, parent, **fields)
                parent = new.node
            replays.append(Replay(result.verdict, result.old, new, result.refusal))
        return replays

    def _latest_revisions(self) -> dict[int, int]:
        """Counted over every line of history, so that `7.2` never means two things."""
        latest: dict[int, int] = {}
        for node in self._log.revisions(self._lookup.tip, min(self._places, default=self._lookup.tip.record.last)):
            for replayed in node.record.replays:
                if replayed.new:
                    latest.setdefault(replayed.number, replayed.revision)
        return latest

    def _rulings(self, instead: State, draft: Draft) -> tuple[list[Result], State]:
        """The rulings that make up, now, for what the action did and would have done."""
        state, results = self._before, list[Result]()
        citation = f"overturn {self._target.record.number}"
        why = f"{citation}: {self._command.why}" if self._command.why else citation
        secret = command_of(self._old.entries[0]).secret
        was = self._old.moments[-1].state

        def rule(ruling: Command, state: State) -> State:
            outcome = decide(state, replace(ruling, why=why, secret=secret), Dice(draft.seed_bytes))
            results.append(Result("added", draft.last + len(results) + 1, None, outcome))
            return outcome.state

        for name in [name for name in state.combatants if name in was.combatants and name in instead.combatants]:
            for title in sorted(_effects(name, state) & _effects(name, was) - _effects(name, instead)):
                state = rule(Effect((name,), title, "off"), state)
            if settings := _difference(name, was, instead, state):
                state = rule(Rule((name,), settings), state)
        return results, state


def _effects(name: str, state: State) -> set[str]:
    return {effect.title for effect in state.combatants[name].effects}


def _difference(name: str, was: State, instead: State, now: State) -> tuple[Setting, ...]:
    old, new, present = was.combatants[name], instead.combatants[name], now.combatants[name]
    settings = []
    room = max(present.sheet.max_hp - present.hp, 0)  # past it, a ruling would raise the maximum
    if change := min(new.hp - old.hp, room):
        settings.append(Setting("hp", str(abs(change)), "+=" if change > 0 else "-="))
    for condition in sorted({*old.conditions} ^ {*new.conditions}):
        wanted = condition in new.conditions
        if condition not in _BOUND and wanted != (condition in present.conditions):
            settings.append(Setting(condition, "yes" if wanted else "no"))
    return tuple(settings)


def _last_node(replays: list[Replay]) -> int:
    return max((replay.new.node for replay in replays if replay.new), default=0)


def _stored(replay: Replay) -> Replayed:
    old, new, refusal = replay.old, replay.new, replay.refusal
    return Replayed(
        replay.verdict,
        replay.number,
        new.revision if new else 0,
        old.node if old else 0,
        new.node if new else 0,
        (refusal.rule, refusal.reason, refusal.facts) if refusal else None,
    )
