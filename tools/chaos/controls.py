"""Reading a screen by the ids of its controls, so that no wording matters."""

import inspect
from functools import cache, lru_cache
from typing import NamedTuple

from bot import features
from tools.loopback.message import walk
from tools.loopback.payloads import Json


class Control(NamedTuple):
    action: str
    args: dict[str, str]  # under the names that its handler gives them
    node: Json


@cache
def _parameters() -> dict[str, list[str]]:
    classes = [kind for module in features.modules("cog") for kind in vars(module).values() if inspect.isclass(kind)]
    handlers = [member for kind in classes for member in vars(kind).values() if hasattr(member, "action")]
    return {handler.action: list(inspect.signature(handler).parameters)[2:] for handler in handlers}


@lru_cache(4_096)
def read_id(custom_id: str) -> tuple[str, dict[str, str]]:
    action, *words = custom_id.split(":")
    return action, dict(zip(_parameters()[action], words, strict=False))


def controls(components: list[Json]) -> list[Control]:
    """The enabled ones."""
    nodes = [node for node in walk(components) if "custom_id" in node and not node.get("disabled")]
    return [Control(*read_id(node["custom_id"]), node) for node in nodes]
