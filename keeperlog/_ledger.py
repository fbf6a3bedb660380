"""The questions about a whole log. Each imports only what it needs, since `round` must start quickly."""

from keeperlog._reply import Reply, document, said
from keeperlog._session import Session
from keeperlog.domain.refusal import Invalid
from keeperlog.notation.queries import Log, Round, Search, Sql, Stats, Tables
from keeperlog.notation.usage import Usage


def tell_round(session: Session, query: Round) -> Reply:
    from keeperlog.projections.ledger.rounds import round_text, round_view

    view = round_view(session.combat, query.number, session.viewer, session.lang)
    return Reply(lambda: view, lambda: round_text(view, session.lang, session.columns))


def log(session: Session, query: Log) -> Reply:
    from keeperlog.projections.ledger.log import log_text, log_view

    view = log_view(session.store(), session.combat, query, session.viewer, session.lang)
    return Reply(lambda: view, lambda: log_text(view, session.lang))


def search(session: Session, query: Search) -> Reply:
    from keeperlog.projections.ledger.log import log_text
    from keeperlog.projections.ledger.search import search_view

    view = search_view(session.store(), session.combat, query.text, session.viewer, session.lang)
    return Reply(lambda: view, lambda: log_text(view, session.lang))


def stats(session: Session, query: Stats) -> Reply:
    from keeperlog.projections.ledger.stats import stats_text, stats_view

    # A branch repeats its parent's rolls, and its own were only a what-if.
    combats = [each for each in session.every_combat() if each.origin is None] if query.all else [session.combat]
    view = stats_view(combats, session.viewer)
    return Reply(lambda: view, lambda: stats_text(view, session.lang))


def sql(session: Session, query: Sql) -> Reply:
    from keeperlog.projections.ledger.sql import sql_result
    from keeperlog.projections.ledger.sql_text import result_csv, result_json, result_table

    result = sql_result(session.store(), session.combat, query.query, session.progress)
    if query.format == "table":
        return Reply(lambda: result, lambda: result_table(result, session.lang))
    text = document(list(result_csv(result) if query.format == "csv" else result_json(result)))
    return Reply(lambda: result, lambda: text.lines, document=text.document)


def tables(session: Session, query: Tables) -> Reply:
    from keeperlog.projections.ledger.files import tables_file, tables_of

    if query.drop and query.rebuild:
        raise Usage("sql.drop_or_rebuild")
    store = session.store()
    if tables_file(store) is None:
        raise Invalid("sql.nowhere")
    with tables_of(store) as (kept, path):
        if query.drop or query.rebuild:
            kept.drop()
        if query.drop:
            return said(session.lang, "sql.tables_dropped")
        kept.catch_up_all(store.combats(archived=True), session.progress)
    return said(session.lang, "sql.tables_ready", file=str(path))
