"""`export` and `import`. Both stream."""

from collections.abc import Callable, Iterable
from itertools import chain

from keeperlog._files import lines_of, save
from keeperlog._queries import with_damage
from keeperlog._reply import Reply, document, said
from keeperlog._session import Session
from keeperlog.domain.names import match
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.sheet import CHARACTERISTICS, DERIVED_SKILLS
from keeperlog.notation.queries import Export, Import
from keeperlog.notation.usage import Usage


def export(session: Session, query: Export) -> Reply:
    if query.format == "ccfolia":
        pieces: Iterable[str] = [_piece(session, query.name) + "\n"]
    elif query.name is not None:
        raise Usage("cli.not_a_sheet", format=query.format)
    else:
        session = session.intact()
        pieces = _FORMATS[query.format](session)
    if query.output is None or query.output == "-":
        return with_damage(document(pieces), session)
    save(query.output, pieces)
    return with_damage(said(session.lang, "cli.exported", file=query.output), session)


def import_events(session: Session, query: Import) -> Reply:
    lines = lines_of(session.path(query.file))
    lines = chain([next(lines, b"")], lines)  # a mistyped file must not leave an empty store behind
    session.bound, added = session.store(create=True).import_events(lines, query.title, session.progress)
    return said(session.lang, "cli.imported", title=session.bound.title, entries=added)


def _events(session: Session) -> Iterable[str]:
    return (line.decode() for line in session.combat.export_events(session.progress))


def _script(session: Session) -> Iterable[str]:
    from keeperlog.projections.exports.script import script

    return script(session.combat, session.lang)


def _markdown(session: Session) -> Iterable[str]:
    from keeperlog.projections.exports.markdown import markdown

    return markdown(session.combat, session.viewer, session.lang)


def _html(session: Session) -> Iterable[str]:
    from keeperlog.web.replay import replay_page

    return replay_page(session.combat, session.viewer, session.lang)


def _piece(session: Session, name: str | None) -> str:
    from keeperlog.notation.sheets import write_ccfolia
    from keeperlog.projections.players.state import has_numbers, state_for

    if name is None:
        raise Usage("cli.whose_sheet")
    state = state_for(session.combat.state, session.viewer)
    who = state.combatants[match(name, state.combatants, "name.unknown_combatant")]
    if not has_numbers(who):
        raise Invalid("cli.numbers_hidden", name=who.name)
    sheet = who.sheet
    most_san = max(who.san, 99 - state.skill(who, "cthulhu-mythos"))
    return write_ccfolia(
        who.name,
        {stat: who.stat(stat) for stat in CHARACTERISTICS},
        {"hp": (who.hp, sheet.max_hp), "mp": (who.mp, sheet.max_mp), "san": (who.san, most_san)},
        {skill: state.skill(who, skill) for skill in (*DERIVED_SKILLS, *sheet.skills)},
        sheet.initiative,
        sheet.damage_bonus,
    )


_FORMATS: dict[str, Callable[[Session], Iterable[str]]] = {
    "script": _script,
    "markdown": _markdown,
    "events": _events,
    "html": _html,
}
