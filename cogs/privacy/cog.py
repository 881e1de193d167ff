"""/fair and /privacy."""

import discord
from discord import app_commands

from blackjack.shoe import MAX_PHRASE
from bot.chat.responder import Responder
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import Cog
from bot.ui.components import Action
from bot.workers import Locks
from cogs.fairness import service as fairness
from cogs.fairness.screens import fair_screen
from cogs.privacy import screens, service


class PrivacyCog(Cog):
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
        async with self.answering(interaction) as responder:
            await responder.require_in_time()
            await self.show_fair(responder, round_id, phrase)

    async def show_fair(self, responder: Responder, round_id: int | None = None, phrase: str | None = None) -> None:
        responder.round_id = round_id
        state = await self.database.write(fairness.show, responder.player_id, phrase, round_id)
        await responder.show(fair_screen(responder.language, state, self.bot.faces))

    @on_press(Action.VERIFY, unguarded=True)
    async def verify(self, responder: Responder, round_id: int) -> None:
        await self.show_fair(responder, round_id)

    @on_press(Action.CLEAR_PHRASE)
    async def clear_phrase(self, responder: Responder) -> None:
        state = await self.database.write(fairness.clear_phrase, responder.player_id)
        await responder.replace(fair_screen(responder.language, state, self.bot.faces))

    @app_commands.command(name="privacy", description="See what is stored about you, get a copy, or delete it")
    async def privacy_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as responder:
            await responder.show(screens.privacy_screen(responder.language))

    @on_press(Action.EXPORT)
    async def export(self, responder: Responder, after: int) -> None:
        async with self._exporting[responder.player_id]:
            await responder.show(
                screens.export_screen(
                    responder.language, await service.export(self.database, responder.player_id, after)
                )
            )

    @on_press(Action.ASK_ERASE, unguarded=True)
    async def ask_erase(self, responder: Responder) -> None:
        await responder.replace(
            screens.erase_question(responder.language, await self.database.read(service.ask_erase, responder.player_id))
        )

    @on_press(Action.ERASE)
    async def erase(self, responder: Responder, era: int) -> None:
        named = await self.database.write(service.erase, responder.player_id, era)
        try:
            await service.finish_erasing(self.database, responder.player_id)
        finally:
            for spot in named.tables:
                self.bot.tables.refresh(spot)
            for tournament in named.tournaments:
                self.bot.tournaments.refresh(tournament)
        await responder.replace(screens.erased(responder.language))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(PrivacyCog(bot))
