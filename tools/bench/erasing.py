"""Another player's bets while a player with 100,000 rounds is deleted."""

import asyncio
import time
from itertools import count

from bot.play import deletion
from bot.play.invoker import Invoker
from cogs.solo import service as solo
from db import personal, players
from db.connection import open_database, sqlite_url
from db.database import Database
from tools.bench.rig import scratch, show, show_waits

_LEAVER, _BYSTANDER, _ROUNDS = 1, 2, 100_000


async def _pile_up(database: Database) -> None:
    """One real round's rows, many times over. A deletion does not look inside them."""
    await database.write(solo.deal, Invoker(_LEAVER), "10")
    await database.write(players.update, _LEAVER, open_table=None, open_round=None)
    ids = range(2, _ROUNDS + 1)
    async with database.session(write=True) as tx:
        for table in ("rounds", "seats"):
            [(_, *rest)] = await tx.rows(f"SELECT * FROM {table}")
            await tx.insert_all(table, await tx.columns(table), [(each, *rest) for each in ids])
        entries = [(_LEAVER, each, kind, 0, 0, None) for each in ids for kind in ("stake", "return")]
        await tx.insert_all("ledger", await tx.columns("ledger"), entries)
        await tx.insert_all("tickets", await tx.columns("tickets"), [(_LEAVER, each) for each in ids])
        await tx.set_last_round_id(_ROUNDS)
        await tx.run("ANALYZE")


async def _erase(database: Database) -> None:
    await database.write(deletion.erase, _LEAVER, await database.read(deletion.ask_erase, _LEAVER))
    await deletion.finish_erasing(database, _LEAVER)
    assert not await database.read(personal.unswept)


async def _timed_bet(database: Database, player_id: int) -> float:
    started = time.perf_counter()
    await database.write(solo.deal, Invoker(player_id), "10")
    return time.perf_counter() - started


async def run(database_url: str | None) -> None:
    with scratch() as home:
        async with open_database(database_url or sqlite_url(home / "bench.db")) as database:
            await _pile_up(database)
            await database.scrub()
            newcomers = count(_BYSTANDER)
            calm = [await _timed_bet(database, next(newcomers)) for _ in range(500)]
            started, erasing, during = time.perf_counter(), asyncio.create_task(_erase(database)), []
            while not erasing.done():
                during.append(await _timed_bet(database, next(newcomers)))
            await erasing
            show("the deletion", f"{time.perf_counter() - started:.1f} s")
    show_waits("a bet before it", calm)
    show_waits("a bet during it", during)
