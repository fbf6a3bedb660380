"""The store's combats, for whoever started `serve`: listing them, and making another."""

from typing import Annotated

from msgspec import Meta, Struct

from keeperlog.app import chores
from keeperlog.app.client import Client
from keeperlog.app.principal import Principal
from keeperlog.domain import limits
from keeperlog.notation.lines import parse_words
from keeperlog.notation.queries import Combats
from keeperlog.projections.text.layout import Line
from keeperlog.projections.wording import Lang
from keeperlog.web.guards import Rejected
from keeperlog.web.messages import Asking
from keeperlog.web.seats import Seat

Title = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]


class CombatRow(Struct, frozen=True):
    """`token` is the host's own there. `guest` is that of a keeper of this combat alone, under `serve --all`."""

    combat: chores.ListedCombat
    remarks: list[str]
    token: str
    guest: str | None


class CombatList(Struct, frozen=True):
    """The store's combats, the newest first."""

    combats: list[CombatRow]


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    """The words of `new`. `prepared` is its `--from`."""

    title: Title
    map: Title | None = None
    simple: bool = False
    prepared: Title | None = None
    carry: Title | None = None


class Made(Struct, frozen=True, kw_only=True):
    """The host's token at the new combat, and what `new` said."""

    ok: bool = True
    token: str
    lines: list[Line]


def list_combats(seat: Seat, lang: Lang, asked: Asking) -> CombatList:
    """Every combat of the store. Only the host's token may ask."""
    host, seats = _host(seat, lang), seat.seats
    listed = host.ask(chores.combats, Combats(all=True)).view
    # Combats are only ever added, so one that is made meanwhile comes last.
    rows = [
        CombatRow(
            combat,
            chores.remarks_on(combat, lang),
            seats.at(client, "host").token,
            seats.at(client, "keeper").token if seats.shared else None,
        )
        for combat, client in zip(listed, host.of_each_combat(archived=True), strict=False)
    ]
    return CombatList(rows[::-1])


def new_combat(seat: Seat, lang: Lang, wanted: Wanted) -> Made:
    """Makes a combat: empty, or from a prepared one, and with another's party. Only the host's token may."""
    host = _host(seat, lang)
    given = {"map": wanted.map, "from": wanted.prepared, "carry": wanted.carry}
    options = [f"--{flag}={value}" for flag, value in given.items() if value is not None]
    reply = host.play(parse_words(["new", *options, *(["--simple"] * wanted.simple), "--", wanted.title]).statement)
    if reply.refusal:
        raise reply.refusal
    return Made(token=seat.seats.at(host, "host").token, lines=reply.lines)


def _host(seat: Seat, lang: Lang) -> Client:
    """Gives a client for one request, since `new` moves a client to the combat that it makes."""
    if seat.role != "host":
        raise Rejected(403, "combats.hosts_only")
    return seat.seats.host.seen_by(Principal(), lang)
