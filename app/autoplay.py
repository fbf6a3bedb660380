"""`auto`: several ordinary lines, and one reply."""

from collections.abc import Callable

from keeperlog.app.reply import Reply
from keeperlog.app.session import Session
from keeperlog.domain.analysis.auto import lines_of
from keeperlog.domain.commands import Auto
from keeperlog.projections.text.layout import Line
from keeperlog.projections.views.entries import EntryView, entry_text


def play_automatically(
    session: Session, command: Auto, play: Callable[..., Reply[object]], seen: int | None, key: str | None
) -> Reply[object]:
    """Plays each line with `play`. The reply's JSON is the last entry's, with all of them under `entries`."""
    replies: list[Reply[object]] = []
    last = session.reader.tip().last
    for line in lines_of(command, lambda: session.combat.state):
        # Each line was chosen for the state that the one before it left, so nobody else's may come between.
        replies.append(play(line, seen=replies[-1].written, key=None) if replies else play(line, seen=seen, key=key))
        if (replies[0].written or 0) <= last:  # a dry run, or sent again with its key
            return replies[0]
    *earlier, final = replies

    def lines() -> list[Line]:
        views = [reply.view for reply in earlier if isinstance(reply.view, EntryView)]
        return [*(each for view in views for each in entry_text(view, session.lang, awaited=False)), *final.lines]

    return Reply(
        lambda: final.view,
        lines,
        data=lambda: {**final.data, "entries": [reply.view for reply in replies]},
        written=final.written,
    )
