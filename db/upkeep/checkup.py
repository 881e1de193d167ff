"""A trial of a database that keeps nothing, and so is safe beside a running bot."""

import os
import time
from pathlib import Path

from db.connection import connect, sqlite_path
from db.database import DatabaseError, Unreadable
from db.schema import migrations, version_of


class _RollBack(Exception):
    pass


def to_be_made(url: str) -> Path | None:
    """The SQLite file that the first start will make, if there is one."""
    path = sqlite_path(url)
    if path is None or path.exists():
        return None
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise DatabaseError(f"{path} cannot be made, as {folder} is not a folder that this user can write to")
    return path


async def pending_migrations(url: str) -> int:
    """Takes the first steps of a migration, which need the same rights as a start, and rolls them back."""
    database = await connect(url, time.time, create=False)
    try:
        async with database.session(write=True) as tx:
            version = await version_of(tx)
            await tx.run("DELETE FROM migrations WHERE version < 0")
            raise _RollBack
    except _RollBack:
        pass
    finally:
        await database.close()
    known = migrations()
    if version > max(known):
        raise Unreadable(f"it was written by a newer version of blackjack-bot (schema {version}), so upgrade the bot")
    return sum(number > version for number in known)
