"""What the process tests do again and again."""

import asyncio
import time

from db.connection import open_database
from tests.support import assert_audit_clean
from tools.players import BET


async def deal_a_decision(user):
    """The shuffle is real, so a round may be over at once. This table asks no insurance."""
    while "Stand" not in (screen := await user.slash("deal", bet=BET, table="after-hours")).buttons:
        pass
    return screen


async def value(url, sql, *args):
    async with open_database(url, create=False) as database:
        return await database.write(lambda tx: tx.value(sql, *args))


async def until_stored(url, sql):
    async with asyncio.timeout(60):
        while not await value(url, sql):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def end_turn_in(url, seconds):
    """Its clock must have started first, or that start would undo this."""
    await until_stored(url, "SELECT unseen = 0 FROM shared_tables")
    await value(url, "UPDATE shared_tables SET deadline = $1", time.time() + seconds)


async def moves_of_last_round(url):
    return await value(url, "SELECT moves FROM seats ORDER BY round_id DESC LIMIT 1")


async def assert_whole(url):
    async with open_database(url, create=False) as database:
        await assert_audit_clean(database)
