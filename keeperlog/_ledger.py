"""The questions about a whole log. Each imports only what it needs, since `round` must start quickly."""

from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.notation.queries import Log, Round


def tell_round(session: Session, query: Round) -> Reply:
    from keeperlog.projections.ledger.rounds import round_text, round_view

    view = round_view(session.combat, query.number, session.viewer, session.lang)
    return Reply(lambda: view, lambda: round_text(view, session.lang))


def log(session: Session, query: Log) -> Reply:
    from keeperlog.projections.ledger.log import log_text, log_view

    view = log_view(session.store(), session.combat, query, session.viewer, session.lang)
    return Reply(lambda: view, lambda: log_text(view, session.lang))
