"""Keeps each table's message true. Its edits go one at a time, each from a fresh read, so none can overtake."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot import metrics
from bot.delivery import SEND_ERRORS, Exchange, as_edit, describe
from bot.services import tables
from bot.services.tables import Spot
from bot.ui.hands import Faces
from bot.ui.table import moved_screen, table_screen
from db.database import Database, Unavailable

log = logging.getLogger(__name__)

_RETRIED_AFTER = 1.0  # discord.py waits this long before it sends a failed request again


@dataclass
class _Easel:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    edits: int = 0  # under way
    overlapped: bool = False


class Painter:
    def __init__(self, client: discord.Client, database: Database, faces: Callable[[], Faces]) -> None:
        self._client = client
        self._database = database
        self._faces = faces
        self._easels: WeakValueDictionary[int, _Easel] = WeakValueDictionary()
        self._gathering: dict[int, tuple[list[Exchange], asyncio.Task[None]]] = {}
        self.painting: set[asyncio.Task[None]] = set()
        self.overdue: dict[int, Spot] = {}  # tables whose last edit failed in a way that may pass

    @asynccontextmanager
    async def _turn(self, table_id: int, last_seen: Spot) -> AsyncIterator[None]:
        """An edit that is being retried gives up its turn, and the message is put right once all have landed."""
        easel = self._easels.setdefault(table_id, _Easel())
        await easel.turn.acquire()

        def give_way() -> None:
            if not patience.cancelled():
                patience.cancel()
                easel.turn.release()

        patience = asyncio.get_running_loop().call_later(_RETRIED_AFTER, give_way)
        easel.overlapped |= easel.edits > 0
        easel.edits += 1
        try:
            yield
        finally:
            give_way()
            easel.edits -= 1
            if easel.overlapped and not easel.edits:
                easel.overlapped = False
                self.repaint_soon(table_id, last_seen)

    async def post(self, exchange: Exchange, table_id: int) -> None:
        """Answer /table with a new message, and take the old one away."""
        async with self._turn(table_id, Spot(exchange.interaction.channel_id or 0, None)):
            state = await self._database.read(tables.state, table_id)
            message_id = await exchange.show(table_screen(state, self._faces()))
            if state is None or message_id is None:
                return
            await self._database.write(tables.set_message, table_id, message_id)
        if state.spot.message_id:
            with suppress(*SEND_ERRORS):  # if it stays, its buttons point to the new one
                await self._message(state.spot).delete()

    async def answer_press(self, exchange: Exchange, table_id: int) -> None:
        """Presses that wait for the same turn all get the same screen, so they need not wait for each other."""
        if table_id not in self._gathering:
            presses: list[Exchange] = []
            self._gathering[table_id] = presses, asyncio.create_task(self._answer_together(table_id, presses))
        presses, answering = self._gathering[table_id]
        presses.append(exchange)
        await asyncio.shield(answering)

    async def _answer_together(self, table_id: int, presses: list[Exchange]) -> None:
        async with self._turn(table_id, _spot_of(presses[0])):
            del self._gathering[table_id]
            newest = max(map(_spot_of, presses), key=lambda spot: spot.message_id or 0)
            try:
                state = await self._database.read(tables.state, table_id)
            except Unavailable:
                self.overdue[table_id] = newest
                raise
            # The newest message is the table's. It is unrecorded only after a crash in the middle of /table.
            home = state.spot if state and (state.spot.message_id or 0) > (newest.message_id or 0) else newest
            screen = table_screen(state, self._faces())
            edited = await asyncio.gather(
                *[press.replace(screen) if _spot_of(press) == home else _point_onward(press) for press in presses]
            )
            if state and state.spot.message_id != home.message_id:
                await self._database.write(tables.set_message, table_id, home.message_id or 0)
        if home != newest:
            await self._repaint(table_id, home)
        elif home.message_id not in edited:
            self.overdue[table_id] = home

    def repaint_soon(self, table_id: int, last_seen: Spot) -> None:
        """In a task of its own, so that one slow edit delays no other table."""
        task = asyncio.create_task(self._repaint(table_id, last_seen))
        self.painting.add(task)
        task.add_done_callback(self.painting.discard)

    async def _repaint(self, table_id: int, last_seen: Spot) -> None:
        """Edit through the channel, which needs no interaction token. The game goes on whether or not it works."""
        async with self._turn(table_id, last_seen):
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


def _spot_of(press: Exchange) -> Spot:
    pressed = press.interaction.message
    assert pressed is not None
    return Spot(pressed.channel.id, pressed.id)


async def _point_onward(press: Exchange) -> int | None:
    """The old message may have been deleted since it was pressed."""
    return await press.replace(moved_screen()) or await press.show(moved_screen()._replace(private=True))
