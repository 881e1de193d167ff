"""/fair and /privacy."""

import discord
from discord import app_commands

from blackjack.shoe import MAX_PHRASE
from bot.chat.responder import Exchange
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import Cog
from bot.ui.components import Action
from bot.workers import Locks
from cogs.fairness import service as fairness
from cogs.fairness.screens import fair_screen
from cogs.privacy import screens, service


class Trust(Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._exporting = Locks()  # an export holds megabytes, so each player has one at a time

    @app_commands.command(
        description="Check the shuffle: your next seed's hash, your phrase and a finished round's seed"
    )
    @app_commands.describe(
        phrase=f"Your own text to go into the shuffle, up to {MAX_PHRASE} characters",
        round_id="The number of a finished round (by default, your latest)",
    )
    @app_commands.rename(round_id="round")
    async def fair(
        self,
        interaction: discord.Interaction,
        phrase: str | None = None,
        round_id: app_commands.Range[int, 1] | None = None,
    ) -> None:
        async with self.answering(interaction) as exchange:
            await exchange.require_in_time()
            await self.show_fair(exchange, round_id, phrase)

    async def show_fair(self, exchange: Exchange, round_id: int | None = None, phrase: str | None = None) -> None:
        exchange.round_id = round_id
        state = await self.database.write(fairness.show, exchange.player_id, phrase, round_id)
        await exchange.show(fair_screen(exchange.language, state, self.bot.faces))

    @on_press(Action.VERIFY, unguarded=True)
    async def verify(self, exchange: Exchange, round_id: int) -> None:
        await self.show_fair(exchange, round_id)

    @on_press(Action.CLEAR_PHRASE)
    async def clear_phrase(self, exchange: Exchange) -> None:
        state = await self.database.write(fairness.clear_phrase, exchange.player_id)
        await exchange.replace(fair_screen(exchange.language, state, self.bot.faces))

    @app_commands.command(name="privacy", description="See what is stored about you, get a copy, or delete it")
    async def privacy_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await exchange.show(screens.privacy_screen(exchange.language))

    @on_press(Action.EXPORT)
    async def export(self, exchange: Exchange, after: int) -> None:
        async with self._exporting[exchange.player_id]:
            await exchange.show(
                screens.export_screen(exchange.language, await service.export(self.database, exchange.player_id, after))
            )

    @on_press(Action.ASK_ERASE, unguarded=True)
    async def ask_erase(self, exchange: Exchange) -> None:
        await exchange.replace(
            screens.erase_question(exchange.language, await self.database.read(service.ask_erase, exchange.player_id))
        )

    @on_press(Action.ERASE)
    async def erase(self, exchange: Exchange, era: int) -> None:
        named = await self.database.write(service.erase, exchange.player_id, era)
        try:
            await service.finish_erasing(self.database, exchange.player_id)
        finally:
            for spot in named.tables:
                self.bot.tables.refresh(spot)
            for tournament in named.tournaments:
                self.bot.tournaments.refresh(tournament)
        await exchange.replace(screens.erased(exchange.language))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Trust(bot))
