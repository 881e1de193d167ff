"""/deal and the buttons of a solo round."""

import asyncio

import discord
from discord import app_commands

from blackjack.rules import TABLES, Move, Rules
from bot.client import BlackjackBot
from bot.delivery import ACKNOWLEDGE_AFTER, Exchange
from bot.desk import on_press
from bot.services import solo
from bot.services.play import Visitor
from bot.services.refusals import Reason, Refusal
from bot.services.solo import Picker, SoloRound
from bot.ui.kit import Action, Screen
from bot.ui.solo import bet_suggestions, picker_screen, round_screen
from cogs.base import TABLE_CHOICES, TABLE_HELP, Cog
from db.database import Unavailable


class Solo(Cog):
    @app_commands.command(description="Play a round of blackjack")
    @app_commands.describe(
        bet="Chips, such as 50 or 1k, or min, half or max. Leave it out to pick chips", table=TABLE_HELP
    )
    @app_commands.choices(table=TABLE_CHOICES)
    async def deal(self, interaction: discord.Interaction, bet: str | None = None, table: str | None = None) -> None:
        async with self.answering(interaction, public=True) as exchange:
            state: Picker | SoloRound
            if bet and bet.strip():
                state = await self.database.write(solo.deal, exchange.visitor, bet, table)
            else:
                state = await self.database.read(solo.pick, exchange.visitor, interaction.id, table)
            await exchange.show(self._screen(exchange, state))

    @deal.autocomplete("bet")
    async def suggest_bets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = interaction.namespace.table if interaction.namespace.table in TABLES else None
        visitor = Visitor(interaction.user.id, interaction.guild_id)
        try:  # suggestions cannot be deferred
            terms = await asyncio.wait_for(self.database.read(solo.betting_terms, visitor, table), ACKNOWLEDGE_AFTER)
        except (Unavailable, TimeoutError):
            return []
        return [app_commands.Choice(name=label, value=value) for label, value in bet_suggestions(typed, *terms).items()]

    @on_press(Action.MOVE)
    async def move(self, exchange: Exchange, round_id: int, step: int, move: Move) -> None:
        state = await self.database.write(
            solo.move, exchange.player_id, round_id, step, move, exchange.visitor.guild_id
        )
        if state.round_id == round_id:
            await exchange.replace(self._screen(exchange, state))
        else:
            await self._carry_on(exchange, state)

    @on_press(Action.PLACE)
    async def place(self, exchange: Exchange, owner_id: int, ticket: int, table: Rules, bet: int) -> None:
        state = await self.database.write(solo.place, _owner(exchange, owner_id), ticket, table.name, bet)
        await self._carry_on(exchange, state)

    @on_press(Action.PICK)
    async def pick(self, exchange: Exchange, owner_id: int, ticket: int, table: Rules, amount: int, label: str) -> None:
        state = await self.database.read(solo.pick, _owner(exchange, owner_id), ticket, table.name, amount)
        await self._carry_on(exchange, state)

    @on_press(Action.CHANGE_BET)
    async def change_bet(self, exchange: Exchange, owner_id: int, ticket: int, table: Rules) -> None:
        state = await self.database.read(solo.pick, _owner(exchange, owner_id), ticket, table.name)
        await self._carry_on(exchange, state)

    async def _carry_on(self, exchange: Exchange, state: Picker | SoloRound) -> None:
        """In the same message, unless that is public and what comes next is private."""
        pressed = exchange.interaction.message
        exposed = state.private and pressed is not None and not pressed.flags.ephemeral
        await (exchange.show if exposed else exchange.replace)(self._screen(exchange, state))

    def _screen(self, exchange: Exchange, state: Picker | SoloRound) -> Screen:
        if isinstance(state, Picker):
            return picker_screen(state)
        exchange.round_id = state.round_id
        return round_screen(state, self.bot.faces)


def _owner(exchange: Exchange, owner_id: int) -> Visitor:
    if exchange.player_id != owner_id:
        raise Refusal(Reason.NOT_YOURS)
    return exchange.visitor


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Solo(bot))
