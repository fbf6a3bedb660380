"""Playing entries again on a changed past, with the dice that they rolled. It reads and writes no store."""

from msgspec.structs import replace

from keeperlog.domain.commands import Action, Command, Delay, Pass
from keeperlog.domain.history import defaults
from keeperlog.domain.history.deciding import Attempt
from keeperlog.domain.history.entry import Entry, command_of
from keeperlog.domain.history.new_hits import NewHits
from keeperlog.domain.history.new_line import NewLine, Unknown, first_accepted
from keeperlog.domain.history.old_line import OldLine, closes_round
from keeperlog.domain.history.orders import Orders
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.resolve import resolve


class Rebase:
    """Writes into `new` what becomes of each entry of `old`."""

    def __init__(self, old: OldLine, new: NewLine, orders: Orders) -> None:
        self._old, self._new, self._orders = old, new, orders
        self._hits = NewHits(old, new, orders)

    def run(self, line: Command | None, *, inserted: bool, to_the_present: bool) -> None:
        """`line` goes before the first entry or takes its place. Without one, that entry loses its ruling."""
        entries, new = self._old.entries, self._new
        try:
            self._begin(line, None if inserted else entries[0])
            for at in range(0 if inserted else 1, len(entries)):
                self._hits.answer(at)
                self._follow(at)
            self._hits.answer(len(entries))
            if to_the_present:
                self._give_new_turns(len(entries), by_default=False)
        except Unknown:
            for entry in entries[sum(result.old is not None for result in new.results) :]:
                new.leave_out("unknown", entry)

    def _begin(self, line: Command | None, target: Entry | None) -> None:
        if line:
            tried = self._new.try_line(line, self._donor(target) if target else None)
            if tried.refusal:
                raise tried.refusal
            self._new.accept(tried, "changed" if target else "added", target)
        elif self._play_instead(0):
            return
        elif (command := command_of(self._old.entries[0])).is_ruling:
            self._new.leave_out("removed", self._old.entries[0])
        else:
            self._replay(0, replace(command, mod=0, allow=(), why=""))

    def _donor(self, entry: Entry) -> Entry:
        lapse = self._orders.lapsed.get(entry.number)
        return lapse.action if lapse else entry

    def _follow(self, at: int) -> None:
        entry = self._old.entries[at]
        if self._old.in_turn(at):
            self._make_way(at)
        elif closes_round(command_of(entry)):
            self._give_new_turns(at, by_default=self._orders.goes_through)
        if self._play_instead(at):
            return
        if tried := self._given_back(entry.number, entry.number) or self._regrouped(at):
            self._new.accept(tried, "changed", entry)
            return
        command = self._hits.readdressed(at)
        if command is None:
            self._new.leave_out("moot", entry)
        elif isinstance(command, Refusal):
            self._refuse(at, command)
        else:
            self._replay(at, command)

    def _play_instead(self, at: int) -> bool:
        entry = self._old.entries[at]
        if (line := self._orders.instead.get(entry.number)) is None:
            return False
        if isinstance(line, Action) and isinstance(entry.command, Action) and line.by is None:
            line = replace(line, by=entry.command.by)
        if accepted := self._orders.accepts(tried := self._new.try_line(line, self._donor(entry)), self._new):
            del self._orders.instead[entry.number]
            self._new.accept(tried, "changed", entry)
        return accepted

    def _given_back(self, lapsed: int, number: int) -> Attempt | None:
        """Tries again, as entry `number`, an action that an earlier revision made lapse: the cause may be gone."""
        lapse, state = self._orders.lapsed.get(lapsed), self._new.state
        if lapse is None or defaults.strikes_the_fallen(line := command_of(lapse.action), state):
            return None
        if tried := first_accepted([self._new.try_line(line, lapse.action)]):
            self._hits.expect(number, self._orders.lapsed.pop(lapsed).answers)
        return tried

    def _regrouped(self, at: int) -> Attempt | None:
        """Tries a line that named a side on those who are of that side now, if they are others."""
        line = defaults.regrouped(command_of(self._old.entries[at]), self._new.state)
        return first_accepted([self._new.replay(at, line)]) if line else None

    def _replay(self, at: int, command: Command) -> None:
        entry, new = self._old.entries[at], self._new
        settles = self._orders.settles(entry.number)
        if settles and (foe := defaults.fallen_foe(command, self._old.moments[at].state, new.state)):
            self._lapse(at, command, Refusal("history.target_down", who=foe), moves=True)
            return
        tried = new.replay(at, command)
        if (refusal := tried.refusal) is None:
            new.accept(tried, "same" if tried.events == entry.events else "changed", entry)
        elif refusal.reason == "turn.out_of_turn" and self._old.in_turn(at) and self._orders.goes_through:
            self._replay(at, replace(command, allow=(*command.allow, "TURN-1")))  # nobody could make way for it
        elif refusal.reason == "attack.no_critical_choice":
            self._replay(at, replace(command, critical=None))
        elif not settles:
            self._refuse(at, refusal)
        elif adjusted := self._adjusted(at, command, refusal):
            self._note(at, adjusted, refusal, lapses=False)
            new.accept(adjusted, "adjusted", entry, refusal)
        else:
            self._lapse(at, command, refusal, moves=False)

    def _adjusted(self, at: int, command: Command, refusal: Refusal) -> Attempt | None:
        lines = defaults.adjustments(command, refusal, self._old.moments[at + 1].state, self._new.state)
        return first_accepted(self._new.replay(at, line) for line in lines)

    def _lapse(self, at: int, command: Command, refusal: Refusal, *, moves: bool) -> None:
        """What remains of an action takes its place, so that it can still be amended into another."""
        old, new, spent = self._old, self._new, None
        if isinstance(command, Action) and old.ends_turn(at):
            lines = defaults.remains(command, old.moments[at + 1].state, new.state, moves=moves)
            spent = first_accepted(map(new.try_line, lines))
        if isinstance(command, Action) and command.by == new.state.turn:
            self._note(at, spent, refusal, lapses=True)
        if spent:
            new.accept(spent, "lapsed", old.entries[at], refusal)
        else:
            self._refuse(at, refusal)

    def _note(self, at: int, default: Attempt | None, refusal: Refusal, *, lapses: bool) -> None:
        entry = self._old.entries[at]
        if entry.number not in self._orders.settled:
            line = default.decision.command if default and default.decision else None
            who = command_of(entry).by or ""
            self._new.note_point("entry", entry.number, who, line, donor=entry, refusal=refusal, lapses=lapses)

    def _refuse(self, at: int, refusal: Refusal) -> None:
        entry = self._old.entries[at]
        self._new.leave_out("lapsed" if self._orders.settles(entry.number) else "conflict", entry, refusal)
        self._hits.note_refusal(at)

    # The order of turns

    def _make_way(self, at: int) -> None:
        """Brings the turn to an entry's actor: those before them wait for their own entries, or take a new turn."""
        new, actor = self._new, command_of(self._old.entries[at]).by
        while (turn := new.state.turn) and turn != actor and not new.now.hits and self._comes_later(actor):
            actors = list(self._old.actors_from(at))
            if turn in actors:
                tried = self._wait(turn, actors[: actors.index(turn)])
            else:
                tried = self._new_turn(at, turn, by_default=self._orders.goes_through)
            if tried is None:
                return
            new.accept(tried, "added", None)
            self._hits.answer(at)

    def _comes_later(self, name: str | None) -> bool:
        state = self._new.state
        if name not in state.order[state.order.index(state.turn or "") :]:
            return False
        return state.combatants[name].active and not state.combatants[name].spent.done

    def _wait(self, who: str, earlier: list[str]) -> Attempt | None:
        new = self._new
        if tried := self._orders.take(
            new, lambda line: isinstance(line, Delay) and self._is_for(who, line), new.try_line
        ):
            return tried
        after = [name for name in new.state.order if name in earlier][-1]
        return first_accepted([new.try_line(Delay(after, by=who))]) if self._orders.goes_through else None

    def _give_new_turns(self, at: int, *, by_default: bool) -> None:
        """Before a round closes: a turn that the old line did not have is not skipped in silence."""
        new = self._new
        while (turn := new.state.turn) and not new.now.hits and not self._old.had_yet_to_act(at, turn):
            if (tried := self._new_turn(at, turn, by_default=by_default)) is None:
                return
            new.accept(tried, "added", None)
            self._hits.answer(at)

    def _new_turn(self, at: int, who: str, *, by_default: bool) -> Attempt | None:
        new = self._new
        if tried := self._orders.take(new, lambda line: self._is_for(who, line), new.try_line):
            return tried
        if tried := self._orders.by_tactics(new, who, new.try_line):
            return tried
        for number, lapse in sorted(self._orders.lapsed.items()):
            own = (lapse.action.round, command_of(lapse.action).by) == (new.state.round, who)
            if own and (tried := self._given_back(number, new.last + 1)):
                return tried
        if by_default and (tried := first_accepted([new.try_line(Pass(by=who))])):
            new.note_point("turn", self._old.entries[at].number, who, Pass(by=who))
        return tried

    def _is_for(self, who: str, line: Command) -> bool:
        return isinstance(line, Action) and resolve(self._new.state, Pass(by=line.by)).by == who
