"""/table and the buttons of a shared table and its Manage panel."""

import re
from functools import partial

import discord
from discord import app_commands

from blackjack.chips import CHIP
from blackjack.rules import HIGHEST_LIMIT, LOWEST_LIMIT, MAX_SEATS, Move
from bot.chat.channel_access import require_timed_edits
from bot.chat.responder import Responder, is_manager
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import (
    SOFT_17_CHOICES,
    TABLE_CHOICES,
    TABLE_HELP,
    Cog,
    chosen,
    chosen_member,
    data_of,
    hits_soft_17,
    in_servers_only,
    typed_limits,
)
from bot.play.gameplay import Invoker
from bot.play.refusals import Reason, Refusal
from bot.play.rules_policy import CHOICES
from bot.ui.components import Action, Screen
from cogs.settings.screens import SOFT_17, limits_form
from cogs.tables.screens.manage import (
    SEATS,
    TableControl,
    changed_screen,
    closed_screen,
    let_back_screen,
    panel_screen,
    removed_screen,
)
from cogs.tables.screens.table import hash_screen
from cogs.tables.service import betting, managing, playing
from cogs.tables.service.betting import Betting
from cogs.tables.service.managing import TableOptions, TablePanel

_LOWEST, _HIGHEST = LOWEST_LIMIT // CHIP, HIGHEST_LIMIT // CHIP
_AS_IT_IS = TableOptions()


class TablesCog(Cog):
    @app_commands.command(description="Open a table for friends in this channel, or bring its table to the bottom")
    @app_commands.describe(
        rules=TABLE_HELP,
        soft_17="What the dealer does on soft 17",
        min_bet="The smallest bet, in chips",
        max_bet="The largest bet, in chips",
        seats=f"How many can play a round (by default {MAX_SEATS})",
    )
    @app_commands.choices(rules=TABLE_CHOICES, soft_17=SOFT_17_CHOICES)
    @in_servers_only
    async def table(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        soft_17: str | None = None,
        min_bet: app_commands.Range[int, _LOWEST, _HIGHEST] | None = None,
        max_bet: app_commands.Range[int, _LOWEST, _HIGHEST] | None = None,
        seats: app_commands.Range[int, 2, MAX_SEATS] | None = None,
    ) -> None:
        async with self.answering(interaction, public=True) as responder:
            low, high = (None if chips is None else chips * CHIP for chips in (min_bet, max_bet))
            await responder.require_in_time()
            await self.open(responder, TableOptions(rules, hits_soft_17(soft_17), low, high, seats))

    async def open(self, responder: Responder, choices: TableOptions = _AS_IT_IS) -> None:
        invoker = responder.invoker
        await require_timed_edits(self.bot, responder)
        table_id, is_new = await self.write_once(responder, managing.open_table, invoker, choices)
        responder.table_id, panel = table_id, None
        if not is_new and choices != _AS_IT_IS:
            panel = await self.database.write(managing.change, invoker, table_id, choices)
        await self.bot.tables.post(responder, table_id)
        if panel:
            await responder.show(changed_screen(responder.language, panel))

    @on_press(Action.TABLE_BET, unguarded=(Betting.CHIP, Betting.MAX, Betting.CLEAR))
    async def bet(self, responder: Responder, table_id: int, cycle: int, action: Betting, chip: int) -> None:
        # Deal now names its cycle, and its ticket would take the presser's lock after those of the seats.
        write = self.database.write if action is Betting.DEAL else partial(self.write_once, responder)
        change = write(betting.press, responder.invoker, table_id, cycle, action, chip)
        await self.bot.tables.answer_press(responder, table_id, change)

    @on_press(Action.TABLE_MOVE)
    async def move(self, responder: Responder, table_id: int, round_id: int, step: int, move: Move) -> None:
        change = self.database.write(playing.move, responder.player_id, table_id, round_id, step, move)
        await self.bot.tables.answer_press(responder, table_id, change)

    @on_press(Action.HASH, unguarded=True)
    async def show_hash(self, responder: Responder, next_hash: str) -> None:
        if not re.fullmatch("[0-9a-f]{64}", next_hash):
            raise Refusal(Reason.UNKNOWN_CONTROL)
        await responder.show(hash_screen(responder.language, next_hash))

    @on_press(Action.MANAGE, unguarded=True)
    async def manage(self, responder: Responder, table_id: int) -> None:
        await responder.show(
            panel_screen(responder.language, await self.database.read(managing.panel, responder.invoker, table_id))
        )

    @on_press(Action.CONTROL, unguarded=(TableControl.LIMITS,))
    async def control(self, responder: Responder, table_id: int, control: TableControl) -> None:
        invoker = responder.invoker
        match control:
            case TableControl.RULES:
                await self._change(
                    responder, table_id, TableOptions(chosen(responder, {name: name for name in CHOICES}))
                )
            case TableControl.SOFT_17:
                await self._change(responder, table_id, TableOptions(hit_soft_17=chosen(responder, SOFT_17)))
            case TableControl.SEATS:
                await self._change(
                    responder, table_id, TableOptions(seats=chosen(responder, {str(n): n for n in SEATS}))
                )
            case TableControl.LIMITS:
                rules = (await self.database.read(managing.panel, invoker, table_id)).rules
                form_id = Action.TABLE_LIMITS.id(table_id, responder.interaction.id)
                await responder.ask(limits_form(responder.language, form_id, rules.min_bet, rules.max_bet))
            case TableControl.REMOVE:
                target = await _chosen_invoker(responder)
                panel = await self.database.write(managing.remove, invoker, table_id, target)
                await self._report(responder, panel, removed_screen(responder.language, panel, target.player_id))
            case TableControl.LET_BACK:
                player_id, _ = chosen_member(responder)
                panel = await self.database.write(managing.let_back, invoker, table_id, player_id)
                await responder.replace(let_back_screen(responder.language, panel, player_id))
            case TableControl.CLOSE:
                panel = await self.database.write(managing.close, invoker, table_id)
                await self._report(responder, panel, closed_screen(responder.language, panel))

    @on_press(Action.TABLE_LIMITS)
    async def set_limits(self, responder: Responder, table_id: int, form_id: int) -> None:
        limits = typed_limits(responder)
        await self._change(responder, table_id, TableOptions(min_bet=limits["min_bet"], max_bet=limits["max_bet"]))

    async def _change(self, responder: Responder, table_id: int, choices: TableOptions) -> None:
        panel = await self.database.write(managing.change, responder.invoker, table_id, choices)
        await self._report(responder, panel, changed_screen(responder.language, panel))

    async def _report(self, responder: Responder, panel: TablePanel, screen: Screen) -> None:
        self.bot.tables.refresh(panel.spot)
        await responder.replace(screen)


async def _chosen_invoker(responder: Responder) -> Invoker:
    player_id, _ = chosen_member(responder)
    member = data_of(responder).get("resolved", {}).get("members", {}).get(str(player_id), {})
    guild = responder.interaction.guild
    permissions = [int(member.get("permissions", 0))]
    if guild and "permissions" not in member and member.get("roles"):  # the demo's Discord gives the roles alone
        permissions = [role.permissions.value for role in await guild.fetch_roles() if str(role.id) in member["roles"]]
    return Invoker(player_id, responder.invoker.guild_id, manager=any(map(is_manager, permissions)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(TablesCog(bot))
