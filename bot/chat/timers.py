"""Acts on the features' deadlines, for the servers on this process's shards, but only if players could have acted."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from bot.background import Tasks
from bot.chat.discord_clock import ClockReading
from db.database import Database, Transaction, Unavailable, Work
from db.tables import Deadline

log = logging.getLogger(__name__)

T = TypeVar("T")

_AT_ONCE = 50
_STALL_SECONDS = 5.0  # a gap this long between ticks means that presses were not being served either
_STEP_SECONDS = 0.25  # the wall clock has been set if it parts this far from the steady one


@dataclass(frozen=True)
class Timed(Generic[T]):
    """A kind of thing that has deadlines, such as a table. What `expire` or `resume` returns goes to `changed`."""

    name: str
    deadlines: Work[[float], list[Deadline]]
    expire: Work[[int, float], T | None]
    resume: Work[[int], T | None] | None  # restarts its clock, after a time in which its players could not act
    changed: Callable[[T], None]


class _Due(NamedTuple):
    kind: Timed[Any]
    id: int
    guild_id: int
    at: float


_Step = Callable[[Transaction, _Due], Coroutine[Any, Any, object]]


async def _resume(tx: Transaction, due: _Due) -> object:
    return await due.kind.resume(tx, due.id) if due.kind.resume else None


class Timers:
    def __init__(
        self, database: Database, shard_of: Callable[[int], int], probe: Callable[[int], Awaitable[bool]]
    ) -> None:
        """`probe` asks whether the connection that serves a server is alive."""
        self._database = database
        self.kinds: dict[str, Sequence[Timed[Any]]] = {}  # by the cog that declared them
        self._shard_of = shard_of
        self._probe = probe
        self._last_check = ClockReading.now()
        self._ticking = asyncio.Lock()
        self.connected: set[int] = set()
        self._heard: dict[int, float] = {}  # by shard, on the steady clock
        self._interrupted: set[int] = set()  # shards whose players are owed a full turn
        self._delayed: set[int] = set()  # single tables whose players are owed one
        self._interruptions = 0
        self._expiring: set[int] = set()  # shards
        self.tasks = Tasks()

    def shard_up(self, shard: int) -> None:
        self.connected.add(shard)
        self._interrupt({shard})

    def shard_down(self, shard: int) -> None:
        self.connected.discard(shard)
        self._interrupt({shard})

    def note_event(self, guild_id: int) -> None:
        """Note that this server's shard is alive, as an event has just arrived over it."""
        self._heard[self._shard_of(guild_id)] = time.monotonic()

    def note_outage(self) -> None:
        """Note that presses could not be served, so that every clock starts afresh before it can run out."""
        self._interrupt(self.connected)

    def note_late_press(self, table_id: int) -> None:
        """Note that a press reached us late, so that its table's clock starts afresh."""
        self._delayed.add(table_id)

    def _interrupt(self, shards: set[int]) -> None:
        self._interrupted |= shards
        self._interruptions += 1

    def _check_for_stall(self) -> None:
        """Treat it as an outage if the process has stalled, or the wall clock has jumped, since the last call."""
        before, self._last_check = self._last_check, ClockReading.now()
        passed = self._last_check.steady - before.steady
        if passed > _STALL_SECONDS or abs(self._last_check.wall - before.wall - passed) > _STEP_SECONDS:
            self.note_outage()

    async def tick(self) -> None:
        """Restart the clocks that were interrupted, or else act on the deadlines that have passed."""
        async with self._ticking:
            try:
                await self._serve()
            except Unavailable:
                self.note_outage()
                raise

    async def _due(self, tx: Transaction, by: float | None = None) -> tuple[float, list[_Due]]:
        kinds = [kind for declared in self.kinds.values() for kind in declared]
        return tx.now, [_Due(kind, *each) for kind in kinds for each in await kind.deadlines(tx, by or tx.now)]

    async def _serve(self) -> None:
        interruptions, asked = self._interruptions, time.monotonic()
        now, due = await self._database.read(self._due)
        self._check_for_stall()
        read = self._last_check.steady  # not `asked`: a slow read would make an event before a deadline seem after it
        shards, delayed = self._interrupted & self.connected, set(self._delayed)
        if shards or delayed:
            self._interrupted -= shards
            _, every = await self._database.read(self._due, float("inf"))
            owed = [each for each in every if self._shard(each) in shards or each.id in delayed]
            await self._apply(_resume, owed)
            self._delayed -= delayed
        if shards:
            return

        async def expire(tx: Transaction, one: _Due) -> object:
            # While this waited, the player's own press may have been turned away.
            disturbed = interruptions != self._interruptions or one.id in self._delayed
            if disturbed or time.monotonic() - asked > _STALL_SECONDS:
                return None
            return await one.kind.expire(tx, one.id, now)

        for shard, group in groupby(sorted(due, key=self._shard), self._shard):
            if shard in self.connected - self._expiring:
                theirs = list(group)
                heard_since = self._heard.get(shard, float("-inf")) >= read - now + max(each.at for each in theirs)
                self._expiring.add(shard)
                self.tasks.start(self._expire(shard, expire, theirs, alive=heard_since))

    async def _expire(self, shard: int, work: _Step, due: list[_Due], *, alive: bool) -> None:
        """Act on a shard's deadlines if it proves alive. As a task of its own, it holds up no other shard."""
        try:
            asked = time.monotonic()
            if alive or (await self._probe(due[0].guild_id) and time.monotonic() - asked < _STALL_SECONDS):
                await self._apply(work, due)
            else:
                log.warning("Shard %d did not answer in time, so its clocks start again", shard)
                self._interrupt({shard})
        except Unavailable as error:
            log.warning("Timers are waiting for the database: %s", error)
            self.note_outage()
        finally:
            self._expiring.discard(shard)

    def _shard(self, deadline: _Due) -> int:
        return self._shard_of(deadline.guild_id)

    async def _apply(self, work: _Step, found: list[_Due]) -> None:
        """Run work on each deadline, a few at a time, so that presses get a turn and a long list is no stall."""
        for start in range(0, len(found), _AT_ONCE):
            await self._apply_together(work, found[start : start + _AT_ONCE])
            self._check_for_stall()

    async def _apply_together(self, work: _Step, found: list[_Due]) -> None:
        results = await asyncio.gather(*[self._database.write(work, each) for each in found], return_exceptions=True)
        outage = None
        for each, result in zip(found, results, strict=True):
            if isinstance(result, Unavailable):
                outage = result
            elif isinstance(result, BaseException):
                log.error("The timer of %s=%d failed", each.kind.name, each.id, exc_info=result)
            elif result is not None:
                each.kind.changed(result)
        if outage:
            raise outage
