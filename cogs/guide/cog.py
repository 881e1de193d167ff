"""/help, /rules and the Customise panel."""

import inspect
from dataclasses import replace

from discord import app_commands

from blackjack.rules import HOUSE_RULES, Rules
from blackjack.solver.position import playing_rules
from blackjack.solver.strategy import house_edge
from bot.chat.options import TABLE_CHOICES, TABLE_HERE_HELP, chosen
from bot.cog import Cog, Responder, on_press, slash
from bot.play import Refusal, rules_policy
from cogs.coach import service as coaching
from cogs.guide import service
from cogs.guide.buttons import GuideButton
from cogs.guide.screens.customise import RulesDraft, customise_screen
from cogs.guide.screens.help import Suggestion, help_screen
from cogs.guide.screens.rules import rules_screen
from cogs.guide.service import Owner, Start
from cogs.settings.cog import change_server, may_change_settings
from db import servers


class GuideCog(Cog):
    @slash("See what to try")
    async def help(self, responder: Responder) -> None:
        await responder.show(help_screen(responder.language, in_server=responder.interaction.guild_id is not None))

    @on_press(GuideButton.TRY, unguarded=set(Suggestion) - {Suggestion.TABLE})
    async def try_out(self, responder: Responder, suggestion: Suggestion) -> None:
        """Run the command of that name, with no options, as the answer to this press."""
        command = self.bot.tree.get_command(suggestion)
        assert isinstance(command, app_commands.Command)
        await inspect.unwrap(command.callback)(command.binding, responder)

    @slash("Learn how to play, or make your own table")
    @app_commands.describe(table=TABLE_HERE_HELP)
    @app_commands.choices(table=TABLE_CHOICES)
    async def rules(self, responder: Responder, table: str | None = None) -> None:
        rules = await self.database.read(coaching.rules_here, responder.invoker, table)
        start = Start.SHOWN if table else Start.SAVED
        await responder.show(rules_screen(responder.language, rules, self.bot.faces, start))

    @on_press(GuideButton.RULES, unguarded=True)
    async def show_rules(self, responder: Responder, rules: Rules) -> None:
        await responder.show(rules_screen(responder.language, rules, self.bot.faces))

    @on_press(GuideButton.CUSTOMISE, unguarded=True)
    async def customise(self, responder: Responder, rules: Rules, field: str = "", start: Start = Start.SAVED) -> None:
        """Set one house rule on the Customise panel, or with no `field` open the panel."""
        earlier = rules = playing_rules(rules)
        if field:
            values = {str(value): value for rule in HOUSE_RULES if rule.field == field for value in rule.values}
            rules = replace(rules, **{field: chosen(responder, values)})
        else:
            rules = service.opening_rules(
                rules, await self.database.read(service.saved_tables, responder.invoker), start
            )
        draft = await self._draft(responder, rules, earlier if field else None)
        await responder.replace(customise_screen(responder.language, draft))

    @on_press(GuideButton.SAVE_RULES)
    async def save_rules(self, responder: Responder, rules: Rules, owner: Owner) -> None:
        guild_id, made_default = responder.invoker.guild_id, False
        old = (await self.database.read(service.saved_tables, responder.invoker)).get(owner)
        if owner is Owner.PLAYER:
            await self.database.write(rules_policy.save_own, responder.invoker, rules)
        elif guild_id and responder.invoker.manager:
            made_default = may_change_settings(responder.interaction)
            default = {"table_name": servers.SAVED, "hit_soft_17": None} if made_default else {}
            await change_server(self.bot, guild_id, saved_rules=rules.spelling, **default)
        else:
            raise Refusal("Only members with Manage Server or Manage Messages can save the server's table.")
        replaced = old if old and not rules_policy.same_game(old, rules) else None
        draft = (await self._draft(responder, rules))._replace(
            saved_for=owner, replaced=replaced, made_default=made_default
        )
        await responder.replace(customise_screen(responder.language, draft))

    async def _draft(self, responder: Responder, rules: Rules, earlier: Rules | None = None) -> RulesDraft:
        def edges() -> tuple[float, float | None]:
            return house_edge(rules), house_edge(earlier) if earlier else None

        edge, earlier_edge = await self.bot.workers.slow.run(responder.player_id, edges)
        ranked = rules_policy.is_ranked(rules, await self.database.read(servers.find, responder.invoker.guild_id))
        saved = await self.database.read(service.saved_tables, responder.invoker)
        return RulesDraft(rules, edge, earlier_edge, ranked, responder.invoker.manager, saved)


setup = GuideCog.setup
