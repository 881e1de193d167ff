"""Replaces a database with a backup, after saving what it held."""

import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from db.connection import open_as_is, open_database, sqlite_path, sqlite_url
from db.database import Database, DatabaseError, Progress, Transaction, Unreadable
from db.engines import sqlite_files
from db.schema import migrate, version_of
from db.upkeep import backups, compaction, deletions, safety_copies, startup, transfer

# Voids what is unfinished in a copy of the backup, erases these players, and returns how many rounds it voided.
Prepare = Callable[[Database, Collection[int]], Awaitable[int]]

_DAMAGE = (Unreadable, sqlite3.DatabaseError, UnicodeDecodeError)  # what reading a damaged file can raise


class Restored(NamedTuple):
    replaced: Path | None  # where the data that it replaced was saved, if there was any
    voided: int  # rounds
    kept_deleted: int  # players
    knows_deletions: bool  # False if the replaced database could not tell who has deleted their data since


async def restore(file: Path, url: str, prepare: Prepare, progress: Progress | None = None) -> Restored:
    async with _working_copy(file) as (backup, version), startup.lock_for_writing(url):
        knows_deletions = False
        with suppress(*_DAMAGE):
            await startup.require_no_older_bot(url)
        with suppress(*_DAMAGE):
            async with open_as_is(url, read_only=True) as live:
                knows_deletions = await deletions.carry_over(live, backup, version)
        deleted = await backup.read(deletions.deleted_players)
        voided = await prepare(backup, deleted)
        replaced = safety_copies.new_path(url, "restore")
        try:
            await _save_replaced(url, replaced, progress)
        except _DAMAGE:
            if (path := sqlite_path(url)) is None:
                raise
            await _swap_in(backup, path.resolve(), replaced, progress)
        else:
            await _overwrite(backup, url, progress)
    return Restored(replaced if replaced.exists() else None, voided, len(deleted), knows_deletions)


@asynccontextmanager
async def _working_copy(file: Path) -> AsyncIterator[tuple[Database, int]]:
    """Yield a checked and migrated copy of a backup, and the schema version that it had."""
    sqlite_files.require_recent_sqlite()
    async with AsyncExitStack() as stack:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "backup.db")
        for suffix, part in sqlite_files.with_journals(file).items():
            shutil.copyfile(part, f"{copy}{suffix}")
        try:
            backup = await stack.enter_async_context(open_as_is(sqlite_url(copy)))
            version = await version_of(backup, may_be_new=False)
            await backup.read(_check_integrity)
            await migrate(backup)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise DatabaseError(f"{file}: {error}") from None
        yield backup, version


async def _check_integrity(tx: Transaction) -> None:
    if await tx.value("PRAGMA integrity_check") != "ok":
        raise Unreadable("it is damaged")


async def _save_replaced(url: str, file: Path, progress: Progress | None) -> None:
    """Save what the database holds, if anything. Raise if it is damaged or from a newer release."""
    async with open_as_is(url, read_only=True) as live:
        await version_of(live)
        if sqlite_path(url):
            await live.read(_check_integrity)
        if await transfer.holds_data(live):
            await backups.write(live, file, progress)


async def _overwrite(backup: Database, url: str, progress: Progress | None) -> None:
    async with open_as_is(url) as live:
        await migrate(live)
        await backup.write(compaction.schedule)  # so that it is committed with the rows that replace the old ones
        await transfer.restore(backup, live, progress)
        if sqlite_path(url):
            await live.write(backups.set_is_backup, False)
        await compaction.compact_if_due(live, now=True)


async def _swap_in(backup: Database, live: Path, aside: Path, progress: Progress | None) -> None:
    """Put a new file in the place of one that cannot be read. The old one is moved only once the new one is whole."""
    with backups.atomic_file(live) as partial:
        async with open_database(sqlite_url(partial)) as database:
            await transfer.restore(backup, database, progress)
        sqlite_files.keep_owner(partial, like=live)
        for suffix, part in sqlite_files.with_journals(live).items():
            part.replace(f"{aside}{suffix}")
