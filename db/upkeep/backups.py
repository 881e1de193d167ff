"""A backup is a SQLite file, whichever database it came from."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from db.connection import open_database, sqlite_path, sqlite_url
from db.database import Database, DatabaseError, Unreadable
from db.upkeep import transfer
from db.upkeep.audit import Progress


@contextmanager
def _once_whole(file: Path) -> Iterator[str]:
    """The URL of a new database, which takes the file's place if the block ends well."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, "partial.db")
        yield sqlite_url(partial)
        partial.replace(file)


async def _write(database: Database, file: Path, progress: Progress | None) -> None:
    with _once_whole(file) as url:
        async with open_database(url) as copy:
            await transfer.copy(database, copy, progress)


async def save(url: str, file: Path, progress: Progress | None = None) -> None:
    async with open_database(url, create=False) as database:
        await _write(database, file, progress)


def _with_journals(source: Path, target: Path) -> list[tuple[Path, Path]]:
    pairs = [(Path(f"{source}{suffix}"), Path(f"{target}{suffix}")) for suffix in ("", "-wal", "-shm")]
    return [(old, new) for old, new in pairs if old.exists()]


@asynccontextmanager
async def _open_backup(file: Path) -> AsyncIterator[Database]:
    """Opening an old backup migrates it, so that is done to a copy."""
    async with AsyncExitStack() as stack:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "backup.db")
        for old, new in _with_journals(file, copy):
            shutil.copyfile(old, new)
        try:
            backup = await stack.enter_async_context(open_database(sqlite_url(copy), create=False))
            if await backup.read(lambda tx: tx.value("PRAGMA quick_check")) != "ok":
                raise DatabaseError("it is damaged")
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise DatabaseError(f"{file}: {error}") from None
        yield backup


async def _swap_in(backup: Database, live: Path, aside: Path, progress: Progress | None) -> None:
    """The old file is moved only once the new one is whole."""
    with _once_whole(live) as url:
        async with open_database(url) as database:
            await transfer.restore(backup, database, progress)
        for old, new in _with_journals(live, aside):
            old.replace(new)


async def restore(file: Path, url: str, progress: Progress | None = None) -> Path | None:
    """Returns where the data that it replaced was saved, if there was any."""
    live = sqlite_path(url)
    replaced = (live or file).with_name(f"before-restore-{time.time_ns() // 1_000_000}.db")
    async with _open_backup(file) as backup:
        try:
            async with open_database(url) as database:
                if await database.read(transfer.holds_data):
                    await _write(database, replaced, progress)
                await transfer.restore(backup, database, progress)
        except (Unreadable, sqlite3.DatabaseError, UnicodeDecodeError):  # damage can also show as impossible rows
            if live is None:
                raise
            await _swap_in(backup, live, replaced, progress)
    return replaced if replaced.exists() else None
