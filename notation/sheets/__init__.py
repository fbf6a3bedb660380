"""Character sheets as players bring them. Each format's module fills a `Draft`, and `character` makes sense of it."""

import json
import re
from collections.abc import Callable

from keeperlog.domain.refusal import Invalid
from keeperlog.notation.sheets import ccfolia, charaeno, hokanjo_json, hokanjo_text, iachara
from keeperlog.notation.sheets.ccfolia import write_ccfolia
from keeperlog.notation.sheets.character import Character, finished
from keeperlog.notation.sheets.draft import JsonRecord, SheetDraft, SheetNote

__all__ = ["Character", "SheetNote", "read_sheet", "write_ccfolia"]

# A reader returns None for what is not its format.
_JSON_READERS: tuple[Callable[[JsonRecord], SheetDraft | None], ...] = (ccfolia.read, hokanjo_json.read, charaeno.read)
_TEXT_READERS: tuple[Callable[[list[str]], SheetDraft | None], ...] = (iachara.read, hokanjo_text.read)

_AS_TYPED = str.maketrans("“”\u3000\xa0", '""  ')  # what a chat or a word processor does to JSON


def read_sheet(text: str) -> Character:
    """The character on a 6th-edition sheet, whose format is told from its content."""
    # Copied from a chat, a sheet comes inside a code fence. Its lines are blanked, so that the rest keep their numbers.
    text = re.sub(r"(?m)^```[a-z]*|```$", "", text.removeprefix("\ufeff"))
    if re.match(r"\s*\{", text):
        record = _json(text)
        drafts = (read(record) for read in _JSON_READERS)
    else:
        lines = text.splitlines()
        drafts = (read(lines) for read in _TEXT_READERS)
    draft = next(filter(None, drafts), None)
    if draft is None:
        raise Invalid("sheet.unknown_format")
    return finished(draft)


def _json(text: str) -> JsonRecord:
    """Numbers stay text, since half of the formats write them so anyway."""
    line = 1
    for attempt in (text, text.translate(_AS_TYPED)):
        try:
            return JsonRecord(json.loads(attempt, strict=False, parse_int=str, parse_float=str, parse_constant=str))
        except json.JSONDecodeError as error:
            line = max(line, error.lineno)
        except RecursionError:  # how deep is too deep depends on the version of Python
            break
    raise Invalid("sheet.broken_json", line=line)
