"""The answer to one line. Its JSON and its text are each made only when they are asked for."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import msgspec

from keeperlog.domain.refusal import Refusal
from keeperlog.domain.state import State
from keeperlog.projections.text import Line, line, plain
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang, say


class Reply:
    def __init__(
        self,
        view: Callable[[], object],
        lines: Callable[[], list[Line]],
        *,
        ok: bool = True,
        refusal: Refusal | None = None,
        document: Iterable[str] | None = None,
    ) -> None:
        self.ok = ok and refusal is None
        self.refusal = refusal
        self.document = document  # an export, in pieces; it may be read only once, while the store is open
        self.warning: str | None = None  # set if the reply covers only the undamaged part of a log
        self._view = view
        self._lines = lines

    @cached_property
    def view(self) -> Any:
        """The projection that `data` is made from."""
        return self._view()

    @cached_property
    def data(self) -> dict[str, Any]:
        """What `--json` prints."""
        warning = {"warning": self.warning} if self.warning else {}
        return {"ok": self.ok, **msgspec.to_builtins(self.view), **warning}

    @cached_property
    def lines(self) -> list[Line]:
        """The text, in spans that name their style."""
        return self._lines()

    @property
    def text(self) -> str:
        return plain(self.lines)

    def json(self, **more: object) -> bytes:
        """`data` on one line, in UTF-8."""
        encoded = msgspec.json.encode(self.data | more)
        for separator in "\x85\u2028\u2029":  # legal in JSON, but some readers end a line at them
            encoded = encoded.replace(separator.encode(), b"\\u%04x" % ord(separator))
        return encoded

    def __repr__(self) -> str:
        return f"<Reply {self.refusal.reason if self.refusal else 'ok' if self.ok else 'failed'}>"


def said(lang: Lang, key: str, /, **facts: object) -> Reply:
    """One sentence, whose facts are its JSON."""
    return Reply(lambda: facts, lambda: [line(say(lang, key, **facts))])


def document(pieces: Iterable[str]) -> Reply:
    """Text to be saved or piped exactly as it is."""
    reply: Reply = Reply(
        lambda: {"text": "".join(pieces)},
        lambda: [line(each) for each in reply.data["text"].removesuffix("\n").split("\n")],
        document=pieces,
    )
    return reply


def refused(refusal: Refusal, lang: Lang, viewer: Viewer = "keeper", state: State | None = None) -> Reply:
    from keeperlog.projections.refusals import refusal_text, refusal_view

    view = refusal_view(refusal, lang, viewer, state)
    return Reply(lambda: view, lambda: refusal_text(view, lang), refusal=refusal)
