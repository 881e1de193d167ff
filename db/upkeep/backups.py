"""Saves backups. One is always a SQLite file, and keeps the schema of the database that it came from."""

import os
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from db.connection import open_as_is, open_database, sqlite_path, sqlite_url
from db.database import Database, Progress, Transaction, Unavailable
from db.engines import sqlite_files
from db.schema import latest_version, migrate, version_of
from db.upkeep import transfer

_BACKUP_APPLICATION_ID = int.from_bytes(b"BJbk")


@contextmanager
def atomic_file(file: Path) -> Iterator[Path]:
    """Yield a temporary path for a new database, and move it to `file` only if the block succeeds."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=f"{file.name}-partial-") as folder:
        partial = Path(folder, "partial.db")
        yield partial
        if "-wal" in sqlite_files.with_journals(partial):  # on a full disk, closing leaves it with no error
            raise Unavailable(f"there is no room on the disk for {file}")
        partial.replace(file)


async def write(database: Database, file: Path, progress: Progress | None = None) -> None:
    """Save a snapshot of an open database."""
    version = await version_of(database, may_be_new=False)
    with atomic_file(file) as partial:
        async with open_as_is(sqlite_url(partial), create=True) as copy:
            await migrate(copy, up_to=version)
            await transfer.copy(database, copy, progress)
            await copy.write(set_is_backup, True)


async def set_is_backup(tx: Transaction, flag: bool) -> None:
    """Record in a SQLite file's header whether it is a backup, which must be restored before anyone plays on it."""
    await tx.run(f"PRAGMA application_id = {_BACKUP_APPLICATION_ID if flag else 0}")


async def is_backup(url: str) -> bool:
    if (path := sqlite_path(url)) is None or not os.path.isfile(path):  # noqa: ASYNC240, PTH113 (Path.is_file can raise)
        return False
    async with open_as_is(url, read_only=True) as database:
        return bool(await database.read(lambda tx: tx.value("PRAGMA application_id")) == _BACKUP_APPLICATION_ID)


async def save(url: str, file: Path, progress: Progress | None = None) -> None:
    """Save a snapshot of the database at a URL, and change nothing in it."""
    async with open_as_is(url, read_only=True) as database:
        await write(database, file, progress)


@asynccontextmanager
async def open_to_read(url: str) -> AsyncIterator[Database]:
    """Open a database for this release's queries, and change nothing in it. An older one is read through a copy."""
    async with open_as_is(url, read_only=True) as database:
        if await version_of(database, may_be_new=False) == latest_version():
            yield database
            return
        with tempfile.TemporaryDirectory() as folder:
            await write(database, file := Path(folder, "copy.db"))
            async with open_database(sqlite_url(file)) as copy:
                yield copy
