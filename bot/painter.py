"""Keeps each table's message true. Its edits go one at a time, each from a fresh read, so none can overtake."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot import metrics
from bot.delivery import SEND_ERRORS, Exchange, as_edit, describe
from bot.services import tables
from bot.services.tables import Spot
from bot.services.workers import Locks
from bot.ui.hands import Faces
from bot.ui.table import moved_screen, table_screen
from db.database import Database, Unavailable

log = logging.getLogger(__name__)


class Painter:
    def __init__(self, client: discord.Client, database: Database, faces: Callable[[], Faces]) -> None:
        self._client = client
        self._database = database
        self._faces = faces
        self._easels = Locks()
        self.overdue: dict[int, Spot] = {}  # tables whose last edit failed in a way that may pass

    async def post(self, exchange: Exchange, table_id: int) -> None:
        """Answer /table with a new message, and take the old one away."""
        async with self._easels[table_id]:
            state = await self._database.read(tables.state, table_id)
            message_id = await exchange.show(table_screen(state, self._faces()))
            if state is None or message_id is None:
                return
            await self._database.write(tables.set_message, table_id, message_id)
        if state.spot.message_id:
            with suppress(*SEND_ERRORS):  # if it stays, its buttons point to the new one
                await self._message(state.spot).delete()

    async def answer_press(self, exchange: Exchange, table_id: int) -> None:
        pressed = exchange.interaction.message
        assert pressed is not None
        async with self._easels[table_id]:
            spot = Spot(pressed.channel.id, pressed.id)
            try:
                state = await self._database.read(tables.state, table_id)
            except Unavailable:
                self.overdue[table_id] = spot
                raise
            # The newest message is the table's. It is unrecorded only after a crash in the middle of /table.
            if state is None or pressed.id >= (state.spot.message_id or 0):
                if await exchange.replace(table_screen(state, self._faces())) is None:
                    self.overdue[table_id] = spot
                if state and state.spot.message_id != pressed.id:
                    await self._database.write(tables.set_message, table_id, pressed.id)
                return
            await exchange.replace(moved_screen())
        await self.repaint(table_id, state.spot)

    async def repaint(self, table_id: int, last_seen: Spot) -> None:
        """Edit through the channel, which needs no interaction token. The game goes on whether or not it works."""
        async with self._easels[table_id]:
            try:
                state = await self._database.read(tables.state, table_id)
                spot = state.spot if state else last_seen
                if spot.message_id:
                    await self._message(spot).edit(**as_edit(table_screen(state, self._faces())))
            except (discord.NotFound, discord.Forbidden) as error:
                log.info("The message of table=%d is out of reach: %s", table_id, error)
            except (Unavailable, *SEND_ERRORS) as error:
                metrics.DISCORD_ERRORS.inc(not isinstance(error, Unavailable))
                log.warning("Could not update the message of table=%d: %s", table_id, describe(error))
                status = getattr(error, "status", 500)
                if status >= 500 or status == 429:
                    self.overdue[table_id] = last_seen

    def _message(self, spot: Spot) -> discord.PartialMessage:
        return self._client.get_partial_messageable(spot.channel_id).get_partial_message(spot.message_id or 0)
