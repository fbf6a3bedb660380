"""The one place where bytes become text, however they were saved."""

import re

from keeperlog.domain.refusal import Invalid

# Each with its rank, where several fit: sound UTF-8 is no accident, and nearly any bytes pass for unmarked UTF-16.
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "cp932": 1, "utf_16_le": 2, "utf_16_be": 2}
_MESS = 2.0  # the library's own bound turns away a sheet's ruled lines and full-width marks
_LINE_END = re.compile("(?:\r{0,2}\n|\r)\ufeff?")  # joined files bring their marks
_END_OF_FILE = "\x1a"  # older Windows tools leave one at the end


def decode(data: bytes, source: str) -> str:
    """Reads UTF-8, UTF-16 or Shift_JIS as text whose lines end in LF. `source` names the file in a refusal."""
    from charset_normalizer import from_bytes  # slow to import, and most lines read no file

    readings = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=_MESS)
    if (text := min(readings, key=lambda each: _ENCODINGS[each.encoding], default=None)) is None:
        raise Invalid("file.not_text", source=source)
    return _LINE_END.sub("\n", str(text)).removesuffix(_END_OF_FILE)
