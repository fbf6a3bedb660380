"""The queries about one moment or one entry, and help."""

from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.domain.refusal import Invalid
from keeperlog.notation.grammar import statement_named
from keeperlog.notation.queries import Diff, Help, Show, Why
from keeperlog.notation.usage import Usage
from keeperlog.projections.scene import scene_of
from keeperlog.projections.text import Line
from keeperlog.store.entry import Entry


def show(session: Session, query: Show) -> Reply:
    if query.entry is not None and query.round is not None:
        raise Usage("cli.round_or_entry")
    if query.entry is not None:
        state = session.combat.state_after(_entry(session, query.entry))
    else:
        state = session.combat.state_at(round=query.round)
    scene = scene_of(state, session.viewer, query.name)

    def lines() -> list[Line]:
        from keeperlog.projections.scene_text import scene_text

        return scene_text(scene, session.lang, session.columns)

    return Reply(lambda: scene, lines)


def why(session: Session, query: Why) -> Reply:
    from keeperlog.projections.why import why_text, why_view

    combat, entry = session.combat, _entry(session, query.entry)
    view = why_view(entry, combat.state_before(entry), combat.state_after(entry), session.viewer, session.lang)
    if view is None:
        raise Invalid("cli.not_for_players", entry=query.entry)
    return Reply(lambda: view, lambda: why_text(view, session.lang))


def diff(session: Session, query: Diff) -> Reply:
    from keeperlog.projections.differences import diff_text, diff_view

    before, after = (session.combat.state_after(_entry(session, name)) for name in (query.entry, query.other))
    view = diff_view(before, after, session.viewer, session.lang)
    return Reply(lambda: view, lambda: diff_text(view, session.lang))


def explain(session: Session, query: Help) -> Reply:
    from keeperlog.projections.help import command_help, command_text, overview, overview_text

    if query.command is None:
        whole = overview(session.lang)
        return Reply(lambda: whole, lambda: overview_text(whole, session.lang))
    one = command_help(str(statement_named(query.command).__struct_config__.tag), session.lang)
    return Reply(lambda: one, lambda: command_text(one, session.lang))


def _entry(session: Session, name: str) -> Entry:
    """The players may look back only at what stands: an undone `reveal` must not open the enemy's sheet."""
    combat = session.combat
    entry = combat.entry(name)
    if session.viewer == "players" and not (entry.depth and combat.in_force(entry)):
        raise Invalid("cli.not_for_players", entry=name)
    return entry
