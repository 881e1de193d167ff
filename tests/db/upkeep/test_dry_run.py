"""The doctor's trial of a database, which changes nothing."""

import pytest

from db.connection import open_as_is, open_database, sqlite_path, sqlite_url
from db.database import DatabaseError, Unreadable
from db.schema import latest_version
from db.upkeep.startup import dry_run


async def test_a_dry_run_gives_the_schema_version_and_applies_no_migration(database_url):
    if path := sqlite_path(database_url):
        assert await dry_run(database_url) is None
        path.touch(exist_ok=False)
    assert [await dry_run(database_url) for _ in range(2)] == [0, 0]
    async with open_as_is(database_url) as database, database.session() as tx:
        assert not await tx.has_table("migrations")
    async with open_database(database_url) as database:
        assert await dry_run(database_url) == latest_version()
        await database.write(lambda tx: tx.run("INSERT INTO migrations (version) VALUES (999)"))
    with pytest.raises(Unreadable, match="upgrade the bot"):
        await dry_run(database_url)


async def test_a_dry_run_refuses_what_a_start_would(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("not a database " * 100)
    with pytest.raises(DatabaseError, match="not a database"):
        await dry_run(sqlite_url(notes))
    with pytest.raises(DatabaseError, match="not a folder"):
        await dry_run(sqlite_url(notes / "data/bot.db"))


async def test_a_dry_run_refuses_a_postgres_user_who_may_not_write(postgres_server):
    url = postgres_server.new_database()
    async with open_database(url) as database:
        await database.write(lambda tx: tx.run("CREATE USER onlooker"))
        await database.write(lambda tx: tx.run("GRANT SELECT ON migrations TO onlooker"))
    with pytest.raises(DatabaseError, match="permission denied"):
        await dry_run(f"{url}?user=onlooker")
