"""A slash command typed on one line, which the simulator's page would post as chat."""

import re
import shlex
from typing import Any

Json = dict[str, Any]


def typed_command(line: str, catalogue: list[Json]) -> Json:
    """The page's own request for it. Values come in the order of the options, or after `name:`."""
    for entry in catalogue:
        name = r"\s+".join(map(re.escape, entry["path"]))
        if found := re.fullmatch(rf"/{name}(\s.*)?", line.strip(), re.IGNORECASE | re.DOTALL):
            return {
                "command_id": entry["commandId"],
                "path": entry["path"],
                "schema_fingerprint": entry["schemaFingerprint"],
                "options": _options(found[1] or "", {option["name"]: option for option in entry["options"]}),
            }
    raise ValueError("There is no such command")


def _options(text: str, declared: dict[str, Json]) -> Json:
    unnamed, *named = re.split(rf"\s({'|'.join(declared) or '(?!)'}):", text, flags=re.IGNORECASE)
    given = {name.lower(): value.strip() for name, value in zip(named[::2], named[1::2], strict=True)}
    free, values = [name for name in declared if name not in given], shlex.split(unnamed)
    if len(values) > len(free):
        raise ValueError("That is more values than the command has options")
    given |= dict(zip(free, values, strict=False))
    return {name: _value(value, declared[name]) for name, value in given.items()}


def _value(text: str, option: Json) -> object:
    if choices := option["choices"]:
        for choice in choices:
            if text.lower() in (choice["name"].lower(), str(choice["value"]).lower()):
                return choice["value"]
        raise ValueError(f"{option['name']} is one of {', '.join(str(choice['value']) for choice in choices)}")
    if option["type"] == "boolean":
        return {"true": True, "false": False}.get(text.lower(), text)
    return text
