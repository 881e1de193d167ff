"""/table and the buttons of a shared table and its Manage panel."""

import re
from functools import partial
from typing import Any

from discord import app_commands

from blackjack.chips import CHIP
from blackjack.rules import HIGHEST_LIMIT, LOWEST_LIMIT, MAX_SEATS, Move
from bot.chat.channel_access import require_timed_edits
from bot.chat.options import (
    SOFT_17_CHOICES,
    TABLE_CHOICES,
    TABLE_HELP,
    chosen,
    chosen_member,
    data_of,
    hits_soft_17,
    in_servers_only,
)
from bot.chat.responder import is_manager
from bot.chat.timers import Timed
from bot.client import BlackjackBot
from bot.cog import Cog, Responder, on_press, slash
from bot.play import Invoker
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from bot.play.rules_policy import CHOICES
from bot.ui.components import Screen
from cogs.settings.cog import typed_limits
from cogs.settings.screens import SOFT_17, limits_form
from cogs.tables.buttons import TableButton
from cogs.tables.messages import TableMessages
from cogs.tables.screens import manage
from cogs.tables.screens.manage import SEATS, TableControl
from cogs.tables.screens.table import hash_screen, hint_played_screen
from cogs.tables.service import betting, deadlines, managing, playing, seating
from cogs.tables.service.betting import Betting
from cogs.tables.service.managing import TableOptions, TablePanel
from db import tables

_LOWEST, _HIGHEST = LOWEST_LIMIT // CHIP, HIGHEST_LIMIT // CHIP


class TablesCog(Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.messages = TableMessages(bot, self.tasks)
        sit_out_deadlines = partial(tables.sit_out_deadlines, seconds=seating.SIT_OUT_SECONDS)
        self.timers = [
            Timed("table", tables.deadlines, deadlines.expire, deadlines.resume, self.messages.refresh),
            Timed("table", sit_out_deadlines, deadlines.end_sit_outs, None, self.messages.refresh),
        ]

    @slash("Open a table for friends in this channel, or bring its table to the bottom", public=True, writes=True)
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
        responder: Responder,
        rules: str | None = None,
        soft_17: str | None = None,
        min_bet: app_commands.Range[int, _LOWEST, _HIGHEST] | None = None,
        max_bet: app_commands.Range[int, _LOWEST, _HIGHEST] | None = None,
        seats: app_commands.Range[int, 2, MAX_SEATS] | None = None,
    ) -> None:
        low, high = (None if chips is None else chips * CHIP for chips in (min_bet, max_bet))
        invoker, options = responder.invoker, TableOptions(rules, hits_soft_17(soft_17), low, high, seats)
        await require_timed_edits(self.bot, responder)
        table_id, is_new = await self.write_once(responder, managing.open_table, invoker, options)
        responder.table_id, panel = table_id, None
        if not is_new and options != TableOptions():
            panel = await self.database.write(managing.change, invoker, table_id, options)
        await self.messages.bring_to_bottom(responder, table_id)
        if panel:
            await responder.show(manage.changed_screen(responder.language, panel))

    @on_press(TableButton.BET, unguarded=(Betting.CHIP, Betting.MAX, Betting.CLEAR))
    async def bet(self, responder: Responder, table_id: int, round_number: int, action: Betting, chip: int) -> None:
        # Deal now cannot repeat, as it names its round, and `write_once` would take its locks in the wrong order.
        write = self.database.write if action is Betting.DEAL else partial(self.write_once, responder)
        change = write(betting.press, responder.invoker, table_id, round_number, action, chip)
        await self.messages.answer_press(responder, table_id, change)

    @on_press(TableButton.MOVE)
    async def move(self, responder: Responder, table_id: int, round_id: int, step: int, move: Move) -> None:
        async def change() -> None:
            await self.database.write(playing.move, responder.player_id, table_id, round_id, step, move)

        await self.messages.answer_press(responder, table_id, change())

    @on_press(TableButton.PLAY_HINT)
    async def play_hint(self, responder: Responder, table_id: int, round_id: int, step: int, move: Move) -> None:
        """Make a move from the private message that shows its hint."""
        table = await self.database.write(playing.move, responder.player_id, table_id, round_id, step, move)
        if table:
            self.messages.refresh(playing.message_of(table))
        await responder.replace(hint_played_screen(responder.language, move if table else None))

    @on_press(TableButton.HASH, unguarded=True)
    async def show_hash(self, responder: Responder, next_hash: str) -> None:
        if not re.fullmatch("[0-9a-f]{64}", next_hash):
            raise Refusal(UNKNOWN_CONTROL)
        await responder.show(hash_screen(responder.language, next_hash))

    @on_press(TableButton.MANAGE, unguarded=True)
    async def show_panel(self, responder: Responder, table_id: int) -> None:
        panel = await self.database.read(managing.panel, responder.invoker, table_id)
        await responder.show(manage.panel_screen(responder.language, panel))

    @on_press(TableButton.CONTROL, unguarded=(TableControl.LIMITS,))
    async def control(self, responder: Responder, table_id: int, control: TableControl) -> None:
        invoker, say = responder.invoker, responder.language
        match control:
            case TableControl.RULES:
                await self._change(responder, table_id, table=chosen(responder, {name: name for name in CHOICES}))
            case TableControl.SOFT_17:
                await self._change(responder, table_id, hit_soft_17=chosen(responder, SOFT_17))
            case TableControl.SEATS:
                await self._change(responder, table_id, seats=chosen(responder, {str(n): n for n in SEATS}))
            case TableControl.LIMITS:
                rules = (await self.database.read(managing.panel, invoker, table_id)).table.rules
                form_id = TableButton.LIMITS.id(table_id, responder.interaction.id)
                await responder.ask(limits_form(say, form_id, rules.min_bet, rules.max_bet))
            case TableControl.REMOVE:
                target = _chosen_invoker(responder)
                panel = await self.database.write(managing.remove, invoker, table_id, target)
                await self._report(responder, panel, manage.removed_screen(say, panel, target.player_id))
            case TableControl.LET_BACK:
                player_id, _ = chosen_member(responder)
                panel = await self.database.write(managing.let_back, invoker, table_id, player_id)
                await responder.replace(manage.let_back_screen(say, panel, player_id))
            case TableControl.CLOSE:
                panel = await self.database.write(managing.close, invoker, table_id)
                await self._report(responder, panel, manage.closed_screen(say, panel))

    @on_press(TableButton.LIMITS)
    async def set_limits(self, responder: Responder, table_id: int, form_id: int) -> None:
        await self._change(responder, table_id, **typed_limits(responder))

    async def _change(self, responder: Responder, table_id: int, **options: Any) -> None:
        panel = await self.database.write(managing.change, responder.invoker, table_id, TableOptions(**options))
        await self._report(responder, panel, manage.changed_screen(responder.language, panel))

    async def _report(self, responder: Responder, panel: TablePanel, screen: Screen) -> None:
        self.messages.refresh(playing.message_of(panel.table))
        await responder.replace(screen)


def _chosen_invoker(responder: Responder) -> Invoker:
    player_id, _ = chosen_member(responder)
    member = data_of(responder).get("resolved", {}).get("members", {}).get(str(player_id), {})
    return Invoker(player_id, responder.invoker.guild_id, manager=is_manager(int(member.get("permissions", 0))))


setup = TablesCog.setup
