"""/stats and its buttons."""

from collections.abc import Callable

from bot.client import BlackjackBot
from bot.cog import Cog, Responder, on_press, slash
from bot.language import Language
from bot.play import grader, old_badges
from bot.ui.components import Screen
from cogs.stats import service
from cogs.stats.buttons import StatsButton
from cogs.stats.screens.badges import badges_screen
from cogs.stats.screens.card import card_screen
from cogs.stats.screens.stats import stats_screen
from db import players
from db.database import T, Work

_BACKLOG_SECONDS = 600  # the first run finishes it, unless the database fails


class StatsCog(Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.repeat("Awarding old badges", _BACKLOG_SECONDS, lambda: old_badges.award_backlog(self.database))

    @slash("See your results, skill, badges and costliest habits")
    async def stats(self, responder: Responder) -> None:
        await responder.show(await self._draw(responder, service.stats, stats_screen))

    @on_press(StatsButton.BADGES, unguarded=True)
    async def badges(self, responder: Responder) -> None:
        await responder.show(await self._draw(responder, service.collection, badges_screen))

    @on_press(StatsButton.SHARE)
    async def share(self, responder: Responder) -> None:
        card = await self._draw(responder, service.card, card_screen)
        await self.database.write(service.share, responder.player_id, responder.pressed.id)
        if not await responder.publish(card):  # Discord refused it, so let the button work again
            await self.database.write(players.return_ticket, responder.player_id, responder.pressed.id)

    async def _draw(self, responder: Responder, read: Work[[int], T], draw: Callable[[Language, T], Screen]) -> Screen:
        """Bring the player's badges and grades up to date, then read their figures and draw them on a worker."""
        await old_badges.catch_up(self.database, responder.player_id)
        await grader.catch_up(self.database, self.bot.workers.grading, responder.player_id)
        figures = await self.database.read(read, responder.player_id)
        return await self.bot.workers.quick.run(responder.player_id, draw, responder.language, figures)


setup = StatsCog.setup
