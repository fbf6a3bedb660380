"""A frame as its difference from the one before, which `static/patch.js` applies."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

Keys = tuple[str | int, ...]  # that lead to a value in a frame
Patch = list[tuple[Keys, Any]]


def patch_of(old: object, new: object) -> Patch:
    return [] if old == new else list(_differences(old, new, ()))


def _differences(old: object, new: object, path: Keys) -> Iterator[tuple[Keys, object]]:
    parts: Iterator[tuple[str | int, object, object]]
    if isinstance(old, Struct) and isinstance(new, Struct) and type(old) is type(new) and _writes_every_field(new):
        parts = zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True)
    elif isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        parts = zip(new, old.values(), new.values(), strict=True)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        parts = zip(range(len(new)), old, new, strict=True)
    else:
        yield path, new
        return
    for key, was, value in parts:
        if was is not value and was != value:
            yield from _differences(was, value, (*path, key))


def _writes_every_field(struct: Struct) -> bool:
    return not (struct.__struct_config__.omit_defaults or struct.__struct_config__.array_like)
