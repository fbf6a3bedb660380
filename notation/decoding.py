"""The one place where files become text, however they were saved."""

import codecs
import re
import sys
from pathlib import Path

from keeperlog.domain.refusal import Invalid

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_END_OF_FILE = "\x1a"  # older Windows tools leave one at the end
# Escape is let through, so that the line that holds it is refused, and not the whole file.
_BINARY = "[\x00-\x08\x0e-\x1a\x1c-\x1f]"
# cp932 reads almost any bytes. These are what it makes of those that are not Japanese.
_NOT_JAPANESE = "[\x80\ue000-\uf8ff]"


def read_text(path: str, limit: int) -> str:
    """The text of a file of at most `limit` bytes. The path `-` is standard input."""
    try:
        data = _read(path, limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise Invalid("file.missing", source=path) from None
    except IsADirectoryError:
        raise Invalid("file.folder", source=path) from None
    except (OSError, ValueError) as error:
        raise Invalid("file.unreadable", source=path, cause=getattr(error, "strerror", None) or str(error)) from None
    source = "stdin" if path == "-" else path
    if len(data) > limit:
        raise Invalid("file.too_large", source=source, limit=limit)
    return decode(data, source)


def decode(data: bytes, source: str) -> str:
    """UTF-8, UTF-16 or Shift_JIS as text whose lines end in LF. `source` names the file in a refusal."""
    text = _with_newlines(_decoded(data, source)).removesuffix(_END_OF_FILE)
    if control := re.search(_BINARY, text):
        raise Invalid("file.binary", source=source, line=_last_line(text[: control.start()]))
    return text.replace("\n\ufeff", "\n")  # files that were joined each bring their mark


def _read(path: str, size: int) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(size) if sys.stdin else b""
    with Path(path).open("rb") as file:
        return file.read(size)


def _decoded(data: bytes, source: str) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _strictly(data.removeprefix(mark), encoding, source).lstrip("\ufeff")
    if b"\0" in data:
        return _unmarked_utf16(data, source)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        # UTF-8 with one bad byte often passes for cp932 too, as nonsense.
        if not _mostly_utf8(data) and (text := _shift_jis(data, error.start, source)) is not None:
            return text
    return _strictly(data, "utf-8", source)


def _strictly(data: bytes, encoding: str, source: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _last_line(data[: error.start].decode(encoding, "replace"))
        raise Invalid("file.undecodable", source=source, line=line) from None


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    japanese = len(re.findall("[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]", text))
    return japanese > text.count("\ufffd")


def _shift_jis(data: bytes, utf8_stopped_at: int, source: str) -> str | None:
    try:
        text = data.decode("cp932")
    except UnicodeDecodeError as error:
        # Whichever reading got further shows where the damage is.
        return _strictly(data, "cp932", source) if error.start > utf8_stopped_at else None
    return None if re.search(_NOT_JAPANESE, text) else text


def _unmarked_utf16(data: bytes, source: str) -> str:
    """The zero bytes of ASCII and of line ends give the byte order away."""
    readings = []
    for encoding in ("utf-16-le", "utf-16-be"):
        try:
            readings.append(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    text = max(readings, key=_familiar, default="")
    if _familiar(text) * 4 <= len(text):
        raise Invalid("file.binary", source=source, line=_last_line(data[: data.index(0)].decode("latin-1")))
    return text


def _familiar(text: str) -> int:
    return len(re.findall("[\t\n\r -~\u3000-\u30ff\uff01-\uff5e]", text))


def _with_newlines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _last_line(text: str) -> int:
    return _with_newlines(text).count("\n") + 1
