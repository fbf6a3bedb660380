"""A seat is one view of one combat. Its token is the whole of its bearer's authority."""

from functools import lru_cache
from hashlib import sha256
from secrets import token_urlsafe
from threading import Lock
from typing import get_args

from keeperlog.api import Keeperlog
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.store.combat import Combat
from keeperlog.store.store import Store
from keeperlog.web.messages import Timeline
from keeperlog.web.timeline import Tip, timeline

_TOKEN_BYTES = 24
_TIMELINES_KEPT = 2


class Seat:
    def __init__(self, store: Store, combat: Combat, viewer: Viewer, players: "Seat | None" = None) -> None:
        self.viewer = viewer
        self.players = players  # whose link the keeper hands out
        self.token = token_urlsafe(_TOKEN_BYTES)
        confined = Keeperlog(store, combat=combat.title, confined=True)
        self.logs: dict[Lang, Keeperlog] = {lang: confined.seen_by(viewer, lang) for lang in get_args(Lang)}
        self.combat = self.logs["en"]._session.combat  # as this viewer may read it
        self._timeline = lru_cache(_TIMELINES_KEPT)(timeline)
        self._listing = Lock()

    def timeline(self, first: int | None, lang: Lang) -> Timeline:
        """After an undo every page asks at once, and one answer does for all."""
        with self._listing:
            return self._timeline(self.combat, Tip.of(self.combat), first, self.viewer, lang)


class Seats:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._by_digest: dict[bytes, Seat] = {}

    def lay(self, combat: Combat) -> tuple[Seat, Seat]:
        """The keeper's seat at a combat, and the players'."""
        players = Seat(self.store, combat, "players")
        keeper = Seat(self.store, combat, "keeper", players)
        self._by_digest |= {_digest(seat.token): seat for seat in (keeper, players)}
        return keeper, players

    def find(self, token: str) -> Seat | None:
        return self._by_digest.get(_digest(token))


def _digest(token: str) -> bytes:
    """The time that a look-up takes then says nothing of a token."""
    return sha256(token.encode(errors="replace")).digest()
