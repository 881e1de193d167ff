"""/fair and the Check shuffle button."""

from discord import app_commands

from blackjack.shoe import MAX_PHRASE
from bot.cog import Cog, Responder, on_press, slash
from cogs.fairness import service
from cogs.fairness.buttons import FairnessButton
from cogs.fairness.screens import fair_screen


class FairnessCog(Cog):
    @slash("Check the shuffle: your next seed's hash, your phrase and a finished round's seed", writes=True)
    @app_commands.describe(
        phrase=f"Your own text to go into the shuffle, up to {MAX_PHRASE} characters",
        round_id="The number of a finished round (by default, your latest)",
    )
    @app_commands.rename(round_id="round")
    async def fair(
        self, responder: Responder, phrase: str | None = None, round_id: app_commands.Range[int, 1] | None = None
    ) -> None:
        await self.show_fair(responder, round_id, phrase)

    async def show_fair(self, responder: Responder, round_id: int | None = None, phrase: str | None = None) -> None:
        responder.round_id = round_id
        state = await self.database.write(service.show, responder.player_id, phrase, round_id)
        await responder.show(fair_screen(responder.language, state, self.bot.faces))

    @on_press(FairnessButton.VERIFY, unguarded=True)
    async def verify(self, responder: Responder, round_id: int) -> None:
        await self.show_fair(responder, round_id)

    @on_press(FairnessButton.CLEAR_PHRASE)
    async def clear_phrase(self, responder: Responder) -> None:
        state = await self.database.write(service.clear_phrase, responder.player_id)
        await responder.replace(fair_screen(responder.language, state, self.bot.faces))


setup = FairnessCog.setup
