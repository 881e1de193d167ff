"""Who used a command or pressed a button, and where."""

from typing import NamedTuple


class Invoker(NamedTuple):
    player_id: int
    guild_id: int | None = None
    name: str = ""  # their display name, which unlike a nickname is the same in every server
    manager: bool = False  # has Manage Server or Manage Messages here
    language: str = ""
    channel_id: int = 0
    administrator: bool = False  # has Administrator, and so sees every channel
