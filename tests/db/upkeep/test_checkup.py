import pytest

from db.connection import open_database, sqlite_path, sqlite_url
from db.database import DatabaseError, Unreadable
from db.schema import migrations
from db.upkeep import checkup


async def test_a_checkup_counts_pending_migrations_and_applies_none(database_url):
    if path := sqlite_path(database_url):
        assert checkup.to_be_made(database_url) == path
        path.touch()
    assert checkup.to_be_made(database_url) is None
    assert [await checkup.pending_migrations(database_url) for _ in range(2)] == [len(migrations())] * 2
    async with open_database(database_url) as database:
        assert await checkup.pending_migrations(database_url) == 0
        await database.write(lambda tx: tx.run("INSERT INTO migrations (version) VALUES (999)"))
    with pytest.raises(Unreadable, match="upgrade the bot"):
        await checkup.pending_migrations(database_url)


async def test_a_checkup_refuses_what_a_start_would(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("not a database " * 100)
    with pytest.raises(DatabaseError, match="not a database"):
        await checkup.pending_migrations(sqlite_url(notes))
    with pytest.raises(DatabaseError, match="not a folder"):
        checkup.to_be_made(sqlite_url(notes / "data/bot.db"))
