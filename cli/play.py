"""`keeperlog play`: a prompt on a terminal, and otherwise a reader of lines."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from keeperlog._reply import Reply, refused
from keeperlog.api import Keeperlog
from keeperlog.cli.invocation import Invocation
from keeperlog.cli.prompt.seat import Seat, is_farewell
from keeperlog.cli.run import report
from keeperlog.domain import limits
from keeperlog.domain.refusal import Refusal
from keeperlog.notation.decoding import decode, read_text
from keeperlog.notation.queries import Play
from keeperlog.notation.quoting import is_blank

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def main(invocation: Invocation, play: Play) -> int:
    with invocation.open() as log:
        seat = Seat(invocation, log)
        if not invocation.console.as_json and _is_terminal(sys.stdin) and _is_terminal(sys.stdout, sys.stderr):
            from keeperlog.cli.prompt.table import Table

            with suppress(EOFError):
                Table(seat).sit()
            return 0
        return report(invocation, "-", _replies(invocation, log))


def _is_terminal(*streams: object) -> bool:
    return any(getattr(stream, "isatty", bool)() for stream in streams)


def _replies(invocation: Invocation, log: Keeperlog) -> Iterator[tuple[int, Reply]]:
    """Each line is answered as it arrives, so that a program can hold a conversation."""
    for number, data in enumerate(_lines(), 1):
        try:
            text = data if isinstance(data, str) else decode(data, "stdin")
        except Refusal as refusal:
            yield number, refused(refusal, invocation.lang)
            continue
        for typed in text.split("\n"):
            if is_farewell(typed):
                return
            if not is_blank(typed):
                yield number, log.play(typed)


def _lines() -> Iterator[bytes | str]:
    if sys.stdin is None:
        return
    source = sys.stdin.buffer
    opening = getattr(source, "peek", bytes)(0)
    if opening.startswith(_UTF16_MARKS) or b"\0" in opening:  # its lines do not end at a byte
        yield from read_text("-", limits.FILE_BYTES).split("\n")
    else:
        yield from source
