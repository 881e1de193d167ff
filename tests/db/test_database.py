import asyncio
import sqlite3
import traceback
from contextlib import closing

import pytest

from db import ledger, players, schema
from db.connection import open_database, sqlite_url
from db.database import DatabaseError, Unavailable
from db.personal import OWNED


async def join(tx, player_id, fail=False):
    await players.claim(tx, player_id)
    if fail:
        raise KeyError(player_id)


async def everyone(tx):
    return [row[0] for row in await tx.rows("SELECT id FROM players ORDER BY id")]


async def test_one_failing_transaction_does_not_fail_those_beside_it(database):
    results = await asyncio.gather(*[database.write(join, n, fail=n == 2) for n in (1, 2, 3)], return_exceptions=True)
    assert [type(result) for result in results] == [type(None), KeyError, type(None)]
    assert await database.read(everyone) == [1, 3]


async def test_a_cancelled_transaction_is_whole_or_absent(database):
    async def counts(tx):
        return await tx.value("SELECT COUNT(*) FROM players"), await tx.value("SELECT COUNT(*) FROM ledger")

    for turns in range(1, 40):
        writing = asyncio.create_task(database.write(join, turns))
        for _ in range(turns):
            await asyncio.sleep(0)
        writing.cancel()
        await asyncio.gather(writing, return_exceptions=True)
        # Also reconnects, so that the next cancellation falls inside a transaction.
        wallets, entries = await database.read(counts)
        assert wallets == entries
    await database.write(join, 99)
    wallets, entries = await database.read(counts)
    assert 1 <= wallets == entries < 40


async def test_the_ledger_refuses_an_overdraft_and_a_repeated_entry(database):
    await database.write(join, 1)
    with pytest.raises(ledger.Overdrawn):
        await database.write(ledger.post, 1, ledger.Entry.STAKE, 5, 0, -10_001)
    await database.write(ledger.post, 1, ledger.Entry.STAKE, 5, 0, -100)
    with pytest.raises((sqlite3.IntegrityError, DatabaseError), match=r"(?i)unique"):
        await database.write(ledger.post, 1, ledger.Entry.STAKE, 5, 0, -100)
    assert (await database.read(players.find, 1)).balance == 9_900


async def test_an_error_never_quotes_a_row(database):
    await database.write(join, 1)
    seed = (await database.read(players.find, 1)).next_seed
    with pytest.raises((sqlite3.IntegrityError, DatabaseError), match=r"(?i)check") as raised:
        await database.write(lambda tx: tx.run("UPDATE players SET balance = -1"))
    assert seed.hex()[:16] not in "".join(traceback.format_exception(raised.value))


async def test_deletion_and_copies_know_every_table(database, database_url):
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'"
    if database_url.startswith("postgres"):
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    async with database.session() as tx:
        assert {row[0] for row in await tx.rows(listing)} == {*schema.TABLES, "migrations"}
        personal = {table for table in schema.TABLES if "player_id" in await tx.columns(table)}
    assert personal == {*OWNED, "seats", "ledger"}


async def test_a_migration_runs_once_and_a_newer_database_is_refused(database, database_url, monkeypatch):
    await database.write(join, 1)
    released = schema.migrations()
    with monkeypatch.context() as newer:
        newer.setattr(schema, "migrations", lambda: released | {99: "UPDATE players SET last_bet = last_bet + 1;"})
        await asyncio.gather(schema.migrate(database), schema.migrate(database))
    assert (await database.read(players.find, 1)).last_bet == 1
    with pytest.raises(DatabaseError, match="newer version"):
        async with open_database(database_url):
            pass


async def test_a_failed_migration_changes_nothing(database, monkeypatch):
    await database.write(join, 1)
    monkeypatch.setattr(schema, "migrations", lambda: {99: "DELETE FROM players; NOT SQL"})
    with pytest.raises((sqlite3.OperationalError, DatabaseError), match="syntax"):
        await schema.migrate(database)
    assert await database.read(everyone) == [1]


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
            monkeypatch.setattr("db.sqlite.PATIENCE_SECONDS", 0)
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


async def test_postgres_frees_the_locks_of_a_writer_that_has_vanished(postgres_server):
    async with open_database(postgres_server.new_database()) as database:
        assert await database.write(lambda tx: tx.value("SHOW idle_in_transaction_session_timeout")) == "16s"
