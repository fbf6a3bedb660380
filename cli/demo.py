"""`keeperlog demo`: a sample fight, in a store that is thrown away."""

from pathlib import Path
from tempfile import TemporaryDirectory

from keeperlog.cli.invocation import Invocation
from keeperlog.notation.queries import Demo
from keeperlog.projections.text.layout import BLANK, line

DATA = Path(__file__).parent / "data"
_CAPTION = "## "


def main(invocation: Invocation, demo: Demo) -> int:
    script = (DATA / f"demo.{invocation.lang}.txt").read_text(encoding="utf-8")
    typed, console, shown = script.split("\n"), invocation.console, 0
    with (
        TemporaryDirectory(prefix="keeperlog-") as folder,
        Invocation(console, invocation.lang, str(Path(folder, "demo.db"))).open() as client,
    ):
        for number, reply in client.run(script, keep_going=False, folder=DATA):
            if not console.as_json:
                captions = [text.removeprefix(_CAPTION) for text in typed[shown:number] if text.startswith(_CAPTION)]
                console.lines(each for caption in captions for each in (BLANK, line(caption, style="heading")))
                console.lines([BLANK, line(f"> {typed[number - 1]}", style="strong")])
            console.reply(reply, line=number)
            shown = number
            if not reply.ok:
                return 1
    return 0
