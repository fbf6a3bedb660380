"""The OpenAPI file, made from the operations and their Structs. Run as a module, it prints the file."""

import json
import sys
from inspect import getdoc
from typing import Any

import msgspec

from keeperlog.web.messages import Asking, Patched, Refused
from keeperlog.web.operations import OPERATIONS, PREFIX, Operation

Schema = dict[str, Any]

_BEARERS = ["keeper", "seats", "players"]


def openapi() -> str:
    bodies = [each.takes for each in OPERATIONS if each.method == "POST"]
    kinds: list[type] = list(dict.fromkeys([Refused, Patched, *bodies, *(each.gives for each in OPERATIONS)]))
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Keeperlog", "version": "1"},
        "servers": [{"url": PREFIX}],
        "security": [{"bearer": []}, {"link": []}],
        "paths": {each.path: {each.method.lower(): _described(each, schemas)} for each in OPERATIONS},
        "components": {
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "link": {"type": "apiKey", "in": "query", "name": "token"},
            },
            "schemas": dict(sorted(components.items())),
        },
    }
    return json.dumps(document, indent=1) + "\n"


def _described(operation: Operation, schemas: dict[type, Schema]) -> Schema:
    def content(kind: type, media: str = "application/json") -> Schema:
        return {"content": {media: {"schema": schemas[kind]}}}

    posted = operation.method == "POST"
    return {
        "operationId": operation.run.__name__,
        "summary": getdoc(operation.run),
        "tags": _BEARERS[: _BEARERS.index(operation.open_to) + 1],
        "parameters": _parameters(Asking if posted else operation.takes, operation.path),
        **({"requestBody": {"required": True, **content(operation.takes)}} if posted else {}),
        "responses": {
            "200": {"description": "OK", **content(operation.gives, operation.media)},
            "default": {"description": getdoc(Refused), **content(Refused)},
        },
    }


def _parameters(kind: type, path: str) -> list[Schema]:
    schema = msgspec.json.schema(kind)["$defs"][kind.__name__]
    return [
        {"name": name, "in": "path" if f"{{{name}}}" in path else "query", "required": name in schema["required"]}
        | {"schema": field}
        for name, field in schema["properties"].items()
    ]


if __name__ == "__main__":
    sys.stdout.write(openapi())
