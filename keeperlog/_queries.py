"""Sends each query to the function that answers it. Only that function's module is imported."""

from collections.abc import Callable
from importlib import import_module

from keeperlog._reply import Reply, refused
from keeperlog._session import Session
from keeperlog.notation.queries import Program, Query
from keeperlog.notation.usage import Usage
from keeperlog.store.entry import Damaged

# Each is `keeperlog._MODULE:FUNCTION`, and takes the session and the query.
ANSWERS = {
    "show": "moments:show", "why": "moments:why", "diff": "moments:diff", "help": "moments:explain",
    "options": "previewing:options", "rules": "rules:rules",
    "round": "ledger:tell_round", "log": "ledger:log", "search": "ledger:search", "stats": "ledger:stats",
    "sql": "ledger:sql", "tables": "ledger:tables", "verify": "audit:verify",
    "combats": "chores:combats", "use": "chores:use", "rename": "chores:rename", "archive": "chores:archive",
    "branch": "chores:branch", "backup": "chores:backup",
    "export": "transfer:export", "import": "transfer:import_events",
}  # fmt: skip


def ask(session: Session, query: Query, *, dry_run: bool) -> Reply:
    if isinstance(query, Program):
        raise Usage("cli.command_line_only", command=query.verb)
    if dry_run:
        raise Usage("cli.no_dry_run", command=query.verb)
    module, _, function = ANSWERS[query.verb].partition(":")
    answer: Callable[[Session, Query], Reply] = getattr(import_module(f"keeperlog._{module}"), function)
    try:
        return answer(session, query)
    except Damaged:
        if module not in ("moments", "ledger") or not session.has_combat:
            raise
        intact = session.intact()
        return with_damage(answer(intact, query), intact)


def with_damage(reply: Reply, session: Session) -> Reply:
    """What comes before a damaged entry can still be read, but never passes for the whole."""
    if damage := session.combat.damage:
        reply.warning = refused(damage, session.lang, session.viewer).data["message"]
    return reply
