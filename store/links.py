"""Linked fights: where each party came from, and whether that fight has changed since.

The link itself is in the log, on the entry that made the combat. The catalogue only indexes it, in the same append as
whatever changes it, so that asking whether a fight is stale reads no other fight.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec.structs import replace

from keeperlog.domain.commands import New
from keeperlog.domain.history.handover import came_from, opening_after, party_differs
from keeperlog.domain.model.state import State
from keeperlog.domain.refusal import Damaged, Invalid
from keeperlog.store.catalogue import Catalogue, Contents, Listing
from keeperlog.store.chain import Row
from keeperlog.store.provenance import Carried
from keeperlog.store.reading import Reading

Fight = TypeVar("Fight", bound=Reading)


class Links(Generic[Fight]):
    def __init__(self, catalogue: Catalogue, combat: Callable[[str], Fight]) -> None:
        self._catalogue = catalogue
        self._combat = combat

    def chain(self, id: str, *, onward: bool = False) -> list[Fight]:
        """Lists the fights that lead to one, earliest first. With `onward`, the latest to follow each are added."""
        contents, ids = self._catalogue.read(), {id: None}
        at = id
        while (at := contents.listings[at].follows) in contents.listings and at not in ids:
            ids[at] = None
        ids, at = dict.fromkeys(reversed(ids)), id
        while onward and (later := [each for each in contents.followers.get(at, ()) if _goes_on(each, ids)]):
            ids[at := later[-1].id] = None
        return [self._combat(each) for each in ids]

    def earlier(self, carried: Carried | None) -> Fight | None:
        """Finds the fight that a link leads to, unless it was left behind in another store."""
        return self._combat(carried.id) if carried and carried.id in self._catalogue.read().listings else None

    def is_behind(self, carried: Carried | None, now: State | None = None) -> bool:
        """Says, from the logs, whether a fight would leave its party otherwise than when it was carried from."""
        if carried is None or (earlier := self.earlier(carried)) is None:
            return False
        with suppress(Damaged):  # which `verify` reports
            then = earlier.state_after(earlier.entry_at(carried.node))
            return party_differs(then, now or earlier.state)
        return False

    def arrival(self, combat: Reading) -> tuple[New, Carried]:
        """Gives the line that would make a combat today, with the link that it would have."""
        if (earlier := self.earlier(combat.carried)) is None:
            raise Invalid("history.unlinked")
        state, carried = earlier.handing_over()
        return opening_after(state, combat.entry(1)), carried

    def holds(self, combat: Reading) -> bool:
        """Says whether the earlier fight still has the entry that the party left by, and the party as it left."""
        if (carried := combat.carried) is None or (earlier := self.earlier(carried)) is None:
            return True
        with suppress(Damaged):
            entry = earlier.entry_at(carried.node)
            return entry.seal == carried.seal and came_from(earlier.state_after(entry), combat.entry(1))
        return False

    def index_rows(self, id: str, state: State, carried: Callable[[], Carried | None] | None = None) -> list[Row]:
        """Makes the catalogue's rows for a combat that comes to a state. `carried` is given if its link may change."""
        contents = self._catalogue.read()
        return contents.rows(self._changed_listings(contents, id, state, carried))

    def _changed_listings(
        self, contents: Contents, id: str, state: State, carried: Callable[[], Carried | None] | None
    ) -> Iterator[Listing]:
        own = contents.listings[id]
        if carried and (link := carried()) and (link.id, behind := self.is_behind(link)) != (own.follows, own.behind):
            yield replace(own, follows=link.id, behind=behind, chosen=False)
        for follower in contents.followers.get(id, ()):
            with suppress(Damaged):  # a later fight's damage must not stop this one
                if self.is_behind(self._combat(follower.id).carried, state) != follower.behind:
                    yield replace(follower, behind=not follower.behind, chosen=False)


def _goes_on(follower: Listing, met: dict[str, None]) -> bool:
    return not follower.archived and follower.id not in met
