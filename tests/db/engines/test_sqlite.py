"""The SQLite engine's shared commits, and how it meets a locked or full file."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from db.connection import open_database, sqlite_url
from db.database import Unavailable
from tests.db.sample_work import everyone, join


@pytest.fixture(autouse=True)
def no_wait_for_the_disk():
    """Overrides the suite's, as these tests are of the engine as it ships."""


async def test_sqlite_is_durable_and_writes_that_arrive_together_share_a_commit(tmp_path):
    async with open_database(sqlite_url(tmp_path / "new folder" / "b.db")) as database:
        pragmas = [
            await database.write(lambda tx, name=name: tx.value(f"PRAGMA {name}"))
            for name in ("journal_mode", "synchronous")
        ]
        assert pragmas == ["wal", 2]
        statements = []
        await database._writer.set_trace_callback(statements.append)
        await asyncio.gather(*[database.write(join, n) for n in range(50)])
        assert (statements.count("COMMIT"), len(await database.read(everyone))) == (1, 50)


async def test_sqlite_locked_by_another_connection(tmp_path, monkeypatch):
    async with open_database(sqlite_url(tmp_path / "b.db")) as database:
        with closing(sqlite3.connect(tmp_path / "b.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            patient = asyncio.create_task(database.write(join, 1))
            await asyncio.sleep(0)
            monkeypatch.setattr("db.engines.sqlite.TIMEOUT_SECONDS", 0)
            with pytest.raises(Unavailable, match="locked"):
                await database.write(join, 2)
            assert await database.read(everyone) == []
        await patient
        assert await database.read(everyone) == [1]


async def test_a_full_sqlite_file_keeps_exactly_the_writes_that_it_confirmed(tmp_path):
    async with open_database(sqlite_url(tmp_path / "b.db")) as database:
        await database.write(lambda tx: tx.value("PRAGMA max_page_count = 1"))  # no page beyond those that it has
        endings = await asyncio.gather(*[database.write(join, n) for n in range(300)], return_exceptions=True)
        assert {type(ending) for ending in endings if isinstance(ending, Exception)} == {Unavailable}
        confirmed = [n for n, ending in enumerate(endings) if not isinstance(ending, Exception)]
        assert await database.read(everyone) == confirmed
        await database.write(lambda tx: tx.value("PRAGMA max_page_count = 1000"))
        await database.write(join, 300)
        assert await database.read(everyone) == [*confirmed, 300]
