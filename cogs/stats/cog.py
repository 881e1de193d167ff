"""/stats and its Share button."""

from collections.abc import Callable

from bot.cog import Cog, Responder, on_press, slash
from bot.language import Language
from bot.play import grader
from bot.ui.components import Screen
from cogs.stats import service
from cogs.stats.buttons import StatsButton
from cogs.stats.screens import card_screen, stats_screen
from db import players
from db.database import T, Work


class StatsCog(Cog):
    @slash("See your results, accuracy and costliest habits, and luck beside skill")
    async def stats(self, responder: Responder) -> None:
        await responder.show(await self._draw(responder, service.stats, stats_screen))

    @on_press(StatsButton.SHARE)
    async def share(self, responder: Responder) -> None:
        card = await self._draw(responder, service.card, card_screen)
        await self.database.write(service.share, responder.player_id, responder.pressed.id)
        if not await responder.publish(card):  # Discord refused it, so let the button work again
            await self.database.write(players.return_ticket, responder.player_id, responder.pressed.id)

    async def _draw(self, responder: Responder, read: Work[[int], T], draw: Callable[[Language, T], Screen]) -> Screen:
        """Grade the player's finished rounds, then read their figures and draw them on a worker."""
        await grader.catch_up(self.database, self.bot.workers.grading, responder.player_id)
        figures = await self.database.read(read, responder.player_id)
        return await self.bot.workers.quick.run(responder.player_id, draw, responder.language, figures)


setup = StatsCog.setup
