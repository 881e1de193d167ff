"""What a transaction guarantees, on both engines."""

import asyncio
import random
import sqlite3
import traceback

import pytest

from db import ledger, players
from db.database import DatabaseError
from tests.db.sample_work import everyone, join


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


async def test_writes_that_are_sent_together_act_as_if_sent_in_order(database):
    async def work(tx):
        for player_id in (1, 2):
            await tx.write("INSERT INTO erasures (player_id) VALUES ($1)", player_id)
            await tx.put("saved_rules", {"player_id": 1}, {"rules": f"{player_id}'; --"})
        await tx.write("INSERT INTO tickets (player_id, ticket) SELECT player_id, $1 FROM erasures", 9)
        await tx.write("DELETE FROM erasures WHERE player_id = $1", 1, or_else=LookupError())
        return [await tx.rows(f"SELECT * FROM {table} ORDER BY 1") for table in ("tickets", "erasures", "saved_rules")]

    async def guarded(tx):
        await tx.write("DELETE FROM tickets WHERE ticket = $1", 9)
        await tx.write("DELETE FROM erasures WHERE player_id = $1", 1, or_else=LookupError())

    assert await database.write(work) == [[(1, 9), (2, 9)], [(2,)], [(1, "2'; --")]]
    with pytest.raises(LookupError):
        await database.write(guarded)
    assert await database.read(lambda tx: tx.value("SELECT COUNT(*) FROM tickets")) == 2


async def test_a_session_runs_any_statement_after_a_write(database):
    async with database.session(write=True) as tx:
        await tx.write("INSERT INTO erasures (player_id) VALUES ($1)", 1)
        assert [page async for page in tx.pages("SELECT player_id FROM erasures", 10)] == [[(1,)]]
        await tx.write("DELETE FROM erasures")
        await tx.set_last_round_id(5)


_WRITES = (
    "UPDATE players SET balance = balance + $2 WHERE balance + $2 >= 0 AND id = $1",
    "UPDATE players SET last_bet = $2 WHERE id = $1",
    "UPDATE players SET wins = wins + $2, pushes = 1 WHERE id = $1",
    "UPDATE players SET peak = last_bet + wins + $2 WHERE id = $1",
    "UPDATE players SET net = $2 WHERE wins > 0 AND id = $1",
    "INSERT INTO tickets (player_id, ticket) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    "UPDATE players SET streak = (SELECT COUNT(*) FROM tickets WHERE ticket <> $2) WHERE id = $1",
)


async def test_any_mix_of_writes_that_wait_ends_as_it_does_one_by_one(database):
    class Undone(Exception):
        pass

    async def work(tx, steps, may_wait):
        counts = []
        for sql, args, kind in steps:
            if kind == "counted":
                counts.append(await tx.run(sql, *args))
            elif may_wait:
                await tx.write(sql, *args, or_else=Undone("refused") if kind == "guarded" else None)
            elif not await tx.run(sql, *args) and kind == "guarded":
                raise Undone("refused")
        rows = [await tx.rows(f"SELECT * FROM {table} ORDER BY 1, 2") for table in ("players", "tickets")]
        raise Undone(counts, rows)

    async def ending(steps, may_wait):
        with pytest.raises(Undone) as undone:
            await database.write(work, steps, may_wait)
        return undone.value.args

    for player_id in (1, 2):
        await database.write(players.lock_or_create, player_id)
    rng = random.Random(1)
    for _ in range(300):
        kinds = rng.choices(("plain", "guarded", "counted"), (6, 2, 1), k=5)
        steps = [(rng.choice(_WRITES), (rng.choice((1, 1, 1, 2)), rng.choice((-20_000, 3, 5))), kind) for kind in kinds]
        assert await ending(steps, may_wait=True) == await ending(steps, may_wait=False), steps
