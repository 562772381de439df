"""Checks recorded exchanges against the OpenAPI description.

Usage: check_replies.py OPENAPI EXCHANGES, where EXCHANGES is a JSON array of {method, route, status, request, reply}.
Fails if an exchange does not fit, or if a described operation never succeeded.
"""

import json
import sys
from pathlib import Path
from typing import Any

import jsonschema
import yaml


def close_objects(schema: Any) -> None:
    """Replies may gain members, so the description leaves objects open; here, an undescribed member is a fault."""
    if isinstance(schema, dict):
        if "properties" in schema:
            schema.setdefault("additionalProperties", False)
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            close_objects(part)


def main(description: Path, recording: Path) -> int:
    api = yaml.safe_load(description.read_text(encoding="utf-8"))
    close_objects(api)
    resolver = jsonschema.RefResolver(description.resolve().as_uri(), api)
    # Single sign-on takes a provider, and a redirect has nothing to check.
    unproven = {(method, route) for route, item in api["paths"].items() for method, operation in item.items()
                if "200" in operation["responses"] and "sso" not in operation.get("tags", [])}
    faults: list[str] = []

    def check(place: str, part: dict[str, Any], value: Any) -> None:
        if "$ref" in part:
            part = resolver.resolve(part["$ref"])[1]
        if "application/json" in part["content"]:
            validator = jsonschema.Draft202012Validator(part["content"]["application/json"]["schema"], resolver)
            faults.extend(f"{place}: {error.json_path}: {error.message}" for error in validator.iter_errors(value))

    for exchange in json.loads(recording.read_text(encoding="utf-8")):
        method, route, status = exchange["method"].lower(), exchange["route"], str(exchange["status"])
        operation = api["paths"][route][method]
        response = operation["responses"][status if status == "200" else "default"]
        check(f"{method} {route} {status}", response, exchange["reply"])
        if status == "200":
            unproven.discard((method, route))
        if exchange["request"] is not None:
            check(f"{method} {route} request", operation["requestBody"], exchange["request"])
    faults.extend(f"{method} {route} never succeeded" for method, route in sorted(unproven))
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
