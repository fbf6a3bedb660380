"""Files that are streamed: an export on its way out, and one on its way in."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from keeperlog.domain.refusal import Invalid

_DATABASE_MARKS = (b"SQLite format 3\0", b"\x37\x7f\x06")  # a database, and its write-ahead log
_LONGEST_LINE = 256 * 1024 * 1024


def save(file: str, pieces: Iterable[str]) -> None:
    """The file takes its name only when it is whole, so a failure leaves an earlier export as it was."""
    try:
        path = Path(file).expanduser()
        if path.exists() and not path.is_file():  # a pipe or a device, which cannot be replaced
            _write(path, pieces)
        else:
            _replace(path.resolve(), pieces)
    except (OSError, ValueError, RuntimeError) as error:
        raise Invalid("cli.cannot_write", file=file, cause=_cause(error)) from None


def lines_of(file: str) -> Iterator[bytes]:
    """The path `-` is standard input."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as opened:
            while line := opened.readline(_LONGEST_LINE):
                yield line
    except (FileNotFoundError, NotADirectoryError):
        raise Invalid("file.missing", source=file) from None
    except IsADirectoryError:
        raise Invalid("file.folder", source=file) from None
    except (OSError, ValueError) as error:
        raise Invalid("file.unreadable", source=file, cause=_cause(error)) from None


def _replace(path: Path, pieces: Iterable[str]) -> None:
    if path.exists():
        with path.open("r+b") as old:
            if old.read(16).startswith(_DATABASE_MARKS):
                raise Invalid("cli.output_is_store", file=str(path))
    unfinished = path.with_name(f".keeperlog-{os.urandom(6).hex()}")
    try:
        _write(unfinished, pieces)
        if path.exists():
            unfinished.chmod(path.stat().st_mode)
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
