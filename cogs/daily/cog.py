"""/daily and its buttons."""

from blackjack.rules import Move
from bot.cog import Cog, Responder, on_press, slash
from cogs.daily import service
from cogs.daily.buttons import DailyButton
from cogs.daily.screens import daily_screen, shared_daily
from db import dailies


class DailyCog(Cog):
    @slash("Play today's ten hard decisions, the same for everyone", writes=True)
    async def daily(self, responder: Responder) -> None:
        state = await service.start(self.database, self.bot.workers.slow, responder.invoker)
        await responder.show(daily_screen(responder.language, state, self.bot.faces))

    @on_press(DailyButton.START)
    async def play_todays(self, responder: Responder) -> None:
        state = await service.start(self.database, self.bot.workers.slow, responder.invoker, by_button=True)
        await responder.show(daily_screen(responder.language, state, self.bot.faces))

    @on_press(DailyButton.ANSWER)
    async def answer_daily(self, responder: Responder, day: int, index: int, move: Move) -> None:
        state = await service.answer(self.database, self.bot.workers.quick, responder.invoker, day, index, move)
        await responder.replace(daily_screen(responder.language, state, self.bot.faces))

    @on_press(DailyButton.SHARE)
    async def share_daily(self, responder: Responder, day: int) -> None:
        run = await self.database.write(service.share, responder.player_id, day)
        if not await responder.publish(shared_daily(responder.language, responder.player_id, day, run)):
            await self.database.write(dailies.set_shared, responder.player_id, day, False)


setup = DailyCog.setup
