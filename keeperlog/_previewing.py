"""`--dry-run` on an action, and `options`. Neither rolls a die."""

import msgspec

from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.domain.commands import Command, New
from keeperlog.domain.names import match
from keeperlog.domain.options import options as options_in
from keeperlog.domain.preview import preview
from keeperlog.domain.state import NOTHING_YET
from keeperlog.notation.queries import Options
from keeperlog.projections.options import options_text, options_view
from keeperlog.projections.previews import preview_text, preview_view


def previewed(session: Session, command: Command) -> Reply:
    state = NOTHING_YET if isinstance(command, New) else session.combat.state
    view = preview_view(preview(state, command), session.lang)
    return Reply(
        lambda: {"entry": None, "round": state.round, "pending": state.pending, **msgspec.to_builtins(view)},
        lambda: preview_text(view, session.lang),
    )


def options(session: Session, query: Options) -> Reply:
    state = session.combat.state
    who = None if query.name is None else match(query.name, state.combatants, "name.unknown_combatant")
    view = options_view(options_in(state, who), state, session.lang)
    return Reply(lambda: view, lambda: options_text(view, session.lang, session.columns))
