import pytest

from db import schema
from db.connection import open_as_is, sqlite_path, sqlite_url
from db.upkeep import transfer


@pytest.fixture
async def old_url(released_file, database_url):
    """A released database, at its own schema, on each back end."""
    if sqlite_path(database_url):
        return sqlite_url(released_file)
    async with open_as_is(sqlite_url(released_file), read_only=True) as old, open_as_is(database_url) as new:
        await schema.migrate(new, up_to=await schema.version_of(old))
        await transfer.copy(old, new)
    return database_url
