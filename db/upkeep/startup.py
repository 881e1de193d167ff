"""Checks, locks and migrates a host's database before a bot, a restore or a copy writes to it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from filelock import AsyncFileLock

from db.connection import open_as_is, sqlite_path
from db.database import Clock, Database, DatabaseError, InUse, Progress
from db.engines import sqlite_files
from db.schema import MIGRATIONS_TABLE, latest_version, migrate, version_of
from db.upkeep import backups, compaction, run_lock, safety_copies, transfer
from db.upkeep.run_lock import EVERY_SHARD, Shard

log = logging.getLogger(__name__)

WATCH_SECONDS = 3.0  # a bot of any release reads the tables' deadlines each second
_WAITERS = (
    "SELECT 1 FROM pg_locks WHERE relation = 'shared_tables'::regclass AND mode = 'AccessShareLock' AND NOT granted "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


@asynccontextmanager
async def lock_for_writing(url: str, shards: Collection[Shard] = EVERY_SHARD) -> AsyncIterator[None]:
    """Hold the run lock for the length of the block. A SQLite file is first checked, created and made private."""
    if path := sqlite_path(url):
        sqlite_files.require_recent_sqlite()
        sqlite_files.require_writable(path)
        sqlite_files.create(path)
        sqlite_files.make_private(path)
    async with run_lock.hold(url, shards):
        yield


async def stored_version(url: str) -> int:
    async with open_as_is(url, read_only=True) as database:
        return await version_of(database)


async def dry_run(url: str) -> int | None:
    """Raise what a start would, but change nothing. Return the schema version, or None if there is no file yet."""
    if path := sqlite_path(url):
        sqlite_files.require_recent_sqlite()
        sqlite_files.require_writable(path)
        return await stored_version(url) if path.exists() else None
    version = await stored_version(url)
    async with open_as_is(url) as database, database.session(write=True) as tx:  # to try this user's rights
        await tx.define(MIGRATIONS_TABLE)
        await tx.run("DELETE FROM migrations WHERE version < 0")
        await tx.run("ROLLBACK")
    return version


async def require_no_older_bot(url: str) -> None:
    """Raise InUse if a bot is running on an older schema. It may hold no run lock, so this looks for its queries."""
    # The schema is read again afterwards, as the bot may be a shard of this release that has just migrated it.
    if await _is_older(url) and await _is_being_used(url) and await _is_older(url):
        raise InUse("it is in use, most likely by a bot of the older release that wrote it. Stop that first")


async def _is_older(url: str) -> bool:
    return 0 < await stored_version(url) < latest_version()


async def _is_being_used(url: str) -> bool:
    if path := sqlite_path(url):
        return await asyncio.to_thread(sqlite_files.is_open_elsewhere, path, WATCH_SECONDS)
    # A pooler hides who is connected, so block a running bot's next read for a moment and see it wait.
    async with open_as_is(url) as database, database.session(write=True) as tx:
        await tx.run(f"SET LOCAL lock_timeout = '{WATCH_SECONDS * 3}s'")
        await tx.run("LOCK TABLE shared_tables")
        for _ in range(10):
            await asyncio.sleep(WATCH_SECONDS / 10)
            if await tx.row(_WAITERS):
                return True
    return False


@asynccontextmanager
async def _upgrade_lock(url: str) -> AsyncIterator[None]:
    """Make the processes of a SQLite file start in turn, as each would mistake the others for an older release."""
    if (path := sqlite_path(url)) is None:
        yield
        return
    file = Path(f"{path.resolve()}-upgrade.lock")
    async with AsyncFileLock(file, run_in_executor=False):
        sqlite_files.keep_owner(file, like=path)
        yield


async def _upgrade(database: Database, url: str) -> None:
    """Migrate a database. A SQLite file is first saved as it is, so that the older release can restore it."""
    version = await version_of(database)
    copy = safety_copies.new_path(url, "upgrade") if sqlite_path(url) and 0 < version < latest_version() else None
    if copy:
        log.info("Saving the database in %s, which is removed in %d days", copy, safety_copies.KEPT_DAYS)
        await backups.write(database, copy)
    try:
        applied = await migrate(database)
    except Exception:
        if copy:  # nothing has changed, and a restart loop must not fill the disk
            copy.unlink()
        raise
    for number in applied:
        log.info("Applied migration %d", number)
    if copy:
        await database.write(compaction.schedule)  # for deletions that the older release made


@asynccontextmanager
async def open_to_serve(
    url: str, shards: Collection[Shard] = EVERY_SHARD, *, clock: Clock = time.time
) -> AsyncIterator[Database]:
    """Open the database for a bot that runs these shards."""
    async with lock_for_writing(url, shards), AsyncExitStack() as stack:
        async with _upgrade_lock(url):
            await require_no_older_bot(url)
            database = await stack.enter_async_context(open_as_is(url, clock=clock))
            await _upgrade(database, url)
        await database.require_writable()
        yield database


async def copy_database(source: str, target: str, progress: Progress | None = None) -> None:
    """Copy a database into an empty one. A running bot is refused, as its later play would be left behind."""
    await stored_version(source)  # so that a mistyped source makes no file
    if await backups.is_backup(source):
        raise DatabaseError("the source is a backup, whose cards may be known by now, so use restore in place of this")
    async with lock_for_writing(target), open_as_is(target) as new:
        if await transfer.holds_data(new):
            raise DatabaseError("the target already holds data, and a copy needs an empty database")
        async with run_lock.hold(source):
            await require_no_older_bot(source)
            async with backups.open_to_read(source) as old:
                await migrate(new)
                await transfer.copy(old, new, progress)
