"""What the cogs share."""

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.rules import TABLES
from bot.client import BlackjackBot
from bot.services.refusals import Reason, Refusal

TABLE_HELP = "Which table's rules (by default, the server's choice)"
TABLE_CHOICES = [app_commands.Choice(name=name, value=name) for name in TABLES]
SOFT_17_CHOICES = [app_commands.Choice(name=f"dealer {word}", value=word) for word in ("stands", "hits")]

in_servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


class Cog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.database = bot.database
        self.answering = bot.desk.answering


def server_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal(Reason.NEEDS_A_SERVER)
    return interaction.guild_id


def hits_soft_17(choice: str | None) -> bool | None:
    """Reads one of SOFT_17_CHOICES, or None if the option was left out."""
    return None if choice is None else choice == "hits"
