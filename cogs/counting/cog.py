"""/count."""

from discord import app_commands

from blackjack.counting.drills import Choice, Division, Flash
from bot.chat.options import TABLE_CHOICES
from bot.chat.responder import Responder
from bot.chat.router import on_press
from bot.cog import Cog, slash
from bot.ui.components import Screen
from cogs.counting import service
from cogs.counting.buttons import CountingButton
from cogs.counting.screens.common import STEP_NAMES
from cogs.counting.screens.drills import choice_screen, division_screen, flash_screen, menu_screen
from cogs.counting.screens.shoe import edge_screen, report_screen, shoe_screen
from cogs.counting.service import Lesson, Menu, Verb
from db.counting import Step


class CountingCog(Cog):
    @slash("Learn to count cards, with no chips at stake", writes=True)
    @app_commands.describe(
        step="Which step to practise (by default, where you left off)",
        table="Which table's rules (by default, those that you last counted under)",
    )
    @app_commands.choices(step=[app_commands.Choice(name=name, value=step.value) for step, name in STEP_NAMES.items()])
    @app_commands.choices(table=TABLE_CHOICES)
    async def count(self, responder: Responder, step: int | None = None, table: str | None = None) -> None:
        chosen = Step(step) if step else None
        state = await service.start(self.database, self.bot.workers.counting, responder.invoker, chosen, table)
        await responder.show(await self._screen(responder, state))

    @on_press(CountingButton.COUNT, unguarded=(Verb.MENU, Verb.OPEN, Verb.EDGE))
    async def press(self, responder: Responder, verb: Verb, turn: int, value: str) -> None:
        worker = self.bot.workers.counting
        if verb is Verb.EDGE and (edge := await service.edge(self.database, worker, responder.player_id, turn)):
            await responder.show(edge_screen(responder.language, edge))
            return
        state = await service.press(self.database, worker, responder.player_id, verb, turn, value)
        await responder.replace(await self._screen(responder, state))

    async def _screen(self, responder: Responder, state: Lesson | Menu) -> Screen:
        if isinstance(state, Menu):
            return menu_screen(responder.language, state)
        faces = self.bot.faces
        match state.exercise:
            case Flash() as flash:
                return flash_screen(responder.language, state, flash, faces)
            case Division() as division:
                return division_screen(responder.language, state, division)
            case Choice() as choice:
                return choice_screen(responder.language, state, choice, faces)
            case shoe if shoe.over:
                return await self.bot.workers.quick.run(
                    responder.player_id, report_screen, responder.language, state, shoe, faces
                )
            case shoe:
                return shoe_screen(responder.language, state, shoe, faces)


setup = CountingCog.setup
