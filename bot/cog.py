"""What the cogs share."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.responder import Responder
from bot.client import BlackjackBot
from bot.play.once import once
from bot.play.refusals import Reason, Refusal
from bot.play.rules_policy import CHOICES
from cogs.settings.service import read_limit
from db.database import Work

T = TypeVar("T")

TABLE_HELP = "Which table's rules (by default, the server's choice)"
TABLE_HERE_HELP = "Which table's rules (by default, those in play here)"
TABLE_CHOICES = [app_commands.Choice(name=name, value=name) for name in CHOICES]
SOFT_17_CHOICES = [app_commands.Choice(name=f"dealer {word}", value=word) for word in ("stands", "hits")]

in_servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


class Cog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.database = bot.database
        self.answering = bot.router.answering

    async def write_once(self, responder: Responder, work: Work[..., T], *args: Any) -> T:
        """For work that moves chips or opens something, where no step or ticket on a button stops a repeat."""
        return await self.database.write(once, responder.player_id, responder.interaction.id, work, *args)


def server_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal(Reason.NEEDS_A_SERVER)
    return interaction.guild_id


def hits_soft_17(choice: str | None) -> bool | None:
    """Reads one of SOFT_17_CHOICES, or None if the option was left out."""
    return None if choice is None else choice == "hits"


def data_of(responder: Responder) -> dict[str, Any]:
    return cast("dict[str, Any]", responder.interaction.data)


def chosen(responder: Responder, allowed: Mapping[str, T], pressed: str = "") -> T:
    """What a menu's choice stands for, or a button's own word where one handler serves both."""
    if (word := (data_of(responder).get("values") or [pressed])[0]) not in allowed:
        raise Refusal(Reason.UNKNOWN_CONTROL)
    return allowed[word]


def chosen_id(responder: Responder) -> int:
    """Of the member or round that was picked from a menu."""
    match data_of(responder):
        case {"values": [str(word)]} if word.isdecimal() and int(word) < 1 << 64:
            return int(word)
    raise Refusal(Reason.UNKNOWN_CONTROL)


def chosen_member(responder: Responder) -> tuple[int, str]:
    """The ID of the person who was picked from a menu, and their display name if Discord sent it."""
    player_id = chosen_id(responder)
    user = data_of(responder).get("resolved", {}).get("users", {}).get(str(player_id), {})
    if user.get("bot") or player_id == getattr(responder.interaction.client.user, "id", None):
        raise Refusal(Reason.IS_A_BOT)
    return player_id, user.get("global_name") or user.get("username", "")


def typed_limits(responder: Responder) -> dict[str, int]:
    fields = [label.get("component", {}) for label in data_of(responder).get("components", [])]
    typed = {field.get("custom_id"): field.get("value", "") for field in fields}
    return {name: read_limit(typed.get(name, "")) for name in ("min_bet", "max_bet")}
