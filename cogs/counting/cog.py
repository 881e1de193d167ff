"""/count and its buttons."""

from discord import InteractionType, app_commands

from bot.chat.discord_clock import stamp_of
from bot.chat.options import TABLE_CHOICES, typed_fields
from bot.cog import Cog, Responder, on_press, slash
from bot.play import Refusal
from bot.ui.components import Screen
from cogs.counting import form, service
from cogs.counting.buttons import CountingButton
from cogs.counting.screens.common import STEP_NAMES
from cogs.counting.screens.drills import lesson_screen, menu_screen
from cogs.counting.screens.shoe import edge_screen
from cogs.counting.service import CountAction, Lesson, Menu
from db.counting import Step

# A quick counter flips faster than the guard against double taps allows. The others only show something.
_UNGUARDED = (CountAction.FLIP, CountAction.MENU, CountAction.OPEN, CountAction.EDGE, CountAction.ENTER)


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
        shown = await service.start(self.database, self.bot.workers.counting, responder.invoker, chosen, table)
        await responder.show(self._screen(responder, shown))

    @on_press(CountingButton.COUNT, unguarded=_UNGUARDED)
    async def press(self, responder: Responder, action: CountAction, token: int, value: str) -> None:
        worker = self.bot.workers.counting
        if action is CountAction.EDGE and (
            edge := await service.edge(self.database, worker, responder.player_id, token)
        ):
            await responder.show(edge_screen(responder.language, edge))
            return
        if action is CountAction.ENTER and await self.database.read(service.is_current, responder.player_id, token):
            await responder.ask(form.answer_form(responder.language, token, service.step_named(value)))
            return
        if responder.interaction.type is InteractionType.modal_submit:
            if not await self.database.read(service.is_current, responder.player_id, token):
                raise Refusal("That question closed while the form was open, so your answer was not counted.")
            typed = typed_fields(responder).get(form.FIELD, "")
            value = str(form.read_answer(responder.language, typed, service.step_named(value)))
        at_ms = round(1000 * stamp_of(responder.interaction.id))
        shown = await service.press(self.database, worker, responder.player_id, action, token, value, at_ms)
        await responder.replace(self._screen(responder, shown))

    def _screen(self, responder: Responder, shown: Lesson | Menu) -> Screen:
        say = responder.language
        return lesson_screen(say, shown, self.bot.faces) if isinstance(shown, Lesson) else menu_screen(say, shown)


setup = CountingCog.setup
