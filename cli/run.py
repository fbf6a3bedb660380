"""`keeperlog run FILE`."""

from pathlib import Path

from keeperlog.cli.invocation import Invocation
from keeperlog.domain import limits
from keeperlog.notation.decoding import read_text
from keeperlog.notation.queries import Run
from keeperlog.projections.text import BLANK, line
from keeperlog.projections.wording import say


def main(invocation: Invocation, run: Run) -> int:
    script = read_text(run.file, limits.FILE_BYTES)
    console = invocation.console
    status = 0
    with invocation.open() as log:
        for number, reply in log.run(script, keep_going=run.keep_going, folder=Path(run.file).parent):
            if not reply.ok and not console.as_json:
                place = say(invocation.lang, "cli.at_line", file="stdin" if run.file == "-" else run.file, line=number)
                console.lines([line(place, style="strong")], error=True)
            console.reply(reply, line=number)
            if not console.as_json and reply.document is None and len(reply.lines) > 1:
                console.lines([BLANK])
            status = status or int(not reply.ok)
    return status
