"""`verify`: the store's audit, told to the keeper or to the players."""

from msgspec import Struct

from keeperlog._reply import Reply, refused
from keeperlog._session import Session
from keeperlog.domain.refusal import Refusal
from keeperlog.notation.queries import Verify
from keeperlog.projections.entries import EntryView, entry_view
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.ledger.check import check_tables
from keeperlog.projections.text import Line, indented, line
from keeperlog.projections.wording import Lang, say
from keeperlog.store.entry import Seed, Verification, short_seal


class Sealed(Struct, frozen=True):
    entry: int
    in_force: bool


class Audit(Struct, frozen=True):
    entries: int
    counts: dict[str, int]  # of rows, snapshots and dice; empty for the players, who could count secret rolls by them
    seal: str
    seeds: tuple[Seed, ...]
    sealed: Sealed | None  # the entry that bears the seal asked about
    undone: tuple[EntryView, ...]  # entries with rolls that are no longer in force
    undone_unseen: int  # more of them, which the viewer may not see


def verify(session: Session, query: Verify) -> Reply:
    found = session.combat.verify(query.seal, session.progress)
    fault = Refusal(found.fault.reason, entry=found.fault.entry or 0, row=found.fault.row) if found.fault else None
    if fault := fault or check_tables(session.store(), session.combat):
        return _failed(session, fault, found)
    audit = _audit(session, found)
    return Reply(lambda: audit, lambda: _audit_text(audit, session.lang))


def _failed(session: Session, fault: Refusal, found: Verification) -> Reply:
    told = refused(fault, session.lang)
    return Reply(
        lambda: {**told.data, "entry": fault.facts.get("entry") or None, "entries": found.entries},
        lambda: [told.lines[0], line(say(session.lang, "cli.sound_before", entries=found.entries)), *told.lines[1:]],
        refusal=fault,
    )


def _audit(session: Session, found: Verification) -> Audit:
    combat, keeper = session.combat, session.viewer == "keeper"
    # What the players may see of an undone roll is judged by what they know now, not by an undone `reveal`.
    now = combat.state
    views = (
        entry_view(entry, now, combat.state_after(entry) if keeper else now, session.viewer, session.lang)
        for entry in (combat.entry(f"{rolls.number}.{rolls.revision}") for rolls in found.undone)
    )
    undone = tuple(view for view in views if view)
    counted = ("rows", "snapshots", "dice", "sealed_dice", "table_dice") if keeper else ()
    return Audit(
        entries=found.entries,
        counts={name: getattr(found, name) for name in counted},
        seal=short_seal(found.seal),
        seeds=combat.seeds(),
        sealed=Sealed(found.sealed.number, found.sealed_in_force) if found.sealed else None,
        undone=undone,
        undone_unseen=len(found.undone) - len(undone),
    )


def _audit_text(audit: Audit, lang: Lang) -> list[Line]:
    if audit.counts:
        lines = [line(say(lang, "cli.verified", entries=audit.entries, **audit.counts), style="good")]
        lines.append(line(say(lang, "cli.dice_checked", **audit.counts)))
    else:
        lines = [line(say(lang, "cli.verified_briefly"), style="good")]
    if audit.sealed:
        key = "cli.seal_stands" if audit.sealed.in_force else "cli.seal_replaced"
        lines.append(line(say(lang, key, entry=audit.sealed.entry), style="good" if audit.sealed.in_force else "warn"))
    lines.append(line(say(lang, "cli.latest_seal", seal=audit.seal)))
    for seed in audit.seeds:
        lines.append(line(say(lang, "cli.commitment", commitment=seed.commitment), style="dim"))
        lines += [line(say(lang, "cli.seed", seed=seed.text))] if seed.text is not None else []
    if audit.undone or audit.undone_unseen:
        lines.append(line(say(lang, "cli.undone_rolls"), style="heading"))
        lines += indented(each for view in audit.undone for each in entry_text(view, lang, awaited=False))
    if audit.undone_unseen:
        lines.append(line("  ", say(lang, "cli.undone_unseen", count=audit.undone_unseen)))
    return lines
