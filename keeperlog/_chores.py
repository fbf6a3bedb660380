"""Lists, chooses, copies and tidies combats."""

from msgspec import Struct

from keeperlog._reply import Reply, said
from keeperlog._session import Session
from keeperlog.notation.queries import Archive, Backup, Branch, Combats, Rename, Use
from keeperlog.notation.usage import Usage
from keeperlog.projections.text import Line, Span, line, table
from keeperlog.projections.wording import Lang, say
from keeperlog.store.combat import Combat
from keeperlog.store.entry import Damaged


class Listed(Struct):
    title: str
    chosen: bool
    archived: bool
    round: int | None = None  # None if the combat is too damaged to say
    entries: int | None = None
    ended: bool = False
    began: str = ""
    branched_from: str | None = None


def combats(session: Session, query: Combats) -> Reply:
    store = session.store()
    chosen = store.chosen
    listed = [_listed(combat, chosen) for combat in store.combats(archived=query.all)]
    return Reply(lambda: {"combats": listed}, lambda: _combats_text(listed, session.lang))


def use(session: Session, query: Use) -> Reply:
    session.bound = session.store().use(query.title)
    return said(session.lang, "cli.using", title=session.bound.title)


def rename(session: Session, query: Rename) -> Reply:
    combat = session.combat
    was = combat.title
    session.store().rename(combat, query.title)
    return said(session.lang, "cli.renamed", was=was, title=combat.title)


def archive(session: Session, query: Archive) -> Reply:
    combat = session.combat if query.title is None else session.store().combat(query.title)
    session.store().archive(combat, archived=not query.restore)
    return said(session.lang, "cli.restored" if query.restore else "cli.archived", title=combat.title)


def branch(session: Session, query: Branch) -> Reply:
    if query.entry is not None and query.round is not None:
        raise Usage("cli.round_or_entry")
    session.bound = made = session.store().branch(session.combat, query.title, query.entry, query.round)
    assert made.origin
    return said(session.lang, "cli.branched", title=made.title, origin=made.origin.title, entry=made.origin.entry)


def backup(session: Session, query: Backup) -> Reply:
    session.store().backup(query.file)
    return said(session.lang, "cli.backed_up", file=query.file)


def _listed(combat: Combat, chosen: Combat | None) -> Listed:
    title, is_chosen = combat.title, combat is chosen
    try:
        state, origin = combat.state, combat.origin
        began = combat.entry("1").time.astimezone().strftime("%Y-%m-%d %H:%M")
        parent = origin.title if origin else None
        return Listed(title, is_chosen, combat.archived, state.round, combat.last_entry, state.ended, began, parent)
    except Damaged:
        return Listed(title, is_chosen, combat.archived)


def _combats_text(listed: list[Listed], lang: Lang) -> list[Line]:
    head = ["", *(say(lang, f"cli.column.{name}") for name in ("title", "began", "round", "entries")), ""]
    rows: list[list[str | Span]] = [
        [
            "*" if each.chosen else "",
            Span(each.title, "strong" if each.chosen else "plain"),
            each.began,
            str(each.round or "-"),
            str(each.entries or "-"),
            Span(" / ".join(_remarks(each, lang)), "dim"),
        ]
        for each in listed
    ]
    return table(rows, head=head, right=(3, 4)) or [line(say(lang, "cli.no_combats"))]


def _remarks(combat: Listed, lang: Lang) -> list[str]:
    marks = {"ended": combat.ended, "archived": combat.archived, "damaged": combat.round is None}
    marks["branch"] = combat.branched_from is not None
    return [say(lang, f"cli.mark.{mark}", origin=combat.branched_from) for mark, holds in marks.items() if holds]
