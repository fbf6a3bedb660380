"""The query that explains the rules. It opens no store."""

from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.notation.queries import Rules
from keeperlog.projections.rules import rules_text, rules_view


def rules(session: Session, query: Rules) -> Reply:
    view = rules_view(query.id, session.lang)
    return Reply(lambda: view, lambda: rules_text(view, session.lang, session.columns))
