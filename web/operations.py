"""The API, declared once: its routes and its OpenAPI file both come from `OPERATIONS`."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, to_builtins

from keeperlog.app import previewing, reading
from keeperlog.app.reply import Reply, Revised
from keeperlog.domain.events import DiceHeld, LeftUnused
from keeperlog.domain.refusal import Forbidden, Invalid, Refusal
from keeperlog.notation.decoding import decode
from keeperlog.notation.lines import parse_line
from keeperlog.notation.queries import Options, Rules, Show, Why
from keeperlog.projections.text.narration import narrate
from keeperlog.projections.views.changes import ChangesView
from keeperlog.projections.views.entries import EntryView
from keeperlog.projections.wording import Lang, say
from keeperlog.web import chart, combats
from keeperlog.web import messages as m
from keeperlog.web.comparison import comparison_of
from keeperlog.web.frames import frame_of, words_in
from keeperlog.web.offers import offers_of
from keeperlog.web.replay import file_name, page_of
from keeperlog.web.ruling_row import with_row
from keeperlog.web.seats import Seat
from keeperlog.web.timeline import changes_made, round_alone

PREFIX = "/api/v1"


class Answered(Struct, frozen=True):
    """A body, and the refusal that decides its status."""

    body: object
    refusal: Refusal | None


class Download(Struct, frozen=True):
    """A file to save."""

    name: str
    text: str


def welcome(seat: Seat, lang: Lang, asked: m.Asking) -> m.Welcome:
    """The view that a token gives, and the page's wording."""
    players = seat.players.token if seat.players else None
    return m.Welcome(seat.principal.viewer, lang, words_in(lang), players, host=seat.role == "host")


def state(seat: Seat, lang: Lang, asked: m.AtMoment) -> m.Frame:
    """Grid, order and status: now, just after an entry, or at the end of a round."""
    return frame_of(seat.clients[lang].ask(reading.show, Show(entry=asked.entry, round=asked.round)).view, lang)


def log(seat: Seat, lang: Lang, asked: m.FromRound) -> m.Timeline:
    """The log from round `first`, by default the last 20 rounds. The keeper's has what was undone."""
    return seat.timeline(asked.first, lang)


def one_round(seat: Seat, lang: Lang, asked: m.OfRound) -> m.Timeline:
    """The entries in force of one round. Round 0 is the setting up."""
    return round_alone(seat.reader, asked.number, lang)


def why(seat: Seat, lang: Lang, asked: m.OfEntry) -> Answered:
    """Every number of an entry, with the rule behind it."""
    return _answered(seat.clients[lang].ask(reading.why, Why(asked.entry)), lang)


def account(seat: Seat, lang: Lang, asked: m.OfEntry) -> m.Comparison:
    """All that an overturn, an amend or an insert changed."""
    changes = changes_made(seat.reader, seat.reader.moment(asked.entry), lang, retargets=True)
    if not (changes and _is_a_revision(changes)):
        raise Invalid("web.no_account", entry=asked.entry)
    return comparison_of(changes, None, lang)


def rule(seat: Seat, lang: Lang, asked: m.OfRule) -> Answered:
    """The text of a rule."""
    return _answered(seat.clients[lang].ask(reading.rules, Rules(asked.id)), lang)


def options(seat: Seat, lang: Lang, asked: m.ForActor) -> m.Offers:
    """What may be done now, or what `who` may do: with `mod` under such a ruling, and with `origin` from there."""
    last = seat.reader.tip().last  # read first: if a line comes between, an offer is refused as stale
    found = seat.clients[lang].ask(previewing.options, Options(asked.who)).view
    return offers_of(found, seat.reader.state, last, asked, lang)


def command(seat: Seat, lang: Lang, order: m.Order) -> Answered:
    """Plays a line: any command or query that keeps to this combat and names no file."""
    sheet = None if order.sheet is None else decode(order.sheet, say(lang, "web.the_sheet"))
    request = parse_line(order.line)
    dry_run = order.dry_run or request.dry_run
    statement, taken = with_row(request.statement, order.row) if order.row else (request.statement, [])
    reply = seat.clients[lang].play(statement, dry_run=dry_run, sheet=sheet, seen=order.seen, key=order.key)
    return _answered(reply, lang, taken)


def replay(seat: Seat, lang: Lang, asked: m.Asking) -> Download:
    """The fight as one file that replays it offline, in the token's view."""
    reader, viewer = seat.reader, seat.principal.viewer
    return Download(file_name(reader, viewer, lang), "".join(page_of(reader, viewer, lang)))


def events(seat: Seat, lang: Lang, asked: m.Since) -> int | None:
    """Server-sent events named `change`. The first has all since entry `after`, or since `Last-Event-ID`."""
    return asked.after


def _is_a_revision(changes: ChangesView) -> bool:
    return not (changes.undone or changes.redone)


def _answered(reply: Reply[object], lang: Lang, taken: Sequence[str] = ()) -> Answered:
    changes = reply.view.changes if isinstance(reply.view, Revised) else None
    comparison = comparison_of(changes, reply.refusal, lang) if changes and _is_a_revision(changes) else None
    told = reply.view.events if reply.written and isinstance(reply.view, EntryView) else ()
    cautions = narrate([event for event in told if isinstance(event, LeftUnused | DiceHeld)], lang)
    waivable = isinstance(reply.refusal, Forbidden)
    answer = m.Answer(reply.ok, reply.lines, reply.written is not None, waivable, comparison, list(taken), cautions)
    return Answered(reply.data | to_builtins(answer), reply.refusal)


class Operation(Struct, frozen=True):
    method: str
    path: str
    run: Callable[[Seat, Lang, Any], Any]
    takes: type[Struct]  # the body of a POST, or else the parameters
    gives: type
    media: str = "application/json"
    keeper_only: bool = False


OPERATIONS = (
    Operation("GET", "/welcome", welcome, m.Asking, m.Welcome),
    Operation("GET", "/state", state, m.AtMoment, m.Frame),
    Operation("GET", "/log", log, m.FromRound, m.Timeline),
    Operation("GET", "/rounds/{number}", one_round, m.OfRound, m.Timeline),
    Operation("GET", "/entries/{entry}/why", why, m.OfEntry, m.Answer),
    Operation("GET", "/entries/{entry}/account", account, m.OfEntry, m.Comparison, keeper_only=True),
    Operation("GET", "/rules/{id}", rule, m.OfRule, m.Answer),
    Operation("GET", "/options", options, m.ForActor, m.Offers, keeper_only=True),
    Operation("POST", "/commands", command, m.Order, m.Answer, keeper_only=True),
    Operation("GET", "/campaign", chart.campaign, m.Asking, chart.Charted),
    Operation("GET", "/combats", combats.list_combats, m.Asking, combats.CombatList, keeper_only=True),
    Operation("POST", "/combats/new", combats.new_combat, combats.Wanted, combats.Made, keeper_only=True),
    Operation("GET", "/events", events, m.Since, m.Change, "text/event-stream"),
    Operation("GET", "/replay", replay, m.Asking, str, "text/html"),
)
