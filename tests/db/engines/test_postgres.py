"""What the PostgreSQL engine must get right about values, failures and its connections."""

import asyncio
from enum import IntEnum

import pytest

from db.connection import open_database
from db.database import DatabaseError, Unavailable
from db.engines.postgres import POOL_SIZE
from db.ledger import Entry
from tests.db.sample_work import everyone, join

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


@pytest.fixture
def database_url(postgres_template):
    with postgres_template.copy() as url:
        yield url


async def ask(database, sql, *args):
    return await database.write(lambda tx: tx.value(sql, *args))


@pytest.mark.parametrize(
    ("kind", "given", "stored"),
    [
        ("BIGINT", True, 1),
        ("BIGINT", IntEnum("Level", "LOW HIGH").HIGH, 2),
        ("BIGINT", 2**64 - 1, -1),
        ("BIGINT", None, None),
        ("TEXT", Entry.STAKE, "stake"),
        ("TEXT", "'\\\t\n♠🂡", "'\\\t\n♠🂡"),
        ("TEXT", "", ""),
        ("BYTEA", bytes(range(256)), bytes(range(256))),
        ("BYTEA", b"", b""),
        ("DOUBLE PRECISION", 0.1 + 0.2, 0.1 + 0.2),
    ],
    ids=lambda value: type(value).__name__,
)
async def test_a_value_is_stored_as_its_column_needs(database, kind, given, stored):
    async with database.session(write=True) as tx:
        await tx.run(f"CREATE TABLE sample (value {kind})")
        await tx.write("INSERT INTO sample VALUES ($1)", given)
        await tx.insert_all("sample", ["value"], [(stored,)])
        assert await tx.rows("SELECT value FROM sample") == [(stored,)] * 2


async def test_text_is_never_cut_short_at_a_nul(database):
    with pytest.raises(DatabaseError, match="NUL"):
        await ask(database, "SELECT $1::text", "a\0b")


async def test_more_than_the_sockets_hold_goes_both_ways(database):
    async def work(tx):
        for _ in range(20):
            await tx.write("SELECT $1::text", "x" * 2**20)
        return await tx.value("SELECT $1::text", "y" * 2**20)

    assert await database.write(work) == "y" * 2**20


async def test_a_statement_that_an_error_skipped_works_later(database):
    async def work(tx, divisor):
        await tx.write("SELECT 1 / $1", divisor)
        return await tx.value("SELECT 7")

    with pytest.raises(DatabaseError, match="division by zero"):
        await database.write(work, 0)
    assert await database.write(work, 1) == 7


async def test_a_refusal_keeps_its_connection(database):
    async def refuse(tx):
        await tx.write("DELETE FROM players", or_else=LookupError())

    before = await ask(database, "SELECT pg_backend_pid()")
    with pytest.raises(LookupError):
        await database.write(refuse)
    assert await ask(database, "SELECT pg_backend_pid()") == before


async def test_a_cancelled_statement_is_not_waited_for_and_its_answer_reaches_nobody(database):
    async with asyncio.timeout(4):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(ask(database, "SELECT 1 FROM pg_sleep(5)"), 0.2)
        assert await ask(database, "SELECT 2") == 2


async def test_the_pool_is_bounded_and_outlives_its_connections(database):
    pids = await asyncio.gather(*[ask(database, "SELECT pg_backend_pid() FROM pg_sleep(0.1)") for _ in range(30)])
    assert 1 < len(set(pids)) <= POOL_SIZE
    async with database.session() as tx:
        await tx.rows(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    assert await ask(database, "SELECT pg_backend_pid()") not in pids


async def test_a_session_that_loses_its_connection_is_unavailable(database):
    with pytest.raises(Unavailable):
        async with database.session() as tx:
            await ask(database, "SELECT pg_terminate_backend($1, 5000)", await tx.value("SELECT pg_backend_pid()"))
            await tx.value("SELECT 1")


async def test_closing_leaves_no_connection(database, database_url):
    async with open_database(database_url) as closed:
        await asyncio.gather(*[ask(closed, "SELECT pg_sleep(0.05)") for _ in range(3)])
        assert await ask(database, f"SELECT COUNT(*) {OTHERS}") > 0
    async with asyncio.timeout(5):
        while await ask(database, f"SELECT COUNT(*) {OTHERS}"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_postgres_frees_the_locks_of_a_writer_that_has_vanished(postgres_server, monkeypatch):
    url, holding, awake = postgres_server.new_database(), asyncio.Event(), asyncio.Event()
    monkeypatch.setattr("db.engines.postgres._IDLE_TIMEOUT_SECONDS", 0.3)

    async def fall_silent(tx):
        """To the server this is a dead machine: the connection is open, and says nothing."""
        await tx.lock(1)
        await join(tx, 2)
        holding.set()
        await awake.wait()

    async with open_database(url) as vanished, open_database(url) as survivor:
        silent = asyncio.create_task(vanished.write(fall_silent))
        await holding.wait()
        monkeypatch.setattr("db.engines.postgres._IDLE_TIMEOUT_SECONDS", 60)
        await survivor.write(join, 1)
        assert not silent.done()
        assert await survivor.read(everyone) == [1]
        awake.set()
        await silent  # which finds its connection gone with nothing committed, and starts again
        assert await survivor.read(everyone) == [1, 2]
