"""/table and the buttons of a shared table."""

import discord
from discord import app_commands

from blackjack.chips import CHIP
from blackjack.rules import HIGHEST_LIMIT, LOWEST_LIMIT, MAX_SEATS, Move
from bot.client import BlackjackBot
from bot.delivery import Exchange
from bot.desk import on_press
from bot.services import table_bets, tables
from bot.services.refusals import Reason, Refusal
from bot.services.table_bets import Betting
from bot.services.tables import Choices
from bot.ui.kit import Action
from bot.ui.table import already_open_notice, late_bet_notice
from cogs.base import SOFT_17_CHOICES, TABLE_CHOICES, TABLE_HELP, Cog, hits_soft_17, in_servers_only, server_of

_LOWEST, _HIGHEST = LOWEST_LIMIT // CHIP, HIGHEST_LIMIT // CHIP


class Tables(Cog):
    @app_commands.command(description="Open a table for friends in this channel, or bring its table to the bottom")
    @app_commands.describe(
        rules=TABLE_HELP,
        soft_17="What the dealer does on soft 17",
        min_bet="The smallest bet, in chips",
        max_bet="The largest bet, in chips",
        seats=f"How many can play a round (by default {MAX_SEATS})",
    )
    @app_commands.choices(rules=TABLE_CHOICES, soft_17=SOFT_17_CHOICES)
    @in_servers_only
    async def table(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        soft_17: str | None = None,
        min_bet: app_commands.Range[int, _LOWEST, _HIGHEST] | None = None,
        max_bet: app_commands.Range[int, _LOWEST, _HIGHEST] | None = None,
        seats: app_commands.Range[int, 2, MAX_SEATS] | None = None,
    ) -> None:
        async with self.answering(interaction, public=True) as exchange:
            guild_id = server_of(interaction)
            _require_timed_edits(interaction)
            low, high = (None if chips is None else chips * CHIP for chips in (min_bet, max_bet))
            choices = Choices(rules, hits_soft_17(soft_17), low, high, seats)
            exchange.table_id, is_new = await self.database.write(
                tables.open_table, exchange.player_id, guild_id, interaction.channel_id or 0, choices
            )
            await self.bot.painter.post(exchange, exchange.table_id)
            if not is_new and choices != Choices():
                await exchange.show(already_open_notice())

    @on_press(Action.TABLE_BET)
    async def bet(self, exchange: Exchange, table_id: int, cycle: int, action: Betting, chip: int) -> None:
        in_time = await self.database.write(table_bets.press, exchange.player_id, table_id, cycle, action, chip)
        await self.bot.painter.answer_press(exchange, table_id)
        if not in_time and action in (Betting.PLACE, Betting.SAME, Betting.LEAVE):
            await exchange.show(late_bet_notice())

    @on_press(Action.TABLE_MOVE)
    async def move(self, exchange: Exchange, table_id: int, round_id: int, step: int, move: Move) -> None:
        await self.database.write(tables.move, exchange.player_id, table_id, round_id, step, move)
        await self.bot.painter.answer_press(exchange, table_id)


def _require_timed_edits(interaction: discord.Interaction) -> None:
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        raise Refusal(Reason.BOT_NOT_IN_SERVER)
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not (allowed.view_channel and (allowed.send_messages or (in_thread and allowed.send_messages_in_threads))):
        raise Refusal(Reason.BOT_LACKS_ACCESS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Tables(bot))
