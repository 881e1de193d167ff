"""/count and its buttons."""

from typing import Any

from discord import InteractionType, app_commands

from blackjack.rules import Rules
from bot.chat.discord_clock import stamp_of
from bot.chat.options import TABLE_CHOICES, chosen, typed_fields
from bot.cog import Cog, Responder, on_press, slash
from bot.play import Refusal
from bot.play.rules_policy import CHOICES, rules_for
from bot.ui.components import Screen
from cogs.counting import form, service, worth
from cogs.counting.buttons import CountingButton
from cogs.counting.screens.common import STEP_NAMES
from cogs.counting.screens.drills import lesson_screen, menu_screen
from cogs.counting.screens.shoe import edge_screen
from cogs.counting.screens.worth import details_screen, outlook_screen, plan_screen, waiting_screen
from cogs.counting.service import CountAction, Lesson
from cogs.counting.worth import OFFERED, Plan, PlanMenu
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
        named = Step(step) if step else None
        shown = await service.start(self.database, self.bot.workers.counting, responder.invoker, named, table)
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

    @on_press(CountingButton.PLAN, unguarded=True)
    async def plan(self, responder: Responder, rules: Rules, depth: int, spread: int, bankroll: int, menu: str) -> None:
        """Change one choice of "Is it worth it?", or with no `menu` show them again."""
        plan = Plan(rules, depth, spread, bankroll).checked()
        if menu == PlanMenu.RULES:
            table = chosen(responder, {name: name for name in CHOICES})
            plan = plan.under(await self.database.read(rules_for, responder.invoker, table))
        elif menu:
            picked: dict[str, Any] = {menu: chosen(responder, {str(each): each for each in OFFERED.get(menu, ())})}
            plan = plan._replace(**picked)
        await responder.replace(plan_screen(responder.language, plan))

    @on_press(CountingButton.WORTH)
    async def work_out(self, responder: Responder, rules: Rules, depth: int, spread: int, bankroll: int) -> None:
        outlook = await self._outlook(responder, Plan(rules, depth, spread, bankroll))

        def draw() -> Screen:
            return outlook_screen(responder.language, outlook, worth.trips_of(outlook, responder.interaction.id))

        await responder.show(await self.bot.workers.slow.run(responder.player_id, draw))

    @on_press(CountingButton.WORTH_DETAILS, unguarded=True)
    async def details(self, responder: Responder, rules: Rules, depth: int, spread: int, bankroll: int) -> None:
        outlook = await self._outlook(responder, Plan(rules, depth, spread, bankroll))
        await responder.show(details_screen(responder.language, outlook))

    async def _outlook(self, responder: Responder, plan: Plan) -> worth.Outlook:
        """Value a plan. If that will take seconds, say so first, which also frees the pressed message."""
        if not worth.is_simulated(plan.checked()):
            await responder.show(waiting_screen(responder.language))
        return await worth.work_out(self.bot.workers, responder.player_id, plan)

    def _screen(self, responder: Responder, shown: service.Shown) -> Screen:
        say = responder.language
        if isinstance(shown, Plan):
            return plan_screen(say, shown)
        return lesson_screen(say, shown, self.bot.faces) if isinstance(shown, Lesson) else menu_screen(say, shown)


setup = CountingCog.setup
