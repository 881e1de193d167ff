"""Makes up for what simcord, the simulated Discord of the demo and the tests, does differently from the real one."""

from collections.abc import Awaitable
from contextlib import AbstractContextManager
from typing import Any, cast
from unittest.mock import patch

import discord
from discord.ext import tasks

from bot.client import BlackjackBot


class SimulatedBot(BlackjackBot):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Work out the permissions of a member who was picked from a menu, as simcord sends only their roles."""
        for member in cast("dict[str, Any]", interaction.data).get("resolved", {}).get("members", {}).values():
            roles = await interaction.guild.fetch_roles() if interaction.guild else []
            held = {
                flag: on for role in roles if str(role.id) in member["roles"] for flag, on in role.permissions if on
            }
            member["permissions"] = discord.Permissions(**held).value
        await super().on_interaction(interaction)


def idle_sleeps() -> AbstractContextManager[object]:
    """Make background sleeps the kind that simcord takes for idleness. It would wait out any other in real time."""

    async def nothing() -> None:
        pass

    def sleep(seconds: float) -> Awaitable[None]:
        return tasks.loop(seconds=seconds, count=1)(nothing).start()

    return patch("bot.background.sleep", sleep)
