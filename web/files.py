"""The page's own files. They are read once, so no request ever names a path."""

from functools import cache
from pathlib import Path

MEDIA = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


@cache
def static_files() -> dict[str, str]:
    paths = (Path(__file__).parent / "static").iterdir()
    return {path.name: path.read_text(encoding="utf-8") for path in paths if path.suffix[1:] in MEDIA}
