"""Keeps each table's message true, and starts the table's clock once players can see it."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.outbox import Frame, Outbox, Redraw
from bot.chat.responder import Responder
from bot.chat.sending import SEND_ERRORS
from bot.chat.timers import Timed
from bot.language.catalogue import language_of
from bot.play.refusals import Reason, Refusal
from bot.ui.components import Action, Screen
from bot.ui.hands import Faces
from cogs.tables.screens.table import moved_screen, table_screen
from cogs.tables.service import deadlines as table_clock
from cogs.tables.service import playing
from cogs.tables.service.playing import MessageRef, TableState
from db.database import Database, Unavailable
from db.tables import TablePhase, deadlines

_LAST_PRESS_SECONDS = 600  # for one that was on its way as the table closed


class TableMessages:
    def __init__(self, client: discord.Client, database: Database, outbox: Outbox, faces: Callable[[], Faces]) -> None:
        self._client = client
        self._database = database
        self._outbox = outbox
        self._faces = faces
        self._closings = TTLCache[int, Screen](1_000, _LAST_PRESS_SECONDS, lambda: time.monotonic())  # by message
        # Tables whose turn began out of sight. A restart loses this, but starts every clock again anyway.
        self._hidden_turns = TTLCache[int, bool](100_000, _LAST_PRESS_SECONDS, lambda: time.monotonic())
        self.timed = Timed(
            name="table",
            deadlines=deadlines,
            expire=table_clock.expire,
            resume=table_clock.resume,
            changed=self.refresh,
        )
        self.sit_outs = Timed(
            name="table",
            deadlines=table_clock.sit_out_deadlines,
            expire=table_clock.end_sit_outs,
            resume=None,
            changed=self.refresh,
        )

    async def post(self, responder: Responder, table_id: int) -> None:
        """Answer /table with a new message, and take the old one away."""
        state = await self._database.read(playing.state, table_id)
        language = language_of(state.spot.language) if state else responder.language
        message_id = await responder.show(table_screen(language, state, self._faces()))
        if state is None or message_id is None:
            return
        try:
            await self._landed(state, message_id, seen=True)
        except Unavailable:  # the queue tries until the table knows of its new message
            self.refresh(state.spot._replace(message_id=message_id))
        if state.spot.message_id and state.spot.message_id != message_id:
            channel = self._client.get_partial_messageable(state.spot.channel_id)
            with suppress(*SEND_ERRORS):  # if it stays, its buttons point to the new one
                await self._outbox.request(channel.get_partial_message(state.spot.message_id).delete)

    async def answer_press(self, responder: Responder, table_id: int, change: Awaitable[Reason | None]) -> None:
        """Make the change and show the table. A setback that the change returns is told afterwards."""
        pressed = responder.interaction.message
        assert pressed is not None
        try:
            setback = await change
        except Refusal as refusal:
            if refusal.reason is not Reason.TABLE_CLOSED or not _looks_open(pressed):
                raise
            setback = refusal.reason
        if not await responder.redraw(partial(self._draw, table_id, pressed.id, responder.language.code)):
            self.refresh(
                MessageRef(table_id, pressed.channel.id, pressed.id, in_play=True, language=responder.language.code)
            )
            if not responder.acknowledged:  # as when the message was deleted after it was pressed
                await responder.show(moved_screen(responder.language)._replace(private=True))
        if setback:
            raise Refusal(setback)

    def refresh(self, spot: MessageRef) -> None:
        if spot.message_id:
            draw = partial(self._draw, spot.table_id, spot.message_id, spot.language)
            self._outbox.queue(Redraw(spot.channel_id, spot.message_id, draw, urgent=spot.in_play))

    async def _draw(self, table_id: int, message_id: int, language_if_gone: str) -> Frame:
        state = await self._database.read(playing.state, table_id)
        language = language_of(state.spot.language if state else language_if_gone)
        if state is None:
            return Frame(self._closings.get(message_id) or table_screen(language, None, self._faces()))
        if (state.spot.message_id or 0) > message_id:
            self.refresh(state.spot)
            return Frame(moved_screen(language))
        screen = table_screen(language, state, self._faces())
        if state.phase is TablePhase.CLOSED:  # the row goes once this has landed, and the last result with it
            self._closings[message_id] = screen
        return Frame(screen, partial(self._landed, state, message_id))

    async def _landed(self, state: TableState, message_id: int, seen: bool) -> None:
        back_in_sight = seen and state.table_id in self._hidden_turns
        if not (state.unseen or back_in_sight or state.spot.message_id != message_id):
            return
        if outdated := await self._database.write(table_clock.landed, state, message_id, afresh=back_in_sight):
            self.refresh(outdated)
        if seen:
            self._hidden_turns.pop(state.table_id, None)
        elif state.unseen and state.phase is TablePhase.PLAYING:
            self._hidden_turns[state.table_id] = True


def _looks_open(message: discord.Message) -> bool:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    actions = {(item.custom_id or "").partition(":")[0] for item in items if isinstance(item, discord.ui.Button)}
    return not actions.isdisjoint((Action.TABLE_BET, Action.TABLE_MOVE))
