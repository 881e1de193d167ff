import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.connection import open_database, sqlite_url
from db.upkeep import transfer

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("schema_*.sql"))


@pytest.fixture(params=FIXTURES, ids=lambda fixture: fixture.stem)
def old_file(request, tmp_path):
    """A database as each release left it."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(request.param.read_text("utf-8"))
    return path


@pytest.fixture
async def filled(old_file, database):
    async with open_database(sqlite_url(old_file)) as old:
        await transfer.copy(old, database)
    return database
