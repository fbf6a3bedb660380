"""A refusal as a reply, with whatever else it has to show."""

from contextlib import suppress

from keeperlog._reply import Reply, refused
from keeperlog._session import Session
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.state import NOTHING_YET
from keeperlog.notation.lines import format_line
from keeperlog.projections.text import indented
from keeperlog.store.entry import Conflict, Stale


def explained(session: Session, refusal: Refusal) -> Reply:
    state = None
    if session.viewer == "players" and session.has_combat:
        with suppress(Refusal):
            state = session.combat.state
    reply = refused(refusal, session.lang, session.viewer, state)
    if isinstance(refusal, Conflict):
        return _with_changes(reply, refusal, session)
    if isinstance(refusal, Stale):
        return _with_news(reply, refusal, session)
    return reply


def _with_changes(reply: Reply, conflict: Conflict, session: Session) -> Reply:
    from keeperlog.projections.changes import changes_view
    from keeperlog.projections.changes_text import changes_text

    changes = changes_view(conflict.changes, NOTHING_YET, None, session.lang)
    return Reply(
        lambda: {**reply.data, "entry_in_conflict": conflict.facts.get("entry"), "changes": changes},
        lambda: [reply.lines[0], *changes_text(changes, session.lang), *reply.lines[1:]],
        refusal=conflict,
    )


def _with_news(reply: Reply, stale: Stale, session: Session) -> Reply:
    from keeperlog.projections.entry_text import entry_heading

    news = [(entry.number, entry.revision, format_line(entry.command, brief=True)) for entry in stale.entries]
    cause = refused(stale.cause, session.lang) if stale.cause else None
    return Reply(
        lambda: {
            **reply.data,
            "missed": [{"entry": number, "command": command} for number, _, command in news],
            "cause": cause.data["message"] if cause else None,
        },
        lambda: [
            reply.lines[0],
            *indented([*(entry_heading(*entry) for entry in news), *(cause.lines[:1] if cause else ())]),
            *reply.lines[1:],
        ],
        refusal=stale,
    )
