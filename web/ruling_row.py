"""The page's row for a ruling and the table's dice, added to whichever line is played next."""

from msgspec.structs import asdict, replace

from keeperlog.domain.commands import Command
from keeperlog.domain.history_commands import HistoryCommand
from keeperlog.domain.refusal import Ambiguous
from keeperlog.notation.grammar import Statement
from keeperlog.notation.lines import parse_words
from keeperlog.web.messages import RulingRow


def with_row(statement: Statement, row: RulingRow) -> tuple[Statement, list[str]]:
    """Adds what the statement can take, and names the fields that it took. A query takes none."""
    if not isinstance(statement, Command | HistoryCommand):
        return statement, []
    given = {field: value for field, value in asdict(_read(row)).items() if value and hasattr(statement, field)}
    for field, value in given.items():
        own = getattr(statement, field)
        if field == "rolls":
            given[field] = own + value
        elif own and own != value:
            raise Ambiguous(f"web.twice.{field}")
    return replace(statement, **given), list(given)


def _read(row: RulingRow) -> Statement:
    """Reads the fields as the options of a line, so that they are spelt and checked in the same way."""
    options = [f"--{flag}={value}" for flag, value in (("mod", row.mod), ("why", row.why)) if value]
    options += [f"--roll={faces}" for faces in row.rolls]
    return parse_words(["pass", *options, *(["--secret"] if row.secret else [])]).statement
