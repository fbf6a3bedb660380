"""The result of `sql` as a table, as CSV or as JSON."""

import csv
import io
from collections.abc import Iterator, Sequence

import msgspec

from keeperlog.projections.sql.rows import searchable
from keeperlog.projections.sql.statement import ResultSet
from keeperlog.projections.sql.worker import Value
from keeperlog.projections.text.layout import Line, Span, line, table
from keeperlog.projections.wording import Lang, say

_WIDEST_CELL = 200


def result_table(result: ResultSet, lang: Lang) -> list[Line]:
    columns = range(len(result.columns))
    numeric = {at for at in columns if not any(isinstance(row[at], str) for row in result.rows)}
    rows = [[_cell(value) for value in row] for row in result.rows]
    count = line(say(lang, "sql.rows", count=len(rows)), style="dim")
    return [*table([[Span(_cell(name), "dim") for name in result.columns], *rows], right=numeric), count]


def result_csv(result: ResultSet) -> Iterator[str]:
    for row in (result.columns, *result.rows):
        text = io.StringIO()
        csv.writer(text).writerow(map(_inert, row))
        yield text.getvalue().removesuffix("\r\n") + "\n"


def result_json(result: ResultSet) -> Iterator[str]:
    """An array with an object on each line."""
    keys = _distinct(result.columns)
    yield "["
    for at, row in enumerate(result.rows):
        yield (",\n " if at else "") + msgspec.json.encode(dict(zip(keys, row, strict=True))).decode()
    yield "]\n"


def _cell(value: Value) -> str:
    text = "" if value is None else " ".join(str(value).splitlines())
    return text if len(text) <= _WIDEST_CELL else f"{text[:_WIDEST_CELL]}..."


def _inert(value: Value) -> Value:
    """A spreadsheet runs a cell that begins like a formula, even in full width or after spaces."""
    if isinstance(value, str) and (
        value.startswith(("\t", "\r")) or searchable(value).lstrip().startswith(tuple("=+-@"))
    ):
        return f"'{value}"
    return value


def _distinct(columns: Sequence[str]) -> list[str]:
    keys: list[str] = []
    for column in columns:
        key, times = column, 1
        while key in keys:
            times += 1
            key = f"{column}_{times}"
        keys.append(key)
    return keys
