"""`export` and `import`. Both stream."""

from collections.abc import Iterable
from itertools import chain

from keeperlog.app.handlers import answers
from keeperlog.app.reply import Reply, document, said
from keeperlog.app.session import Session
from keeperlog.domain.refusal import Denied
from keeperlog.notation.queries import Export, Import
from keeperlog.notation.usage import Usage
from keeperlog.projections.exports.markdown import markdown
from keeperlog.projections.exports.piece import ccfolia_pieces
from keeperlog.projections.exports.script import script
from keeperlog.projections.readers.keeper import KeeperReader


@answers(public=True, local=True)
def export(session: Session, query: Export) -> Reply[object]:
    if query.format in ("script", "events") and not session.principal.controls_all:
        raise Denied("cli.keeper_only_export", format=query.format)
    if query.format != "ccfolia":
        if query.name is not None:
            raise Usage("cli.not_a_sheet", format=query.format)
        session = session.intact()
    pieces = _pieces(session, query)
    if query.output is None or query.output == "-":
        reply = document(pieces, is_json=query.format in ("events", "ccfolia"))
    else:
        session.files.save(query.output, pieces)
        reply = said(session.lang, "cli.exported", file=query.output)
    return reply.warning_of(session.reader.damage, session.lang)


@answers()
def import_events(session: Session, query: Import) -> Reply[object]:
    lines = session.files.json_lines(query.file)
    lines = chain([next(lines, b"")], lines)  # a mistyped file must not leave an empty store behind
    session.bound, added = session.store(create=True).import_events(lines, query.title, session.progress)
    return said(session.lang, "cli.imported", title=session.bound.title, entries=added)


def _pieces(session: Session, query: Export) -> Iterable[str]:
    match query.format:
        case "script":
            return script(KeeperReader(session.store(), session.combat), session.lang)
        case "events":
            return (line.decode() for line in session.combat.export_events(session.progress))
        case "markdown":
            return markdown(session.reader, session.lang)
        case "html":
            return session.replay_page(session.reader, session.principal.viewer, session.lang)
        case "ccfolia":
            return ccfolia_pieces(session.reader.state, query.name)
