"""A frame as its difference from the one before, which `static/patch.js` applies."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

Keys = tuple[str | int, ...]  # that lead to a value in a frame
Patch = list[tuple[Keys, Any]]


def patch_of(old: object, new: object) -> Patch:
    return list(_differences(old, new, ()))


def _differences(old: object, new: object, path: Keys) -> Iterator[tuple[Keys, object]]:
    if old is new or old == new:
        return
    if isinstance(new, Struct) and type(old) is type(new) and _writes_every_field(new):
        for field, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
            yield from _differences(getattr(old, field), getattr(new, field), (*path, key))
    elif isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key, value in new.items():
            yield from _differences(old[key], value, (*path, key))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for at, value in enumerate(new):
            yield from _differences(old[at], value, (*path, at))
    else:
        yield path, new


def _writes_every_field(struct: Struct) -> bool:
    return not (struct.__struct_config__.omit_defaults or struct.__struct_config__.array_like)
