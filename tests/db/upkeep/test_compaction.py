"""A deleted player leaves no byte in a SQLite file, after a stop or a day."""

import random
import sqlite3
from contextlib import closing

import pytest

from bot.host.runner import serving_database
from bot.play import deletion
from cogs.fairness import service as fairness
from db.connection import open_database, sqlite_url
from db.upkeep import compaction
from tests.support import erase

IDS = random.Random(1).sample(range(10**17, 10**18), 40)
LEAVERS = IDS[::2]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "blackjack.db"


async def join(tx):
    for player_id in IDS:
        await fairness.show(tx, player_id, f"phrase of {player_id}")


async def delete_half(database):
    # SQLite leaves a stray copy of about one row in a hundred. This makes it leave them all.
    await database.write(lambda tx: tx.value("PRAGMA secure_delete=OFF"))
    await database.write(join)
    for player_id in LEAVERS:
        await erase(database, player_id)
    await deletion.finish_erasing(database, IDS[0])


def left_in(file):
    stored = b"".join(path.read_bytes() for path in file.parent.glob("blackjack.db*"))
    return [each for each in LEAVERS if each.to_bytes(8) in stored or b"%d" % each in stored]


async def test_a_day_clears_the_file_even_across_a_kill(file, clock):
    async with open_database(sqlite_url(file), clock=clock) as database:
        await delete_half(database)
        await compaction.compact_if_due(database)
    assert left_in(file)
    clock.now += 86_400 - 600
    async with open_database(sqlite_url(file), clock=clock) as database:
        await compaction.compact_if_due(database)
        assert await database.read(lambda tx: tx.value("SELECT COUNT(*) FROM compactions_due")) == 0
        assert left_in(file) == []


async def test_a_clean_stop_clears_the_file(file):
    async with serving_database(sqlite_url(file)) as database:
        await delete_half(database)
    assert left_in(file) == []


async def test_a_long_reader_only_puts_it_off(file):
    async with open_database(sqlite_url(file)) as database:
        await database.write(join)
        with closing(sqlite3.connect(file, isolation_level=None)) as backup:
            backup.executescript("BEGIN; SELECT * FROM players")
            await delete_half(database)
            await compaction.compact_if_due(database, now=True)
        await compaction.compact_if_due(database, now=True)
        assert left_in(file) == []
