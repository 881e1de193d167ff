import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db import schema, transfer
from db.connection import open_database, sqlite_url


@pytest.fixture(params=schema.migrations())
def old_file(request, tmp_path):
    """A database as each schema version left it. A new migration needs a new fixture."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((Path(__file__).parent / f"fixtures/schema_{request.param}.sql").read_text("utf-8"))
    return path


@pytest.fixture
async def filled(old_file, database):
    async with open_database(sqlite_url(old_file)) as old:
        await transfer.copy(old, database)
    return database
