"""A seat is one view of one combat. Its token is the whole of its bearer's authority."""

from functools import lru_cache
from hashlib import sha256
from secrets import token_urlsafe
from threading import Lock
from typing import get_args

from keeperlog.app.client import Client
from keeperlog.app.principal import Principal
from keeperlog.projections.readers.moment import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.web.messages import Timeline
from keeperlog.web.timeline import timeline

_TOKEN_BYTES = 24
_TIMELINES_KEPT = 2


class Seat:
    def __init__(self, host: Client, viewer: Viewer, players: "Seat | None" = None) -> None:
        self.principal = Principal(viewer, confined=True)
        self.players = players  # whose link the keeper hands out
        self.token = token_urlsafe(_TOKEN_BYTES)
        self.clients: dict[Lang, Client] = {lang: host.seen_by(self.principal, lang) for lang in get_args(Lang)}
        self.reader = self.clients["en"].reader
        self._timeline = lru_cache(_TIMELINES_KEPT)(timeline)
        self._listing = Lock()

    def timeline(self, first: int | None, lang: Lang) -> Timeline:
        """After an undo every page asks at once, and one answer does for all."""
        with self._listing:
            return self._timeline(self.reader, self.reader.tip(), first, lang)


class Seats:
    def __init__(self) -> None:
        self._by_digest: dict[bytes, Seat] = {}

    def add(self, host: Client) -> tuple[Seat, Seat]:
        """Makes the keeper's seat at the host's combat, and the players'."""
        players = Seat(host, "players")
        keeper = Seat(host, "keeper", players)
        self._by_digest |= {_digest(seat.token): seat for seat in (keeper, players)}
        return keeper, players

    def find(self, token: str) -> Seat | None:
        return self._by_digest.get(_digest(token))


def _digest(token: str) -> bytes:
    """The time that a look-up takes then says nothing of a token."""
    return sha256(token.encode(errors="replace")).digest()
