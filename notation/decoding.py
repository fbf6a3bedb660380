"""The one place where bytes become text, however they were saved."""

import re

from keeperlog.domain.refusal import Invalid

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932"]
_MESS = 1.0  # the library's own bound turns away a sheet's ruled lines and full-width marks
_END_OF_FILE = "\x1a"  # older Windows tools leave one at the end


def decode(data: bytes, source: str) -> str:
    """Reads UTF-8, UTF-16 or Shift_JIS as text whose lines end in LF. `source` names the file in a refusal."""
    from charset_normalizer import from_bytes  # slow to import, and most lines read no file

    if (text := from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MESS).best()) is None:
        raise Invalid("file.not_text", source=source)
    return re.sub("(?:\r{0,2}\n|\r)\ufeff?", "\n", str(text)).removesuffix(
        _END_OF_FILE
    )  # joined files bring their marks
