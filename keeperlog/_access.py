"""What the players may ask, and what a confined sender may do. A new query is closed to both until it is listed."""

from keeperlog._session import Session
from keeperlog.domain.commands import Command, New
from keeperlog.domain.history_commands import HistoryCommand
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.words import words_of
from keeperlog.notation import queries as q
from keeperlog.notation.grammar import Statement

_OF_ONE_COMBAT = (q.Show, q.Round, q.Log, q.Search, q.Why, q.Diff, q.Stats, q.Verify, q.Export, q.Rules, q.Help)
_FOR_PLAYERS = (*_OF_ONE_COMBAT, q.Combats)
_FOR_THE_CONFINED = (*_OF_ONE_COMBAT, q.Options, Command, HistoryCommand)


class Denied(Refusal):
    """The line is sound, but not this sender's to give."""


def check_access(session: Session, statement: Statement) -> None:
    if session.viewer == "players":
        if not isinstance(statement, _FOR_PLAYERS):
            raise Denied("cli.keeper_only", command=statement.verb)
        if isinstance(statement, q.Export) and statement.format in ("script", "events"):
            raise Denied("cli.keeper_only_export", format=statement.format)
    if session.confined:
        _check_confined(statement)


def _check_confined(statement: Statement) -> None:
    every_combat = isinstance(statement, q.Stats) and statement.all
    if not isinstance(statement, _FOR_THE_CONFINED) or isinstance(statement, New) or every_combat:
        raise Denied("cli.confined", command=statement.verb)
    for word in words_of(type(statement)):
        value = getattr(statement, word.field)
        if word.kind == "file" and value is not None:
            raise Denied("cli.no_files", option=f"--{word.flag}")
        if word.kind == "line":
            for inner in value if word.many else [value]:
                _check_confined(inner)
