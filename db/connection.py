"""From a URL to a database that is open and up to date."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from db.database import Clock, Database, DatabaseError
from db.schema import migrate
from db.sqlite import SQLite

_FORMS = "sqlite:///relative/path.db, sqlite:////absolute/path.db or postgresql://user:password@host/name"


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{path.absolute()}"


def sqlite_path(url: str) -> Path | None:
    """None for a PostgreSQL URL."""
    scheme, separator, rest = url.strip().partition("://")
    if separator and scheme.lower() in ("postgresql", "postgres"):
        return None
    if scheme.lower() != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise DatabaseError(f"the URL must be {_FORMS}")
    return Path(rest[1:]).expanduser().absolute()


async def _connect(url: str, clock: Clock, create: bool) -> Database:
    if (path := sqlite_path(url)) is None:
        try:
            from db.postgres import Postgres
        except ModuleNotFoundError:
            raise DatabaseError('PostgreSQL needs its extra: run pip install ".[postgres]" in the checkout') from None
        return await Postgres.open(f"postgresql://{url.strip().partition('://')[2]}", clock)
    try:
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it holds seeds that are still secret
        elif not create and not path.is_file():
            raise DatabaseError(f"there is no database at {path}")
        return await SQLite.open(path, clock)
    except OSError as error:
        raise DatabaseError(f"{path}: {error.strerror}") from None


@asynccontextmanager
async def open_database(url: str, *, clock: Clock = time.time, create: bool = True) -> AsyncIterator[Database]:
    database = await _connect(url, clock, create)
    try:
        await migrate(database, create=create)
        yield database
    finally:
        await database.close()
