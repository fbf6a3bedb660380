"""`requests`: the lines and disputes that the seats have put to the keeper."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from keeperlog.projections.text.layout import Line, Span, line
from keeperlog.projections.text.terms import typed_in
from keeperlog.projections.wording import Lang, say

_MOST_IN_BRIEF = 4


class RequestView(Struct, frozen=True):
    number: int
    kind: Literal["line", "dispute"]
    seat: str
    line: str  # of a dispute, the entry's
    entry: int | None  # that is disputed
    why: str
    status: str
    answer: str  # the keeper's reason for refusing
    message: str
    obstacle: str | None  # for the keeper alone: why the line could not simply be played
    grant: str | None  # lines for whoever reads this
    deny: str | None


class RequestsView(Struct, frozen=True):
    approval: bool
    requests: tuple[RequestView, ...]


def requests_text(view: RequestsView, lang: Lang) -> list[Line]:
    listed = [each for request in view.requests for each in request_text(request, lang)]
    mode = line(say(lang, "seat.approval_on" if view.approval else "seat.approval_off"), style="dim")
    return [*(listed or [line(say(lang, "seat.no_requests"))]), mode]


def request_text(request: RequestView, lang: Lang) -> list[Line]:
    lines = [line(request.message, style="warn" if request.status == "open" else "plain")]
    if request.obstacle:
        lines.append(line("  ", request.obstacle))
    if choices := [typed_in(lang, each) for each in (request.grant, request.deny) if each]:
        lines.append(line("  ", Span(" / ".join(choices), "dim")))
    return lines


def requests_in_brief(requests: Sequence[RequestView], lang: Lang) -> list[Line]:
    """Gives the oldest, which a bare `approve` or `refuse` takes first."""
    lines = [each for request in requests[:_MOST_IN_BRIEF] for each in request_text(request, lang)]
    more = len(requests[_MOST_IN_BRIEF:])
    return [*lines, line(say(lang, "seat.more_requests", count=more), style="dim")] if more else lines
