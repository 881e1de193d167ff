"""A message as a person reads it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tools.loopback.payloads import Json

EPHEMERAL, LOADING = 64, 128


def walk(components: list[Json]) -> Iterator[Json]:
    for node in components:
        yield node
        if "components" in node:
            yield from walk(node["components"])
        if "accessory" in node:
            yield node["accessory"]


@dataclass(frozen=True)
class Message:
    """One version of a message. An edit makes a new one with the same id."""

    payload: Json

    @property
    def id(self) -> str:
        return str(self.payload["id"])

    @property
    def private(self) -> bool:
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def files(self) -> list[str]:
        return [each["filename"] for each in self.payload["attachments"]]

    @cached_property
    def text(self) -> str:
        return "\n".join([node["content"] for node in walk(self.payload["components"]) if "content" in node])

    @cached_property
    def buttons(self) -> dict[str, str]:
        """The enabled ones, as label to custom id."""
        nodes = walk(self.payload["components"])
        return {node["label"]: node["custom_id"] for node in nodes if node["type"] == 2 and not node.get("disabled")}

    def button(self, label: str) -> str | None:
        """The custom id of the first enabled button whose label starts so."""
        return next((custom_id for name, custom_id in self.buttons.items() if name.startswith(label)), None)
