"""Migrations, and the list of tables that is derived from them."""

import asyncio
import sqlite3

import pytest

from db import players, schema
from db.connection import open_database
from db.database import DatabaseError
from db.personal import OWNED
from tests.db.sample_work import everyone, join


async def test_deletion_and_copies_know_every_table(database, database_url):
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'"
    if database_url.startswith("postgres"):
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    async with database.session() as tx:
        assert {row[0] for row in await tx.rows(listing)} == {*schema.TABLES, "migrations"}
        personal = {table for table in schema.TABLES if "player_id" in await tx.columns(table)}
    assert personal == {*OWNED, "seats", "ledger", "tickets", "erasures"}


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
