"""/deal and the buttons of a solo round."""

import asyncio

import discord
from discord import app_commands

from blackjack.rules import Move
from bot.chat.responder import ACKNOWLEDGE_AFTER, Exchange
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import TABLE_CHOICES, TABLE_HELP, Cog
from bot.language.catalogue import language_of
from bot.language.typed import english_bet
from bot.play.gameplay import Visitor
from bot.play.refusals import Reason, Refusal
from bot.play.rules_policy import CHOICES
from bot.ui.components import Action, Screen
from cogs.solo import service
from cogs.solo.screens import bet_suggestions, picker_screen, round_screen
from cogs.solo.service import Picker, SoloRound
from db.database import Unavailable

_BET_HELP = "A number of chips, or min, half or max. Leave it out to pick chips"
_LOWEST_DISCORD_ID = 1 << 50  # a ticket is a round's id or an interaction's


class Solo(Cog):
    @app_commands.command(description="Play a round of blackjack")
    @app_commands.describe(bet=_BET_HELP, table=TABLE_HELP)
    @app_commands.choices(table=TABLE_CHOICES)
    async def deal(self, interaction: discord.Interaction, bet: str | None = None, table: str | None = None) -> None:
        async with self.answering(interaction, public=True) as exchange:
            await exchange.require_in_time()
            await self.start(exchange, bet, table)

    blackjack = app_commands.command(name="blackjack", description="Play a round, as /deal does")(deal.callback)

    async def start(self, exchange: Exchange, bet: str | None = None, table: str | None = None) -> None:
        state: Picker | SoloRound
        if bet and bet.strip():
            bet = english_bet(exchange.language, bet)
            state = await self.write_once(exchange, service.deal, exchange.visitor, bet, table)
        else:
            state = await self.database.read(service.pick, exchange.visitor, exchange.interaction.id, table)
        await exchange.show(self._screen(exchange, state))

    @deal.autocomplete("bet")
    @blackjack.autocomplete("bet")
    async def suggest_bets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = interaction.namespace.table if interaction.namespace.table in CHOICES else None
        visitor = Visitor(interaction.user.id, interaction.guild_id)
        try:  # suggestions cannot be deferred
            terms = await asyncio.wait_for(self.database.read(service.betting_terms, visitor, table), ACKNOWLEDGE_AFTER)
        except (Unavailable, TimeoutError, Refusal):
            return []
        offers = bet_suggestions(language_of(interaction.locale.value), typed, *terms)
        return [app_commands.Choice(name=label, value=value) for label, value in offers.items()]

    @on_press(Action.MOVE)
    async def move(self, exchange: Exchange, round_id: int, step: int, move: Move) -> None:
        state = await self.database.write(
            service.move, exchange.player_id, round_id, step, move, exchange.visitor.guild_id
        )
        if state.round_id == round_id:
            await exchange.replace(self._screen(exchange, state))
        else:
            await self._carry_on(exchange, state)

    @on_press(Action.PLACE)
    async def place(
        self, exchange: Exchange, owner_id: int, ticket: int, table: str, bet: int, tournament_id: int = 0
    ) -> None:
        place = service.place_after_round if ticket < _LOWEST_DISCORD_ID else service.place
        state = await self.database.write(place, _owner(exchange, owner_id), ticket, table, bet, tournament_id)
        await self._carry_on(exchange, state)

    @on_press(Action.PICK, unguarded=True)
    async def pick(
        self,
        exchange: Exchange,
        owner_id: int,
        ticket: int,
        table: str,
        amount: int,
        label: str,
        tournament_id: int = 0,
    ) -> None:
        state = await self.database.read(service.pick, _owner(exchange, owner_id), ticket, table, amount, tournament_id)
        await self._carry_on(exchange, state)

    @on_press(Action.CHANGE_BET, unguarded=True)
    async def change_bet(
        self, exchange: Exchange, owner_id: int, ticket: int, table: str, tournament_id: int = 0
    ) -> None:
        state = await self.database.read(service.pick, _owner(exchange, owner_id), ticket, table, None, tournament_id)
        await self._carry_on(exchange, state)

    async def _carry_on(self, exchange: Exchange, state: Picker | SoloRound) -> None:
        """In the same message, unless what comes next is for other eyes than those that can see it."""
        pressed = exchange.interaction.message
        assert pressed is not None
        is_new = isinstance(state, Picker) or state.note is None
        # With Use External Apps off, a new message would be as private as this one.
        can_go_public = is_new and not (exchange.only_user_installed and exchange.visitor.guild_id)
        moves_out = state.private != pressed.flags.ephemeral and (state.private or can_go_public)
        await (exchange.show if moves_out else exchange.replace)(self._screen(exchange, state))

    def _screen(self, exchange: Exchange, state: Picker | SoloRound) -> Screen:
        if isinstance(state, Picker):
            return picker_screen(exchange.language, state)
        exchange.round_id = state.round_id
        progress = state.progress
        # A late hand must not even cause an edit.
        if progress and state.view.finished and not state.note and progress.hand <= progress.tournament.early_hands:
            self.bot.tournaments.refresh(progress.tournament)
        return round_screen(exchange.language, state, self.bot.faces)


def _owner(exchange: Exchange, owner_id: int) -> Visitor:
    if exchange.player_id != owner_id:
        raise Refusal(Reason.NOT_YOURS)
    return exchange.visitor


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Solo(bot))
