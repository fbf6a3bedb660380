"""The way back: from a result that was copied out of a chat to the faces that were rolled."""

import re

from keeperlog.domain import limits
from keeperlog.domain.names import fold
from keeperlog.domain.refusal import Invalid
from keeperlog.notation.bcdice.expression import parse

_RESULT = re.compile(
    r"\((?P<command>[-+*/()<>=?,0-9a-z]{3,400})\)\s*(?:故障ナンバー\[[0-9]+\]\s*)?"
    r"(?:->|[>→])\s*(?P<working>[-+*/()\[\],0-9a-z]+)"
)
_FACES = r"[0-9]{1,5}(?:,[0-9]{1,5})*(?![0-9])"


def faces_in(pasted: str) -> tuple[int, ...] | None:
    """The faces of every result in `pasted`, or None if it holds none, or one that its dice cannot give."""
    faces: list[int] = []
    for result in _RESULT.finditer(fold(pasted[: limits.TEXT_LENGTH])):
        working = result["working"]
        lists = re.findall(rf"\[({_FACES})\]", working) or re.findall(f"^{_FACES}", working)
        shown = [int(face) for listed in lists for face in listed.split(",")]
        try:
            parse(re.split("[<>=]", result["command"])[0]).text(shown)
        except Invalid:
            return None
        faces += shown
    return tuple(faces) or None
