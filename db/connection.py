"""Opens the database that a URL names."""

import os
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from db.database import Clock, Database, DatabaseError
from db.engines import sqlite_files
from db.engines.sqlite import SQLite
from db.schema import migrate, version_of

_FORMS = "sqlite:///relative/path.db, sqlite:////absolute/path.db or postgresql://user:password@host/name"
_KEYWORD = r"(?:host|hostaddr|port|user|dbname|password|ssl\w+|service)="
POSTGRES_ADDRESS = re.compile(rf"""(?i)\s*(psql\s+)?['"]?((jdbc:)?postgres(ql)?(\+\w+)?://|{_KEYWORD})""")
_SQLITE = re.compile(r"sqlite(?:\+\w+)?:///(.+)", re.IGNORECASE)
_OPTIONS = re.compile(r"\?(\w+)=[^/]*$")


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{path.absolute()}"


def sqlite_path(url: str) -> Path | None:
    """Return the file that a SQLite URL names, or None for a PostgreSQL address. Raise for anything else."""
    if POSTGRES_ADDRESS.match(url):
        return None
    found = _SQLITE.fullmatch(url.strip())
    if not found or found[1] == ":memory:":
        raise DatabaseError(f"the URL must be {_FORMS}")
    try:
        path = Path(found[1]).expanduser().absolute()
    except RuntimeError:
        raise DatabaseError(f"{Path(found[1]).parts[0]} is not the home folder of any user here") from None
    try:
        path.resolve()
    except RuntimeError:
        raise DatabaseError(f"{path} is a link that leads back to itself") from None
    if (options := _OPTIONS.search(found[1])) and not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
        raise DatabaseError(f"a SQLite URL takes no options, so remove ?{options[1]}= and all that follows it")
    return path


async def connect(url: str, clock: Clock, create: bool, *, read_only: bool = False) -> Database:
    """Open a database without migrating it. The caller closes it."""
    if (path := sqlite_path(url)) is None:
        try:
            from db.engines.postgres import Postgres
        except ModuleNotFoundError:
            raise DatabaseError('PostgreSQL needs its extra: run pip install ".[postgres]" in the checkout') from None
        return await Postgres.open(url, clock)
    try:
        if create:
            sqlite_files.create(path)
        elif not path.is_file():
            raise DatabaseError(f"there is no database at {path}")
        return await SQLite.open(path, clock, read_only=read_only)
    except OSError as error:
        raise DatabaseError(f"{path}: {error.strerror}") from None


@asynccontextmanager
async def open_as_is(
    url: str, *, clock: Clock = time.time, create: bool = False, read_only: bool = False
) -> AsyncIterator[Database]:
    """Open a database for a block, without migrating it. `read_only` keeps a SQLite file the same byte for byte."""
    database = await connect(url, clock, create, read_only=read_only)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_database(url: str, *, clock: Clock = time.time, create: bool = True) -> AsyncIterator[Database]:
    """Open and migrate a scratch database. A host's own is opened by `db.upkeep.startup`, which also locks it."""
    async with open_as_is(url, clock=clock, create=create) as database:
        await version_of(database, may_be_new=create)
        await migrate(database)
        yield database
