"""Keeps discord.py's cache to each server's ID, as an interaction brings all else that the bot needs."""

from typing import Any

import discord
from discord.ext import commands

from bot.chat.interaction import Interaction

# discord.py has no option for this, so its parsers are changed. It skips an event that has none.
_HEARD = ("READY", "RESUMED", "INTERACTION_CREATE", "GUILD_CREATE", "GUILD_DELETE", "GUILD_MEMBERS_CHUNK")
_KEPT = ("id", "unavailable", "members")  # of the members, discord.py keeps only the bot
_FOR_COMMANDS = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)


def keep_small(client: commands.AutoShardedBot) -> None:
    """Make discord.py drop the events, and the parts of a server, that the bot has no use for."""
    parsers = client._connection.parsers
    for event in parsers.keys() - _HEARD:
        del parsers[event]
    parse_server = parsers["GUILD_CREATE"]

    def bare_server(data: dict[str, Any]) -> None:
        parse_server({key: data[key] for key in _KEPT if key in data})

    def lazy_interaction(data: Any) -> None:
        interaction = Interaction(data=data, state=client._connection)
        if interaction.type in _FOR_COMMANDS:
            client.tree._from_interaction(interaction)
        else:
            client.dispatch("press", interaction)

    parsers.update(GUILD_CREATE=bare_server, INTERACTION_CREATE=lazy_interaction)
