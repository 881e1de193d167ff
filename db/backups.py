"""A backup is a SQLite file, whichever database it came from."""

import shutil
import tempfile
import time
from pathlib import Path

from db import transfer
from db.audit import Progress
from db.connection import open_database, sqlite_url
from db.database import Database


async def _write(database: Database, file: Path, progress: Progress | None) -> None:
    """The file appears only when it is whole, and only its owner can read it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, "partial.db")
        async with open_database(sqlite_url(partial)) as copy:
            await transfer.copy(database, copy, progress)
        partial.chmod(0o600)
        partial.replace(file)


async def save(url: str, file: Path, progress: Progress | None = None) -> None:
    async with open_database(url, create=False) as database:
        await _write(database, file, progress)


async def restore(file: Path, url: str, progress: Progress | None = None) -> Path | None:
    """Returns where the data that it replaced was saved, if there was any."""
    replaced = None
    with tempfile.TemporaryDirectory() as folder:
        # Opening an old backup migrates it, so that is done to a copy.
        for suffix in ("", "-wal"):
            if Path(f"{file}{suffix}").exists():
                shutil.copyfile(f"{file}{suffix}", Path(folder, f"backup.db{suffix}"))
        backup_url = sqlite_url(Path(folder, "backup.db"))
        async with open_database(backup_url, create=False) as backup, open_database(url) as database:
            if await database.read(transfer.holds_data):
                replaced = file.with_name(f"before-restore-{time.time_ns() // 1_000_000}.db")
                await _write(database, replaced, progress)
            await transfer.restore(backup, database, progress)
    return replaced
