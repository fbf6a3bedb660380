"""The aggregate: load, decide, append, and try again after a lost race. Safe to share between threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from threading import RLock
from time import monotonic, sleep

from msgspec.structs import replace

from keeperlog.domain.commands import Command, Cover, New, Response
from keeperlog.domain.decide import decide
from keeperlog.domain.dice import Dice, Need
from keeperlog.domain.evolve import fold
from keeperlog.domain.history_commands import Amend, HistoryCommand, Insert, Overturn, Redo, Rewind, Undo
from keeperlog.domain.names import checked_text
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.domain.state import State
from keeperlog.store import history
from keeperlog.store.backend import Backend, Clash
from keeperlog.store.catalogue import Catalogue
from keeperlog.store.chain import damaged
from keeperlog.store.draft import Draft
from keeperlog.store.entry import (
    Changes,
    Damaged,
    Entry,
    Origin,
    Played,
    Progress,
    Seed,
    Stale,
    Unavailable,
    Verification,
)
from keeperlog.store.log import Log, cursor_of
from keeperlog.store.lookup import Lookup
from keeperlog.store.records import Node
from keeperlog.store.side_streams import commitment_to, node_with_key, read_seeds
from keeperlog.store.states import States

DEADLINE = 30.0  # seconds for which the loser of a race tries again
_NEWS_SHOWN = 20

Withhold = Callable[[Need], bool]


class Combat:
    def __init__(self, backend: Backend, catalogue: Catalogue, id: str) -> None:
        self.id = id
        self.damage: Damaged | None = None  # set on what `intact` returns, if it had to stop short
        self._catalogue = catalogue
        self._log = Log(backend, id)
        self._states = States(self._log)
        self._tip: Node | None = None
        self._seeds: tuple[str, ...] = ()
        self._lock = RLock()

    @property
    def title(self) -> str:
        return self._catalogue.shelf.listings[self.id].title

    @property
    def archived(self) -> bool:
        return self._catalogue.shelf.listings[self.id].archived

    @property
    def origin(self) -> Origin | None:
        return self._log.node_from(1).record.origin

    @property
    def version(self) -> int:
        """Grows with each append."""
        return self._catch_up().version

    @property
    def last_entry(self) -> int:
        """The highest number so far, which is what `seen` is compared with."""
        return self._catch_up().record.last

    @property
    def head(self) -> int:
        """The node of the last action in force."""
        return cursor_of(self._catch_up()).head

    @property
    def state(self) -> State:
        return self._state(self.head)

    # Reading

    def state_at(self, entry: str | int | None = None, round: int | None = None) -> State:
        """Just after an entry, at the end of a round, or now."""
        return self._state(self._lookup().moment(entry, round))

    def state_before(self, entry: Entry) -> State:
        return self._state(entry.parent)

    def state_after(self, entry: Entry) -> State:
        return self._state(entry.node if entry.depth else cursor_of(self._log.node(entry.node)).head)

    def entry(self, name: str | int) -> Entry:
        """`7` is the revision in force, or the latest if none is; `7.1` is the first; `last` is the latest action."""
        return self._log.entry(self._lookup().named(name).version)

    def in_force(self, entry: Entry) -> bool:
        return self._log.is_ancestor(entry.node, self.head)

    def line(self, head: int | None = None, after: int = 0) -> Iterator[Entry]:
        """The entries in force, in the order of play; or those that lead from one node to another."""
        return (entry for _, entry in self._log.line(self.head if head is None else head, after))

    def round(self, number: int) -> list[Entry]:
        """From the `start` or `next` that began it. Round 0 is the setting up."""
        lookup = self._lookup()
        return list(self.line(lookup.end_of(number), lookup.start_of(number).record.parent))

    def appended(self, since_version: int = 0) -> Iterator[Entry]:
        """Every revision of every entry, history's too, in the order written."""
        return (entry for _, entry in self._log.entries(since_version, self.version))

    def replay(self, entries: Iterable[Entry] | None = None) -> Iterator[Played]:
        """Each entry, by default of the line in force, with the states around it. One that follows on costs a fold."""
        node, state = -1, State()
        for entry in self.line() if entries is None else entries:
            before = state if entry.parent == node else self.state_before(entry)
            if entry.depth:
                node, state = entry.node, fold(before, entry.events)
                self._states.remember(node, state)
                yield Played(entry, self._titled(before), self._titled(state))
            else:
                yield Played(entry, self._titled(before), self.state_after(entry))

    def changes(self, entry: Entry) -> Changes | None:
        """What a history entry did."""
        return None if entry.depth else history.changes_of(self._log, entry, self._log.node(entry.node))

    def seeds(self) -> tuple[Seed, ...]:
        """What anyone may know of them. The one in use is the last."""
        tip, origin = self._catch_up(), self.origin
        inherited, revealed = origin.seeds if origin else 0, cursor_of(tip).revealed
        return tuple(
            Seed(commitment_to(text), text if inherited <= at < revealed else None, at < inherited)
            for at, text in enumerate(self._seeds_at(tip))
        )

    def secret_seeds(self) -> tuple[str, ...]:
        """For the keeper's eyes only."""
        return self._seeds_at(self._catch_up())

    def wait(self, version: int, timeout: float) -> bool:
        """Whether the combat has passed that version, as soon as it has or the time is up."""
        backend, deadline = self._log.backend, monotonic() + timeout
        position = backend.position()
        while self.version <= version:
            if (left := deadline - monotonic()) <= 0:
                return False
            position = backend.wait(position, left)
        return True

    # Auditing

    def verify(self, seal: str | None = None, progress: Progress | None = None) -> Verification:
        from keeperlog.store.verify import verify

        return verify(self._log.backend, self.id, seal, progress)

    def intact(self) -> "Combat":
        """The combat up to its first damaged entry, to read. Itself, if nothing is damaged."""
        from keeperlog.store.verify import last_sound

        if self.damage:
            return self
        tip, damage = last_sound(self._log)
        if damage is None:
            return self
        if tip is None:
            raise damage
        sound = Combat(self._log.backend, self._catalogue, self.id)
        sound._tip, sound.damage = tip, damage
        return sound

    def export_events(self, progress: Progress | None = None) -> Iterator[bytes]:
        """JSON Lines of the stored bytes, seeds included, as far as they are intact."""
        from keeperlog.store.transfer import export_lines

        return export_lines(self._log, self.intact()._catch_up(), self.title, progress)

    # Writing

    def play(
        self,
        command: Command | HistoryCommand,
        *,
        dry_run: bool = False,
        withhold: Withhold | None = None,
        seen: int | None = None,
        key: str | None = None,
    ) -> Played:
        """One atomic, durable append, or a refusal.

        `seen` is the last entry that the sender knows of: if there is a later one, the command is refused.
        A command sent again with the same `key` is not played again, and gets its first result.
        """
        if dry_run and isinstance(command, Command):
            raise TypeError("only a history command has a dry run here: preview an action")
        if isinstance(command, New):
            raise Invalid("history.second_new")
        if self.damage:
            raise self.damage
        checked_text(key or "")
        deadline, first = monotonic() + DEADLINE, None
        with self._lock:
            while True:
                tip = self._catch_up()
                if key and (node := node_with_key(self._log, key)):
                    return self._as_played(node)
                if seen is not None and seen != tip.record.last:
                    raise self._stale("store.stale", seen, None)
                draft = Draft(self._log, tip, self._seeds_at(tip), key or "")
                played = (
                    self._again(command, draft, withhold, first)
                    if first
                    else self._decide(command, draft, withhold, dry_run)
                )
                if dry_run or self._append(draft, played):
                    return replace(played, before=self._titled(played.before), state=self._titled(played.state))
                if monotonic() > deadline:
                    raise Unavailable("store.busy")
                command, first = played.entry.command, first or tip
                sleep(int(played.entry.seal[:2], 16) / 100_000)  # a seal is as good as random, to part the racers

    def _decide(
        self, command: Command | HistoryCommand, draft: Draft, withhold: Withhold | None, dry_run: bool
    ) -> Played:
        before = self._states.after(draft.cursor.head)
        if isinstance(command, Command):
            outcome = decide(before, command, Dice(draft.seed_bytes, withhold=withhold))
            return Played(
                draft.play(outcome.command, outcome.events, outcome.state, draft.next_number()), before, outcome.state
            )
        assert draft.tip
        checked_text(command.why)
        lookup = Lookup(self._log, draft.tip)
        if isinstance(command, Overturn | Amend | Insert):
            from keeperlog.store.revision import Reviser

            played = Reviser(command, lookup, self._states).revise(draft, dry_run)
        else:
            if isinstance(command, Undo):
                entry = history.undo(command, draft, self._states)
            elif isinstance(command, Redo):
                entry = history.redo(command, draft, self._states)
            else:
                assert isinstance(command, Rewind)
                entry = history.rewind(command, draft, self._states, lookup)
            changes = history.changes_of(self._log, entry, draft.tip)
            played = Played(entry, before, self._states.after(draft.cursor.head), changes)
        return _unwritten(played) if dry_run else played

    def _again(self, command: Command | HistoryCommand, draft: Draft, withhold: Withhold | None, first: Node) -> Played:
        """After a lost race. `first` is where the combat stood when the sender's command was resolved."""
        if isinstance(command, HistoryCommand):
            raise self._stale("store.overtaken", first.record.last, None)
        if isinstance(command, Response | Cover):
            then, now = (self._states.after(cursor.head) for cursor in (cursor_of(first), draft.cursor))
            if (then.hits, then.landed) != (now.hits, now.landed):  # it would answer another hit than it meant
                raise self._stale("store.overtaken", first.record.last, None)
        try:
            return self._decide(command, draft, withhold, False)
        except Unavailable:
            raise
        except Refusal as refusal:
            raise self._stale("store.no_longer_legal", first.record.last, refusal) from None

    def _append(self, draft: Draft, played: Played) -> bool:
        try:
            self._log.backend.append(draft.rows)
        except Clash:
            return False
        assert draft.tip
        self._tip, self._seeds = draft.tip, draft.seeds
        self._log.remember(draft.tip)
        if draft.states:
            self._states.remember(draft.states[-1][0].version, draft.states[-1][1])
            self._states.save(draft.states)
        return True

    def _stale(self, reason: str, seen: int, cause: Refusal | None) -> Stale:
        tip = self._catch_up()
        known = self._log.first_writing(max(seen, tip.record.last - _NEWS_SHOWN), tip)
        since = self.appended(known.version if known else 0) if seen < tip.record.last else ()
        news = deque((entry for entry in since if entry.number > seen and entry.revision == 1), _NEWS_SHOWN)
        return Stale(reason, tuple(news), cause, seen=seen, last=tip.record.last)

    def _as_played(self, node: Node) -> Played:
        entry = self._log.entry(node.version)
        return Played(entry, self.state_before(entry), self.state_after(entry), self.changes(entry))

    # Loading

    def _catch_up(self) -> Node:
        known = self._tip
        if self.damage is None and (tip := self._log.tip(known.version if known else 0)):
            with self._lock:
                if self._tip is None or tip.version > self._tip.version:
                    self._tip = tip
        if self._tip is None:
            raise damaged(1)
        return self._tip

    def _lookup(self) -> Lookup:
        return Lookup(self._log, self._catch_up())

    def _seeds_at(self, tip: Node) -> tuple[str, ...]:
        seeds, count = self._seeds, cursor_of(tip).seeds
        if len(seeds) < count:
            seeds = self._seeds = read_seeds(self._log.backend, self.id, count)
        return seeds[:count]

    def _state(self, node: int) -> State:
        return self._titled(self._states.after(node))

    def _titled(self, state: State) -> State:
        """The log keeps the title that the combat began with."""
        title = self.title
        return replace(state, title=title) if state.title and state.title != title else state


def _unwritten(played: Played) -> Played:
    assert played.changes
    return replace(played, entry=replace(played.entry, seal=""), changes=history.unsealed(played.changes))
