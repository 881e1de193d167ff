"""Keeps discord.py's cache to each server's ID, as an interaction brings all else that the bot needs."""

from typing import Any

import discord

# discord.py has no option for this, so its parsers are changed. It skips an event that has none.
_HEARD = ("READY", "RESUMED", "INTERACTION_CREATE", "GUILD_CREATE", "GUILD_DELETE", "GUILD_MEMBERS_CHUNK")
_KEPT = ("id", "unavailable", "members")  # of the members, discord.py keeps only the bot
# What discord.py demands of a channel that it has not cached. Discord promises an interaction only part of one.
_CHANNEL_DEFAULTS = {
    "name": "",
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
    **dict.fromkeys(("position", "bitrate", "user_limit", "parent_id", "owner_id", "message_count", "member_count"), 0),
}


def keep_small(client: discord.Client) -> None:
    """Make discord.py drop the events, and the parts of a server, that the bot has no use for."""
    parsers = client._connection.parsers
    for event in parsers.keys() - _HEARD:
        del parsers[event]
    parse_server, parse_interaction = parsers["GUILD_CREATE"], parsers["INTERACTION_CREATE"]

    def bare_server(data: dict[str, Any]) -> None:
        parse_server({key: data[key] for key in _KEPT if key in data})

    def interaction_with_whole_channel(data: dict[str, Any]) -> None:
        parse_interaction(data | {"channel": _CHANNEL_DEFAULTS | data.get("channel", {})})

    parsers.update(GUILD_CREATE=bare_server, INTERACTION_CREATE=interaction_with_whole_channel)
