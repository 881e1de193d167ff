"""An interaction that reads its payload only as far as it is asked to."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from bot.ui.components import Component

BUTTON = 2  # Discord's number for that type of component
_BY_SERVER, _BY_USER = "0", "1"  # the ways to install an app
_TYPES = {each.value: each for each in discord.InteractionType}
# What discord.py demands of a channel that it has not cached. Discord promises an interaction only part of one.
_CHANNEL_DEFAULTS = {
    "name": "",
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
    **dict.fromkeys(("position", "bitrate", "user_limit", "parent_id", "owner_id", "message_count", "member_count"), 0),
}


def buttons_in(components: Iterable[Component]) -> Iterator[tuple[str, str | None]]:
    """Yield each button's id and label. A link has no id, and is left out."""
    for part in components:
        if part["type"] == BUTTON and "custom_id" in part:
            yield part["custom_id"], part.get("label")
        elif "components" in part:
            yield from buttons_in(
                [*part["components"], part["accessory"]] if "accessory" in part else part["components"]
            )


class Pressed(NamedTuple):
    """The message whose button or menu was used."""

    id: int
    payload: dict[str, Any]

    @property
    def flags(self) -> discord.MessageFlags:
        return discord.MessageFlags._from_value(self.payload.get("flags", 0))

    @property
    def edited_at(self) -> datetime | None:
        return discord.utils.parse_time(self.payload.get("edited_timestamp"))

    @property
    def components(self) -> Iterable[Component]:
        components: Iterable[Component] = self.payload.get("components", ())
        return components


class Interaction(discord.Interaction[Any]):
    """Reads at once only what every answer needs.

    discord.py's objects for the message, the member and the channel cost more than a move does. They and all its other
    attributes are still there, and are made when one is first read.
    """

    __slots__ = ("_payload", "channel_id", "language_code", "player_id", "player_name", "pressed")
    channel_id: int | None

    def _from_data(self, data: Any) -> None:
        self._payload = data
        self.id = int(data["id"])
        self.type = _TYPES[data["type"]]
        self.data = data.get("data")
        self.token = data["token"]
        self.guild_id = int(data["guild_id"]) if data.get("guild_id") else None
        self.channel_id = int(data["channel"]["id"]) if "channel" in data else None
        self.language_code: str = data.get("locale", "en-US")
        member, message = data.get("member"), data.get("message")
        user = (member or data)["user"]
        self.player_id = int(user["id"])
        self.player_name: str = user.get("global_name") or user["username"]
        self._permissions = int(member.get("permissions", 0)) if member else 0
        self._app_permissions = int(data.get("app_permissions", 0))
        self.pressed = Pressed(int(message["id"]), message) if message else None

    @property
    def only_user_installed(self) -> bool:
        owners = self._payload.get("authorizing_integration_owners", {})
        return bool(owners.get(_BY_USER) == str(self.player_id) and owners.get(_BY_SERVER) != str(self.guild_id))

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_cs_"):  # one of discord.py's caches, which is empty
                raise AttributeError(name)
            super()._from_data(self._payload | {"channel": _CHANNEL_DEFAULTS | self._payload.get("channel", {})})
            return object.__getattribute__(self, name)
