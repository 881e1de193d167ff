"""Deleting a player while others write, and in steps, on both databases."""

import asyncio

import pytest

from bot.play import deletion, grader
from bot.play.invoker import Invoker
from bot.workers import Worker
from cogs.solo import service as solo
from cogs.tables.service import betting, managing
from cogs.tables.service.betting import Betting
from cogs.wallet import service as wallet
from db import personal, players, rounds
from db import tables as stored_tables
from db.schema import TABLES
from tests.support import assert_audit_clean, erase

ANN, BOB, GUILD = 123_456_789_012_345_678, 876_543_210_987_654_321, 7


async def traces(tx, player_id=ANN):
    return [table for table in TABLES if str(player_id) in str(await tx.rows(f"SELECT * FROM {table}"))]


async def open_table(database):
    return (
        await database.write(managing.open_table, Invoker(ANN, GUILD, channel_id=60), managing.TableOptions(seats=2))
    )[0]


async def play(database, shoes, times):
    """Each time a solo blackjack for Ann, then one each at a table with Bob."""
    table_id = await open_table(database)
    for cycle in range(times):
        shoes.stack("A T K 9", "A A T K K 9")
        await database.write(solo.place, Invoker(ANN, GUILD), cycle, "classic", 100)
        for who in (ANN, BOB):
            await database.write(betting.press, Invoker(who), table_id, cycle, Betting.CHIP, 100)
            await database.write(betting.press, Invoker(who), table_id, cycle, Betting.PLACE)


async def test_a_writer_that_read_the_table_first_cannot_put_the_id_back(database, database_url):
    if database_url.startswith("sqlite"):
        pytest.skip("SQLite has one writer at a time")
    table_id = await open_table(database)
    await database.write(betting.press, Invoker(ANN), table_id, 0, Betting.CHIP, 100)
    async with database.session(write=True) as tx:
        table, bet = await stored_tables.lock(tx, table_id), await stored_tables.bet_of(tx, table_id, ANN)
        erasing = asyncio.create_task(erase(database, ANN))
        await asyncio.wait([erasing], timeout=0.3)
        await stored_tables.save(tx, table)
        await stored_tables.save_bet(tx, table_id, bet)
    await erasing
    assert await database.read(traces) == []


async def test_a_long_deletion_is_sound_at_every_step_and_finishes_after_a_stop(database, shoes, monkeypatch):
    monkeypatch.setattr("db.personal.ROUNDS_A_SWEEP", 3)
    monkeypatch.setattr("db.personal._ROWS_A_SWEEP", 3)
    await play(database, shoes, 5)
    await erase(database, ANN)
    for _ in range(5):
        await assert_audit_clean(database)
        with pytest.raises(players.BeingErased):
            await database.write(solo.deal, Invoker(ANN, GUILD), "10")
        assert (await database.read(wallet.history, ANN, 1)).rounds == []
        await grader.grade_backlog(database, Worker("test"))
        assert not await database.write(personal.sweep, ANN)
    await deletion.tidy_up(database)
    assert await database.read(traces) == []
    assert len((await database.read(wallet.history, BOB, 1)).rounds) == 5
    await database.write(solo.deal, Invoker(ANN, GUILD), "10")
    await deletion.finish_erasing(database, ANN)  # a second process that comes late
    assert "seats" in await database.read(traces)
    await assert_audit_clean(database)


async def test_two_who_leave_together_while_being_graded_leave_no_round(database, shoes):
    await play(database, shoes, 3)
    await asyncio.gather(erase(database, ANN), grader.grade_backlog(database, Worker("test")), erase(database, BOB))
    assert [await database.read(traces, who) for who in (ANN, BOB)] == [[], []]
    assert [await database.read(rounds.find, round_id) for round_id in range(1, 7)] == [None] * 6
