"""/settings and its panel."""

from typing import Any, cast

import discord
from discord import app_commands

from blackjack.rules import TABLES
from bot.client import BlackjackBot
from bot.delivery import Exchange
from bot.desk import on_press
from bot.services.refusals import Reason, Refusal
from bot.services.server_settings import TURN_SECONDS, change, read_limit
from bot.ui.kit import Action
from bot.ui.server_settings import SOFT_17, Setting, limits_form, settings_screen
from cogs.base import Cog, in_servers_only, server_of
from db import servers

_SWITCH = {"0": False, "1": True}
# For each control, the field that it sets and the values that it may send.
_FIELDS: dict[Setting, tuple[str, dict[str, Any]]] = {
    Setting.TABLE: ("table_name", {name: name for name in TABLES}),
    Setting.SOFT_17: ("hit_soft_17", SOFT_17),
    Setting.TURN: ("turn_seconds", {str(seconds): seconds for seconds in TURN_SECONDS}),
    Setting.PRIVATE: ("private", _SWITCH),
    Setting.HINTS: ("hints", _SWITCH),
}


class ServerSettings(Cog):
    @app_commands.command(description="Set this server's default table, limits, turn time, privacy and hints")
    @app_commands.default_permissions(manage_guild=True)
    @in_servers_only
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await exchange.show(settings_screen(await self.database.read(servers.find, _managed_server(interaction))))

    @on_press(Action.SETTING)
    async def set_one(self, exchange: Exchange, setting: Setting, pressed: str) -> None:
        field, allowed = _FIELDS[setting]
        chosen = (_data(exchange).get("values") or [pressed])[0]
        if chosen not in allowed:
            raise Refusal(Reason.UNKNOWN_CONTROL)
        await self._save(exchange, **{field: allowed[chosen]})

    @on_press(Action.ASK_LIMITS)
    async def ask_limits(self, exchange: Exchange, min_bet: int, max_bet: int) -> None:
        """The limits come in the id, because a form cannot be deferred while the database is read."""
        _managed_server(exchange.interaction)
        await exchange.ask(limits_form(min_bet, max_bet))

    @on_press(Action.LIMITS)
    async def set_limits(self, exchange: Exchange) -> None:
        fields = [label.get("component", {}) for label in _data(exchange).get("components", [])]
        typed = {field.get("custom_id"): field.get("value", "") for field in fields}
        await self._save(exchange, **{name: read_limit(typed.get(name, "")) for name in ("min_bet", "max_bet")})

    async def _save(self, exchange: Exchange, **changes: Any) -> None:
        server = await self.database.write(change, _managed_server(exchange.interaction), **changes)
        await exchange.replace(settings_screen(server))


def _data(exchange: Exchange) -> dict[str, Any]:
    return cast("dict[str, Any]", exchange.interaction.data)


def _managed_server(interaction: discord.Interaction) -> int:
    """Checked at each press, as a panel can outlive its reader's permission."""
    guild_id = server_of(interaction)
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal(Reason.NEEDS_MANAGE_SERVER)
    return guild_id


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(ServerSettings(bot))
