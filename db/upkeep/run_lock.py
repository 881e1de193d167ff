"""Lets one process at a time own each shard of a database. The system or the server frees a dead one's locks."""

import asyncio
import logging
import random
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    AsyncExitStack,
    ExitStack,
    asynccontextmanager,
)
from functools import partial
from math import gcd
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from db.connection import open_as_is, sqlite_path
from db.database import TIMEOUT_SECONDS, Database, DatabaseError, InUse, Unavailable
from db.engines import sqlite_files

log = logging.getLogger(__name__)

Check = Callable[[], Awaitable[object]]  # raises if the locks are lost

SILENCE_SECONDS = 5.0  # after which PostgreSQL frees the locks of a machine that has died
FILE_WAIT_SECONDS = 2.0  # for a process that is just stopping, or one that is trying for the locks too
POSTGRES_WAIT_SECONDS = SILENCE_SECONDS + FILE_WAIT_SECONDS
_CHECK_SECONDS = 0.5
_RETAKE_SECONDS = 0.5  # short, as the bot plays on meanwhile
# Advisory locks belong to a whole database, in which each schema can hold another bot.
_SCHEMA = "COALESCE((SELECT oid FROM pg_namespace WHERE nspname = current_schema()), 0)"
_HELD_BY_OTHERS = (
    f"SELECT objid::bigint, pid FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = {_SCHEMA} "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND pid <> pg_backend_pid()"
)


class Shard(NamedTuple):
    number: int
    out_of: int

    def overlaps(self, other: "Shard") -> bool:
        """Return whether a server can be on both, as it can when two processes split the shards differently."""
        return (self.number - other.number) % gcd(self.out_of, other.out_of) == 0


EVERY_SHARD = (Shard(0, 1),)


def _in_use(shard: Shard) -> InUse:
    if shard in EVERY_SHARD:
        return InUse("another blackjack-bot is running on it. Stop that one first")
    return InUse(
        f"another blackjack-bot is running on it, as shard {shard.number} of {shard.out_of}. Stop that one first, or "
        "to run both, give them the same SHARD_COUNT and different SHARD_IDS"
    )


@asynccontextmanager
async def hold(url: str, shards: Collection[Shard] = EVERY_SHARD) -> AsyncIterator[None]:
    """Own these shards for the length of the block. Raise InUse if another process has them, or gets them later."""
    path, taken = sqlite_path(url), asyncio.Event()
    try:
        async with AsyncExitStack() as stack:
            if path:
                take, wait = partial(_file_locks, path.resolve(), shards), FILE_WAIT_SECONDS
            else:
                database = await stack.enter_async_context(open_as_is(url))
                take, wait = partial(_advisory_locks, database, shards, []), POSTGRES_WAIT_SECONDS
            group = await stack.enter_async_context(asyncio.TaskGroup())  # which cancels the block if the keeper fails
            keeper = group.create_task(_keep(take, wait, taken))
            await taken.wait()
            if not path:
                await _require_second_connection(url)
            yield
            keeper.cancel()
    except BaseExceptionGroup as failed:
        raise failed.exceptions[0] from failed.exceptions[0].__cause__


async def _keep(take: Callable[[], AbstractAsyncContextManager[Check]], wait: float, taken: asyncio.Event) -> None:
    """Take the locks within `wait` seconds and set `taken`. Hold them until cancelled, and retake them if lost."""
    now = asyncio.get_running_loop().time
    deadline = now() + wait
    while True:
        was_held = False
        try:
            async with asyncio.timeout_at(deadline + TIMEOUT_SECONDS) as limit, take() as check:
                taken.set()
                was_held = True
                while True:
                    limit.reschedule(now() + TIMEOUT_SECONDS)
                    await asyncio.sleep(_CHECK_SECONDS)
                    await check()
        except InUse:
            if now() > deadline:
                raise
            await asyncio.sleep(random.uniform(0.05, 0.3))  # at random, so that of two that start together one wins
        except (DatabaseError, OSError) as error:
            if not taken.is_set():
                raise Unavailable("it did not answer in time") if isinstance(error, TimeoutError) else error from None
            if was_held:
                log.warning("Lost the lock that keeps a second bot off the database, and will take it again: %s", error)
            await asyncio.sleep(_CHECK_SECONDS)
            deadline = now() + _RETAKE_SECONDS


def _lock_file(file: Path, shard: Shard, database: Path) -> AbstractContextManager[object]:
    """Lock a shard's file, or raise InUse. The result unlocks it when it is left as a context manager."""
    try:
        taken = FileLock(file).acquire(blocking=False)
    except Timeout:
        raise _in_use(shard) from None
    sqlite_files.keep_owner(file, like=database)
    return taken


@asynccontextmanager
async def _file_locks(path: Path, shards: Collection[Shard]) -> AsyncIterator[Check]:
    """Lock a file beside the database for each shard, then look for others' locks that overlap them."""
    files = {shard: Path(f"{path}-shard-{shard.number}-of-{shard.out_of}.lock") for shard in shards}
    with ExitStack() as held:
        for shard, file in files.items():
            held.enter_context(_lock_file(file, shard, path))
        for file in sqlite_files.lock_files(path):
            if found := re.fullmatch(r"-shard-(\d+)-of-(\d+)\.lock", file.name.removeprefix(path.name)):
                other = Shard(int(found[1]), int(found[2]))
                if other not in shards and any(map(other.overlaps, shards)):
                    with _lock_file(file, other, path):  # a file outlasts its process, so only trying it tells
                        pass
        inodes = [file.stat().st_ino for file in files.values()]

        async def check() -> None:
            if inodes != [file.stat().st_ino for file in files.values()]:
                raise Unavailable("its file was replaced")

        yield check


@asynccontextmanager
async def _advisory_locks(database: Database, shards: Collection[Shard], own_pids: list[int]) -> AsyncIterator[Check]:
    """Lock each shard in a transaction that stays open, since a pooler keeps nothing else on one connection.

    `own_pids` has the server process that last held them for us, which can outlive our end of its connection.
    """
    async with database.session(write=True) as tx:
        await tx.run(f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'")
        attempt = f"SELECT pg_try_advisory_xact_lock({_SCHEMA}::integer, $1)"
        missed = [shard for shard in shards if not await tx.value(attempt, shard.out_of << 16 | shard.number)]
        for key, pid in await tx.rows(_HELD_BY_OTHERS):
            if key >> 16 and any(map((other := Shard(key & 0xFFFF, key >> 16)).overlaps, shards)):
                raise Unavailable("our last connection still holds it") if pid in own_pids else _in_use(other)
        if missed:  # its holder has only just let go
            raise _in_use(missed[0])
        own_pids[:] = [await tx.value("SELECT pg_backend_pid()")]
        yield partial(tx.value, "SELECT 1")


async def _require_second_connection(url: str) -> None:
    """Raise if a pooler has only the connection that holds the locks, as every query would then wait for ever."""
    try:
        async with open_as_is(url) as database:
            await database.read(lambda tx: tx.value("SELECT 1"))
    except Unavailable as error:
        raise Unavailable(f"{error}. A pooler needs more server connections than there are processes") from None
