"""The entries that a revision plays again, and what can be read from them of who was to do what."""

from collections.abc import Iterable, Iterator

from keeperlog.domain.commands import Action, Command, End, Next
from keeperlog.domain.events import Slot
from keeperlog.domain.history.entry import Entry, command_of, rolls_of
from keeperlog.domain.history.waiting import OpenHit, Waiting
from keeperlog.domain.model.state import State


class OldLine:
    """`moments[at]` is what waited before `entries[at]`, and the last is the old present."""

    def __init__(self, base: State, entries: Iterable[Entry], later: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)
        self.moments = [Waiting.at(base)]
        self.answers: dict[int, list[tuple[OpenHit, int]]] = {}  # by attack: each question, and where it was answered
        for at, entry in enumerate(self.entries):
            before, command = self.moments[-1], command_of(entry)
            if asked := before.answered_by(command, entry.events):
                self.answers.setdefault(asked.hit.entry, []).append((asked, at))
            self.moments.append(before.after(entry.number, command, entry.events))
        self.taken: set[Slot] = {roll.slot for entry in (*self.entries, *later) for roll in rolls_of(entry)}
        # For each question, the last moment at which it was still open.
        self.open_until = {question: at for at, moment in enumerate(self.moments) for question in moment.questions}

    def in_turn(self, at: int) -> bool:
        """Says whether an entry is an action that its actor took in their own turn."""
        command = command_of(self.entries[at])
        return isinstance(command, Action) and command.by is not None and command.by == self.moments[at].state.turn

    def ends_turn(self, at: int) -> bool:
        who = command_of(self.entries[at]).by or ""
        before, after = (moment.state.combatants.get(who) for moment in self.moments[at : at + 2])
        return bool(before and after and after.spent.done and not before.spent.done)

    def actors_from(self, at: int) -> Iterator[str]:
        """Lists, in their order, those who still have an entry for their turn in this round."""
        for later in range(at, len(self.entries)):
            if closes_round(command := command_of(self.entries[later])):
                return
            if command.by and (self.in_turn(later) or self.ends_turn(later)):
                yield command.by

    def had_yet_to_act(self, at: int, who: str) -> bool:
        state = self.moments[at].state
        return who in state.order and state.combatants[who].active and not state.combatants[who].spent.done


def closes_round(command: Command) -> bool:
    return isinstance(command, Next | End)
