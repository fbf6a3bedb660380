"""`--dry-run` on an action, and `options`. Neither rolls a die."""

from functools import cache

import msgspec

from keeperlog.app.handlers import answers
from keeperlog.app.reply import Reply
from keeperlog.app.session import Session
from keeperlog.domain.analysis.options import Option
from keeperlog.domain.analysis.options import options as options_in
from keeperlog.domain.analysis.preview import preview
from keeperlog.domain.commands import Command, New
from keeperlog.domain.model.state import NOTHING_YET
from keeperlog.domain.resolve import combatant_named
from keeperlog.notation.queries import Options
from keeperlog.projections.views.options import options_text, options_view
from keeperlog.projections.views.previews import PreviewView, preview_text, preview_view


def previewed(session: Session, command: Command) -> Reply[PreviewView]:
    state = NOTHING_YET if isinstance(command, New) else session.combat.state
    view = preview_view(preview(state, command), session.lang)
    return Reply(
        lambda: view,
        lambda: preview_text(view, session.lang),
        data=lambda: {"entry": None, "round": state.round, "pending": state.pending, **msgspec.to_builtins(view)},
    )


@answers(local=True)
def options(session: Session, query: Options) -> Reply[tuple[Option, ...]]:
    state = session.combat.state
    found = options_in(state, None if query.name is None else combatant_named(state, query.name))
    view = cache(lambda: options_view(found, state, session.lang))
    return Reply(lambda: found, lambda: options_text(view(), session.lang, session.columns), data=view)
