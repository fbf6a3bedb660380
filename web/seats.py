"""A seat is one view of one combat. Its token is the whole of its bearer's authority."""

from functools import lru_cache
from hashlib import sha256
from secrets import token_urlsafe
from threading import Lock, RLock
from typing import Literal, get_args

from keeperlog.app.client import Client
from keeperlog.app.principal import Principal
from keeperlog.projections.wording import Lang
from keeperlog.web.messages import Timeline
from keeperlog.web.timeline import timeline

_TOKEN_BYTES = 24
_TIMELINES_KEPT = 2

Role = Literal[
    "host",  # whoever started `serve`: a keeper who may go to any combat of the store, and make more
    "company",  # the host's own players, who may follow their campaign from fight to fight
    "keeper",  # of this one combat
    "players",
]
_PRINCIPALS: dict[Role, Principal] = {
    "host": Principal("keeper", confined=True, roams=True),
    "company": Principal("players", confined=True, roams=True),
    "keeper": Principal("keeper", confined=True),
    "players": Principal("players", confined=True),
}


class Seat:
    def __init__(self, seats: "Seats", combat: Client, role: Role, players: "Seat | None") -> None:
        self.seats, self.role, self.principal = seats, role, _PRINCIPALS[role]
        self.players = players  # whose link the keeper hands out
        self.token = token_urlsafe(_TOKEN_BYTES)
        self.clients: dict[Lang, Client] = {lang: combat.seen_by(self.principal, lang) for lang in get_args(Lang)}
        self.reader = self.clients["en"].reader
        self._timeline = lru_cache(_TIMELINES_KEPT)(timeline)
        self._listing = Lock()

    def timeline(self, first: int | None, lang: Lang) -> Timeline:
        """After an undo every page asks at once, and one answer does for all."""
        with self._listing:
            return self._timeline(self.reader, self.reader.tip(), first, lang)


class Seats:
    """Each seat is made when it is first asked for. If the store is `shared`, each combat may be another table's."""

    def __init__(self, host: Client, *, shared: bool) -> None:
        self.host, self.shared = host, shared
        self._by_place: dict[tuple[str, Role], Seat] = {}
        self._by_digest: dict[bytes, Seat] = {}
        self._making = RLock()

    def at(self, combat: Client, role: Role) -> Seat:
        place = combat.reader.id, role
        with self._making:
            if place not in self._by_place:
                audience: Role = "company" if role == "host" and not self.shared else "players"
                players = self.at(combat, audience) if _PRINCIPALS[role].controls_all else None
                seat = self._by_place[place] = Seat(self, combat, role, players)
                self._by_digest[_digest(seat.token)] = seat
            return self._by_place[place]

    def find(self, token: str) -> Seat | None:
        return self._by_digest.get(_digest(token))


def _digest(token: str) -> bytes:
    """The time that a look-up takes then says nothing of a token."""
    return sha256(token.encode(errors="replace")).digest()
