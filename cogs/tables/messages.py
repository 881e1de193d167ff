"""Keeps each table's message up to date, and starts the table's clock once players can see it."""

import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from bot import background
from bot.chat.interaction import Pressed, buttons_in
from bot.chat.live_messages import LiveMessages
from bot.chat.responder import Responder
from bot.chat.sending import SEND_ERRORS
from bot.client import BlackjackBot
from bot.language.catalogue import language_of
from bot.play import MessageRef, Refusal
from bot.ui.components import Screen
from cogs.tables.buttons import TableButton
from cogs.tables.screens.table import moved_screen, table_screen
from cogs.tables.service import deadlines, playing
from cogs.tables.service.playing import TABLE_CLOSED, SharedRound, TableState, message_of
from db import rounds
from db.database import Unavailable
from db.tables import Table, TablePhase

_LAST_PRESS_SECONDS = 600  # how long to allow for a press that was on its way as the table closed
_GRADING_SECONDS = 2  # by when a finished round has usually been graded


class TableMessages(LiveMessages[TableState | None]):
    kind = "table"

    def __init__(self, bot: BlackjackBot, tasks: background.Tasks) -> None:
        super().__init__(bot)
        self._tasks = tasks
        # The last screen of each closed table, by message ID, since its row is deleted.
        self._closing_screens = TTLCache[int, Screen](1_000, _LAST_PRESS_SECONDS, lambda: time.monotonic())
        # Tables whose turn began while their message was out of reach. A restart starts every clock again anyway.
        self._hidden_turns = TTLCache[int, bool](100_000, _LAST_PRESS_SECONDS, lambda: time.monotonic())

    async def read(self, message: MessageRef) -> TableState | None:
        return await self.database.read(playing.state, message.id)

    def screen(self, message: MessageRef, state: TableState | None) -> Screen:
        say, message_id = language_of((state.table if state else message).language), message.message_id
        if state is None:
            return self._closing_screens.get(message_id or 0) or table_screen(say, None, self.bot.faces)
        if _has_moved(message, state.table):
            self.refresh(message_of(state.table))
            return moved_screen(say)
        screen = table_screen(say, state, self.bot.faces)
        if message_id and state.table.phase is TablePhase.CLOSED:
            self._closing_screens[message_id] = screen
        return screen

    async def record(self, message: MessageRef, state: TableState | None, in_reach: bool) -> None:
        if state is None or _has_moved(message, state.table):
            return
        table, restart = state.table, in_reach and message.id in self._hidden_turns
        if not (table.clock_waiting_for_screen or restart or table.message_id != message.message_id):
            return
        assert message.message_id
        if outdated := await self.database.write(deadlines.record_shown, table, message.message_id, restart):
            self.refresh(outdated)
        if in_reach:
            self._hidden_turns.pop(message.id, None)
        elif table.clock_waiting_for_screen and table.playing:
            self._hidden_turns[message.id] = True
        if in_reach and table.phase is TablePhase.IDLE and state.round:
            self._tasks.start(self._show_late_badges(message, state.round))

    async def _show_late_badges(self, message: MessageRef, shown: SharedRound) -> None:
        """Redraw a result if its grading, which comes a moment after it, has earned a seat a badge."""
        await background.sleep(_GRADING_SECONDS)
        with suppress(Unavailable):  # the next bet redraws it anyway
            graded = await self.database.read(rounds.find, shown.round_id)
            if graded and any(now.badges > then.badges for now, then in zip(graded.seats, shown.seats, strict=True)):
                self.refresh(message)

    async def bring_to_bottom(self, responder: Responder, table_id: int) -> None:
        """Answer /table with a new message, and delete the table's old one."""
        state, message_id = await self.post(responder, self._message(responder, table_id, None))
        if state and message_id and (old_id := state.table.message_id) and old_id != message_id:
            channel = self.bot.get_partial_messageable(state.table.channel_id)
            with suppress(*SEND_ERRORS):  # if it stays, its buttons point to the new one
                await self.outbox.request(channel.get_partial_message(old_id).delete)

    async def answer_press(self, responder: Responder, table_id: int, change: Awaitable[str | None]) -> None:
        """Make a change and show the table. If the change returns a refusal, tell the player that afterwards."""
        pressed = responder.pressed
        try:
            refusal_reason = await change
        except Refusal as refusal:
            if refusal.reason is not TABLE_CLOSED or not _looks_open(pressed):
                raise
            refusal_reason = refusal.reason
        message = self._message(responder, table_id, pressed.id)
        if not await responder.redraw(partial(self.draw, message)):
            self.refresh(message)
            if not responder.acknowledged:  # as when the message was deleted after it was pressed
                await responder.show(moved_screen(responder.language)._replace(private=True))
        if refusal_reason:
            raise Refusal(refusal_reason)

    def _message(self, responder: Responder, table_id: int, message_id: int | None) -> MessageRef:
        invoker = responder.invoker
        return MessageRef(self.kind, table_id, invoker.channel_id, message_id, urgent=True, language=invoker.language)


def _has_moved(message: MessageRef, table: Table) -> bool:
    """Say whether the table has a newer message than this one."""
    return message.message_id is not None and (table.message_id or 0) > message.message_id


def _looks_open(message: Pressed) -> bool:
    """Say whether a message still has buttons to bet or move."""
    actions = {custom_id.partition(":")[0] for custom_id, _ in buttons_in(message.components)}
    return not actions.isdisjoint((TableButton.BET, TableButton.MOVE))
