"""The one task that serves table deadlines. A process serves only the servers on its connected shards."""

import asyncio
import logging
from collections.abc import Callable

from discord.ext import tasks

from bot.painter import Painter
from bot.services import tables
from bot.services.tables import Spot
from db.database import Database, Transaction, Unavailable, Work

log = logging.getLogger(__name__)

_RETRY_EVERY_TICKS = 5
_TABLES_AT_ONCE = 50
_STALL_SECONDS = 5.0  # a gap this long between ticks means that presses were not being served either


class Timers:
    def __init__(
        self, database: Database, painter: Painter, shard_of: Callable[[int], int], clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._painter = painter
        self._shard_of = shard_of
        self._clock = clock
        self._last_pulse = clock()
        self.connected: set[int] = set()
        self._interrupted: set[int] = set()  # shards whose players are owed a full turn
        self._outages = 0

    def shard_up(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self._interrupted.add(shard_id)

    def shard_down(self, shard_id: int) -> None:
        self.connected.discard(shard_id)

    def note_outage(self) -> None:
        """Presses could not be served, so no clock may run out until it has been started afresh."""
        self._interrupted |= self.connected
        self._outages += 1

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        try:
            await self._serve()
        except Unavailable as error:
            log.warning("Table timers are waiting for the database: %s", error)
            self.note_outage()
        except Exception:  # an error would end the loop, and every table with it
            log.exception("Table timers failed")
        if self.tick.current_loop % _RETRY_EVERY_TICKS == 0:
            while self._painter.overdue:
                self._painter.repaint_soon(*self._painter.overdue.popitem())

    def _take_pulse(self) -> None:
        now = self._clock()
        if now - self._last_pulse > _STALL_SECONDS:
            self.note_outage()
        self._last_pulse = now

    async def _serve(self) -> None:
        due = await self._database.read(tables.due)
        self._take_pulse()
        if resuming := self._interrupted & self.connected:
            self._interrupted -= resuming
            await self._apply(tables.resume, await self._database.read(tables.every_table), resuming)
        outages = self._outages

        async def expire(tx: Transaction, table_id: int) -> Spot | None:
            # While this waited for the database, the player's own press may have been turned away.
            undisturbed = outages == self._outages and tx.now - self._last_pulse <= _STALL_SECONDS
            return await tables.expire(tx, table_id) if undisturbed else None

        await self._apply(expire, due, self.connected - self._interrupted)

    async def _apply(self, work: Work[[int], Spot | None], found: list[tuple[int, int]], shards: set[int]) -> None:
        """A few at a time, so that presses get a turn and a long list is not taken for a stall."""
        ours = [table_id for table_id, guild_id in found if self._shard_of(guild_id) in shards]
        for start in range(0, len(ours), _TABLES_AT_ONCE):
            await self._apply_together(work, ours[start : start + _TABLES_AT_ONCE])
            self._take_pulse()

    async def _apply_together(self, work: Work[[int], Spot | None], table_ids: list[int]) -> None:
        results = await asyncio.gather(
            *[self._database.write(work, table_id) for table_id in table_ids], return_exceptions=True
        )
        outage = None
        for table_id, result in zip(table_ids, results, strict=True):
            if isinstance(result, Spot):
                self._painter.repaint_soon(table_id, result)
            elif isinstance(result, Unavailable):
                outage = result
            elif result is not None:
                log.error("The timer of table=%d failed", table_id, exc_info=result)
        if outage:
            raise outage
