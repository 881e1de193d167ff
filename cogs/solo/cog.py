"""/deal and the buttons of a solo round."""

import asyncio
from contextlib import suppress
from inspect import unwrap

import discord
from discord import app_commands

from blackjack.bets import BadBet
from blackjack.rules import Move
from bot.chat.options import TABLE_CHOICES, TABLE_HELP
from bot.chat.responder import ACKNOWLEDGE_AFTER
from bot.cog import Cog, Responder, on_press, slash
from bot.language.catalogue import language_of
from bot.play import Invoker
from bot.play.refill import AT_A_TABLE
from bot.play.refusals import NOT_YOURS, Refusal
from bot.play.rules_policy import CHOICES, DEFAULT
from cogs.solo import service
from cogs.solo.buttons import SoloButton
from cogs.solo.screens.picker import bet_suggestions
from cogs.solo.service import Picker, SoloRound
from cogs.solo.showing import show_solo
from cogs.wallet import service as wallet
from cogs.wallet.buttons import WalletButton
from cogs.wallet.screens import refill_done
from db.database import Unavailable

_BET_HELP = "A number of chips, or min, half or max. Leave it out to pick chips"
_LOWEST_DISCORD_ID = 1 << 50  # a ticket is a round's ID, which is lower, or an interaction's


class SoloCog(Cog):
    @slash("Play a round of blackjack", public=True, writes=True)
    @app_commands.describe(bet=_BET_HELP, table=TABLE_HELP)
    @app_commands.choices(table=TABLE_CHOICES)
    async def deal(self, responder: Responder, bet: str | None = None, table: str | None = None) -> None:
        state: Picker | SoloRound
        if bet and bet.strip():
            state = await self.write_once(responder, service.deal, responder.invoker, bet, table)
        else:
            state = await self.database.read(service.pick, responder.invoker, responder.interaction.id, table)
        await show_solo(self.bot, responder, state)

    blackjack = slash("Play a round, as /deal does", name="blackjack", public=True, writes=True)(unwrap(deal.callback))

    @deal.autocomplete("bet")
    @blackjack.autocomplete("bet")
    async def suggest_bets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = interaction.namespace.table if interaction.namespace.table in CHOICES else None
        invoker = Invoker(interaction.user.id, interaction.guild_id)
        try:  # suggestions cannot be deferred
            terms = await asyncio.wait_for(self.database.read(service.betting_terms, invoker, table), ACKNOWLEDGE_AFTER)
        except (Unavailable, TimeoutError, Refusal):
            return []
        offers = bet_suggestions(language_of(interaction.locale.value), typed, *terms)
        return [app_commands.Choice(name=label, value=value) for label, value in offers.items()]

    @on_press(SoloButton.MOVE)
    async def move(self, responder: Responder, round_id: int, step: int, move: Move, under_hint: int = 0) -> None:
        """Play a move. `under_hint` only gives the button a new id, for the guard against double taps."""
        state = await self.database.write(
            service.move, responder.player_id, round_id, step, move, responder.invoker.guild_id
        )
        if state.round_id == round_id:
            await show_solo(self.bot, responder, state, in_place=True)
        else:
            await self._carry_on(responder, state)

    @on_press(SoloButton.PLACE, identifying=2)  # each chip changes the bet in its id
    async def place(
        self, responder: Responder, owner_id: int, ticket: int, table: str, bet: int, purse_id: int = 0
    ) -> None:
        place = service.place_after_round if ticket < _LOWEST_DISCORD_ID else service.place
        state = await self.database.write(place, _owner(responder, owner_id), ticket, table, bet, purse_id)
        await self._carry_on(responder, state)

    @on_press(SoloButton.PICK, unguarded=True)
    async def pick(
        self, responder: Responder, owner_id: int, ticket: int, table: str, amount: int, label: str, purse_id: int = 0
    ) -> None:
        state = await self.database.read(service.pick, _owner(responder, owner_id), ticket, table, amount, purse_id)
        await self._carry_on(responder, state)

    @on_press(SoloButton.CHANGE_BET, unguarded=True)
    async def change_bet(self, responder: Responder, owner_id: int, ticket: int, table: str, purse_id: int = 0) -> None:
        state = await self.database.read(service.pick, _owner(responder, owner_id), ticket, table, None, purse_id)
        await self._carry_on(responder, state)

    @on_press(WalletButton.REFILL)
    async def refill(self, responder: Responder, owner_id: int, round_id: int, table: str = DEFAULT) -> None:
        """Refill the player's chips, and go on to their next bet."""
        invoker, pressed = _owner(responder, owner_id or responder.player_id), responder.pressed
        refills = await self.database.write(wallet.take_refill, invoker, round_id or pressed.id)
        if table != AT_A_TABLE:  # whose own chips are in sight
            with suppress(Refusal, BadBet, Unavailable):  # no bet is open to them, but the refill stands
                state = await self.database.read(service.pick, invoker, responder.interaction.id, table)
                await self._carry_on(responder, state._replace(refilled=True) if isinstance(state, Picker) else state)
                return
        await (responder.show if round_id else responder.replace)(refill_done(responder.language, refills))

    async def _carry_on(self, responder: Responder, state: Picker | SoloRound) -> None:
        """Show the next screen in the pressed message, or in a new one if only one of the two is private."""
        pressed = responder.pressed
        is_new = isinstance(state, Picker) or state.note is None
        # With Use External Apps off, a new message would be as private as this one.
        can_go_public = is_new and not (responder.only_user_installed and responder.invoker.guild_id)
        moves_out = state.private != pressed.flags.ephemeral and (state.private or can_go_public)
        await show_solo(self.bot, responder, state, in_place=not moves_out)


def _owner(responder: Responder, owner_id: int) -> Invoker:
    """Return the player who pressed, or refuse if the button is someone else's."""
    if responder.player_id != owner_id:
        raise Refusal(NOT_YOURS)
    return responder.invoker


setup = SoloCog.setup
